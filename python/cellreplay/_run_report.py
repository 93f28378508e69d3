"""The report on all the snapshots of a pytest run: its summary by cause, and `--workbook-report`.

Under pytest-xdist another process ends the run, so each test's report carries its entries.
"""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from . import _native
from ._errors import Error
from ._orphans import OrphanCheck
from ._snapshot_names import shown

ENTRIES = pytest.StashKey[list[str]]()
REPORT_FIELD = "workbook_entries"


def note_entry(test: pytest.Item, entry: str) -> None:
    test.stash.setdefault(ENTRIES, []).append(entry)


class RunReport:
    def __init__(self, files: list[Path], orphan_check: OrphanCheck) -> None:
        self._files = files
        self._orphan_check = orphan_check
        self._entries: list[tuple[str, list[str]]] = []
        self._lines: list[str] = []

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report: pytest.TestReport = (yield).get_result()
        if entries := item.stash.get(ENTRIES, []):
            setattr(report, REPORT_FIELD, entries)
            del item.stash[ENTRIES]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # A test that is known to fail counts as skipped.
        if hasattr(report, REPORT_FIELD) and not report.skipped:
            self._entries.append((report.nodeid, getattr(report, REPORT_FIELD)))

    # This comes after the orphans have been found.
    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(session.config, "workerinput") or not (self._entries or self._files):
            return
        # Workers end their tests in any order.
        by_test = sorted(self._entries, key=lambda test: test[0])
        entries = [entry for _, of_test in by_test for entry in of_test]
        for path in sorted(self._orphan_check.orphans):
            entries.append(_native.broken_entry(str(shown(path)), "No test uses this snapshot"))
        try:
            causes = _native.write_report(entries, self._files)
        except Error as error:
            self._lines = [f"ERROR {error}"]
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
            return
        if causes:
            self._lines = ["Workbook snapshots by cause:", *(f"  {cause}" for cause in causes)]
        self._lines += (f"The workbook report is {shown(file)}" for file in self._files)

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        for line in self._lines:
            terminalreporter.write_line(line)
