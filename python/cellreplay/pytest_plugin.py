"""The `workbook_snapshot` fixture. pytest finds it by itself once the package is installed."""

import shlex
from collections.abc import Iterable
from pathlib import Path

import pytest

from . import _native
from ._checks import comparing
from ._errors import Error
from ._orphans import OrphanCheck, note_snapshot
from ._reading import Source, native_source
from ._run_report import RunReport, note_entry
from ._snapshot_names import file_stem, module_folder, shown, snapshot_folder, stem_of

__all__ = ["WorkbookSnapshot"]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cellreplay", "workbook snapshots")
    group.addoption(
        "--workbook-accept",
        action="store_true",
        help="write the workbook snapshots that are missing or differ",
    )
    group.addoption(
        "--workbook-diffs",
        metavar="DIR",
        help="for each snapshot that differs, write a workbook that draws the differences to DIR",
    )
    group.addoption(
        "--workbook-report",
        metavar="FILE",
        action="append",
        default=[],
        help="write a report on the snapshots: an .html page or a short .md; may be repeated",
    )


def pytest_configure(config: pytest.Config) -> None:
    files = [config.invocation_params.dir / file for file in config.getoption("workbook_report")]
    orphan_check = OrphanCheck()
    config.pluginmanager.register(orphan_check)
    config.pluginmanager.register(RunReport(files, orphan_check))


def is_expected_to_fail(test: pytest.Item) -> bool:
    """A condition that is given as text is taken to hold."""
    conditions = (
        [mark.kwargs["condition"]] if "condition" in mark.kwargs else mark.args or [True]
        for mark in test.iter_markers("xfail")
    )
    return not test.config.getoption("runxfail", False) and any(map(any, conditions))


class WorkbookSnapshot:
    """The type of the `workbook_snapshot` fixture."""

    def __init__(self, test: pytest.Item) -> None:
        self._test = test
        self._names: set[str] = set()
        self._unnamed = 0

    def __call__(
        self,
        output: Source,
        name: str | None = None,
        *,
        compare: str | Iterable[str] = "all",
        skip: str | Iterable[str] = (),
        ignore: str | Iterable[str] = (),
        key: str | Iterable[str] = (),
        ignore_text: str | Iterable[str] = (),
        tolerance: float | str = 0.0,
    ) -> None:
        """Fails the test unless `output` matches its snapshot.

        `output` is a `Recorder`, a `Game`, an openpyxl `Workbook`, or a workbook's path or bytes.
        `name` tells apart the snapshots of one test, which are otherwise numbered. The keywords
        are those of `diff`.
        """
        __tracebackhide__ = True
        config, stem = self._test.config, self._next_stem(name)
        # What a test that is known to fail gives must not replace a snapshot that is right.
        accepts = config.getoption("workbook_accept") and not is_expected_to_fail(self._test)
        drawing = self._drawing(stem)
        test = f"{shown(self._test.path).as_posix()}::{self._test.nodeid.partition('::')[2]}"
        case = test + stem.removeprefix(stem_of(self._test))
        try:
            status, path, problem, entry = _native.check_snapshot(
                snapshot_folder(self._test.path) / f"{stem}.xlsx",
                native_source(output),
                comparing(compare, skip, ignore, key, ignore_text, tolerance),
                accepts,
                drawing,
                (case, f"pytest {shlex.quote(test)} --workbook-accept"),
            )
        except Error as error:
            note_entry(self._test, _native.broken_entry(case, str(error)))
            raise error.with_traceback(None) from None
        note_snapshot(self._test, path)
        note_entry(self._test, entry)
        if status == "accepted":
            # A report's sections reach the summary from the workers of pytest-xdist too.
            self._test.add_report_section("call", "workbook accepted", f"{shown(path)}\n")
        elif status == "missing":
            advice = "To make it, run pytest with --workbook-accept"
            pytest.fail(f"The snapshot {shown(path)} is missing\n{advice}")
        elif problem is not None:
            lines = [problem, f"The snapshot is {shown(path)}"]
            if drawing is not None:
                lines.append(f"The differences are drawn in {shown(drawing)}")
            lines.append("If the new output is right, run pytest with --workbook-accept")
            pytest.fail("\n".join(lines))

    def _next_stem(self, name: str | None) -> str:
        if name is None:
            self._unnamed += 1
            name = str(self._unnamed) if self._unnamed > 1 else ""
        if name.lower() in self._names:
            raise ValueError(f"this test already has a snapshot named {name!r}")
        self._names.add(name.lower())
        stem = stem_of(self._test)
        # With a dot, `test.2.xlsx` would read as the second volume of `test.xlsx`.
        return f"{stem}-{file_stem(name)}" if name else stem

    def _drawing(self, stem: str) -> Path | None:
        config = self._test.config
        folder: str | None = config.getoption("workbook_diffs")
        if folder is None:
            return None
        module = module_folder(self._test.path, config.rootpath)
        return config.invocation_params.dir / folder / module / f"{stem}.diff.xlsx"


@pytest.fixture
def workbook_snapshot(request: pytest.FixtureRequest) -> WorkbookSnapshot:
    """Holds a game or a workbook to `snapshots/MODULE/TEST.xlsx`, beside the test's file."""
    return WorkbookSnapshot(request.node)


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    accepted = {
        path
        for reports in terminalreporter.stats.values()
        for report in reports
        for title, text in getattr(report, "sections", ())
        if "workbook accepted" in title
        for path in text.splitlines()
    }
    for path in sorted(accepted):
        terminalreporter.write_line(f"accepted {path}")
