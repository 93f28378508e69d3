"""Failing a pytest run for the snapshots that no test uses any more.

That is known only once every test of a module has run and passed. Under pytest-xdist, the workers
collect and run the tests while another process ends the run, so each report carries what is needed.
"""

from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

import pytest

from . import _native
from ._snapshot_names import shown, snapshot_folder

USED = pytest.StashKey[list[str]]()
REPORT_FIELD = "workbook_snapshots"


class Usage(TypedDict):
    """What a test's report says about snapshots."""

    folder: str
    test_count: int
    """How many tests its module has, whichever of them were chosen to run."""
    files: list[str]


@dataclass
class ModuleRun:
    test_count: int = 0
    passed: set[str] = field(default_factory=set)
    has_other_outcome: bool = False
    files: set[str] = field(default_factory=set)


def note_snapshot(test: pytest.Item, path: Path) -> None:
    test.stash.setdefault(USED, []).append(path.name)


class OrphanCheck:
    def __init__(self) -> None:
        # By module: its tests, and the classes whose tests have not been listed.
        self._members: defaultdict[Path, set[str]] = defaultdict(set)
        self._runs: defaultdict[str, ModuleRun] = defaultdict(ModuleRun)
        self.orphans: list[Path] = []

    # The innermost wrapper sees the tests before an option such as `--lf` leaves any out.
    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        report: pytest.CollectReport = (yield).get_result()
        if report.passed and isinstance(collector, pytest.Module | pytest.Class):
            members = self._members[collector.path]
            members.discard(collector.nodeid)
            members.update(member.nodeid for member in report.result)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report: pytest.TestReport = (yield).get_result()
        folder = snapshot_folder(item.path)
        if item.path in self._members and folder.is_dir():
            count, files = len(self._members[item.path]), item.stash.get(USED, [])
            setattr(report, REPORT_FIELD, Usage(folder=str(folder), test_count=count, files=files))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        usage: Usage | None = getattr(report, REPORT_FIELD, None)
        if usage is None:
            return
        run = self._runs[usage["folder"]]
        run.test_count = usage["test_count"]
        run.files.update(name.lower() for name in usage["files"])
        if not report.passed:
            run.has_other_outcome = True
        elif report.when == "call":
            run.passed.add(report.nodeid)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(session.config, "workerinput"):
            return
        for folder, run in self._runs.items():
            if len(run.passed) == run.test_count and not run.has_other_outcome:
                found = _native.snapshots_in(folder)
                self.orphans += (it for it in found if it.name.lower() not in run.files)
        if self.orphans and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        for path in sorted(self.orphans):
            line = (
                f"FAILED {shown(path)} is a snapshot that no test uses; delete it if that is right"
            )
            terminalreporter.write_line(line, red=True)
