"""The `workbook_snapshot` fixture, in projects of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

GAME = """
import pathlib, cellreplay, pytest

def game(*grids):
    recorder = cellreplay.Recorder("lights")
    for grid in ("o..", *grids, pathlib.Path("last.txt").read_text()):
        recorder.add(grid)
    return recorder
"""
ONE_TEST = "def test_one(workbook_snapshot): workbook_snapshot(game())"


def project(pytester: pytest.Pytester, tests: str) -> None:
    pytester.makepyfile(**{"tests/test_lights": GAME + tests})
    pytester.maketxtfile(last="oo.")


def snapshots(pytester: pytest.Pytester) -> dict[str, bytes]:
    folder = pytester.path / "tests/snapshots/test_lights"
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*"))}


def test_only_the_flag_writes_and_a_failure_prints_as_the_command_does(
    pytester: pytest.Pytester,
) -> None:
    project(pytester, ONE_TEST)
    missing = pytester.runpytest_subprocess()
    missing.stdout.fnmatch_lines(["*test_one.xlsx is missing", "*--workbook-accept"])
    assert not (pytester.path / "tests/snapshots").exists()

    accepted = pytester.runpytest_subprocess("--workbook-accept")
    accepted.stdout.fnmatch_lines(["accepted tests?snapshots?test_lights?test_one.xlsx"])
    before = snapshots(pytester)
    assert "accepted" not in pytester.runpytest_subprocess("--workbook-accept").stdout.str()

    pytester.maketxtfile(last="o.o")
    pytester.makepyfile(write=GAME + "game().save('test_one.jsonl')")
    pytester.runpython(Path("write.py"))
    failed = pytester.runpytest_subprocess("--workbook-diffs", "diffs")
    failed.assert_outcomes(failed=1)
    arguments = ["test", "tests/snapshots/test_lights", "--from", "test_one.jsonl"]
    command = subprocess.run([sys.executable, "-m", "cellreplay", *arguments], capture_output=True)
    difference = command.stdout.decode().split("If the new output")[0].splitlines()[1:]
    assert difference[0].startswith("Frame 1, C2: ")
    assert all(line in failed.stdout.str() for line in difference)
    assert snapshots(pytester) == before
    assert (pytester.path / "diffs/tests/test_lights/test_one.diff.xlsx").exists()


def test_each_parameter_class_and_call_has_its_own_file_also_under_xdist(
    pytester: pytest.Pytester,
) -> None:
    project(
        pytester,
        """
@pytest.mark.parametrize("grid", ["a/b", "a:b", "abc", "ABC", "xyz"])
def test_grid(workbook_snapshot, grid): workbook_snapshot(game(grid))

class TestTwice:
    def test_grid(self, workbook_snapshot):
        workbook_snapshot(game("one"))
        workbook_snapshot(game("two"))
        workbook_snapshot(game("six"), "end")
""",
    )
    accepted = pytester.runpytest_subprocess("--workbook-accept", "-n", "2")
    assert sum(line.startswith("accepted ") for line in accepted.outlines) == 8
    names = snapshots(pytester).keys()
    assert len({name.lower() for name in names}) == 8
    assert {"test_grid[xyz].xlsx", "TestTwice.test_grid-2.xlsx"} < names
    pytester.runpytest_subprocess().assert_outcomes(passed=6)
    alone = pytester.runpytest_subprocess("tests/test_lights.py::test_grid[ABC]")
    alone.assert_outcomes(passed=1)


def test_long_games_paths_and_bytes_each_make_one_file(pytester: pytest.Pytester) -> None:
    project(
        pytester,
        """
import io, openpyxl

def report(file):
    book = openpyxl.Workbook()
    book.active.append(["total", pathlib.Path("last.txt").read_text()])
    book.save(file)
    return file

def test_long(workbook_snapshot): workbook_snapshot(game(*["..o"] * 600))
def test_played(workbook_snapshot): workbook_snapshot(cellreplay.simulate(script="game: memory"))
def test_path(workbook_snapshot): workbook_snapshot(report("report.xlsx"))
def test_bytes(workbook_snapshot): workbook_snapshot(report(io.BytesIO()).getvalue())
def test_ignoring(workbook_snapshot): workbook_snapshot(report(io.BytesIO()), ignore="Sheet!B1")
""",
    )
    pytester.runpytest_subprocess("--workbook-accept").assert_outcomes(passed=5)
    assert len(snapshots(pytester)) == 5
    pytester.maketxtfile(last="ooo")
    changed = pytester.runpytest_subprocess()
    changed.assert_outcomes(passed=2, failed=3)
    changed.stdout.fnmatch_lines(["*Frame 601, D2: *", "*B1*oo.*ooo*"])


def test_a_game_that_breaks_leaves_its_snapshot_whole(pytester: pytest.Pytester) -> None:
    project(pytester, ONE_TEST)
    pytester.runpytest_subprocess("--workbook-accept")
    before = snapshots(pytester)
    pytester.maketxtfile(last="oo.\no")
    pytester.runpytest_subprocess("--workbook-accept").stdout.fnmatch_lines(["*is ragged*"])
    assert len(before) == 1 and snapshots(pytester) == before


MANY_TESTS = """
def test_one(workbook_snapshot): workbook_snapshot(game())
def test_plain(): pass
class TestMore:
    @pytest.mark.parametrize("row", ["ooo", "..."])
    def test_two(self, workbook_snapshot, row): workbook_snapshot(game(row))
"""


def test_an_unused_snapshot_fails_a_run_in_which_its_whole_module_passed(
    pytester: pytest.Pytester,
) -> None:
    project(pytester, MANY_TESTS)
    assert pytester.runpytest_subprocess("--workbook-accept").ret == 0
    module = "tests/test_lights.py"
    for part in (["-k", "one"], [f"{module}::test_one", f"{module}::test_plain"], ["-n2"]):
        assert pytester.runpytest_subprocess(*part).ret == 0

    project(pytester, MANY_TESTS.replace("test_one", "test_first"))
    for whole in (["--workbook-accept"], ["-n2"]):
        result = pytester.runpytest_subprocess(*whole)
        result.stdout.fnmatch_lines(["FAILED *test_one.xlsx is a snapshot that no test uses*"])
        assert result.ret == 1
    assert "test_one.xlsx" in snapshots(pytester)

    project(pytester, MANY_TESTS + "def test_skipped(workbook_snapshot): pytest.skip()")
    assert pytester.runpytest_subprocess().ret == 0


def test_a_run_of_the_last_failures_calls_no_snapshot_unused(pytester: pytest.Pytester) -> None:
    project(pytester, MANY_TESTS)
    pytester.runpytest_subprocess("--workbook-accept", "-k", "not one")
    pytester.runpytest_subprocess().assert_outcomes(failed=1, passed=3)
    again = pytester.runpytest_subprocess("--lf", "--workbook-accept")
    assert (again.ret, again.parseoutcomes()["passed"]) == (0, 1)


def test_the_output_of_a_test_that_is_expected_to_fail_is_not_accepted(
    pytester: pytest.Pytester,
) -> None:
    project(pytester, "@pytest.mark.xfail(False, reason='')\n" + ONE_TEST)
    pytester.runpytest_subprocess("--workbook-accept").assert_outcomes(passed=1)
    before = snapshots(pytester)
    project(pytester, "@pytest.mark.xfail\n" + ONE_TEST)
    pytester.maketxtfile(last="ooo")
    pytester.runpytest_subprocess("--workbook-accept").assert_outcomes(xfailed=1)
    assert snapshots(pytester) == before


def test_names_hold_under_repeats_capitals_and_another_root(pytester: pytest.Pytester) -> None:
    twins = "\n".join(ONE_TEST.replace("one", name) for name in ("a", "A", "B"))
    project(pytester, MANY_TESTS + twins)
    pytester.runpytest_subprocess("--workbook-accept").assert_outcomes(passed=7)
    names = snapshots(pytester)
    assert len({name.lower() for name in names}) == 6
    assert {"test_a.xlsx", "test_B.xlsx"} < set(names)
    assert pytester.runpytest_subprocess("--count=2").ret == 0

    pytester.maketxtfile(last="ooo")
    root = f"--rootdir={pytester.mkdir('elsewhere')}"
    failed = pytester.runpytest_subprocess(root, "--workbook-diffs=diffs", "-k", "one", "tests")
    failed.stdout.fnmatch_lines(["*are drawn in diffs?test_lights-*test_one.diff.xlsx"])


SALES = """
import os, openpyxl, pytest

@pytest.mark.parametrize("month", ["may", "june", "july"])
def test_sales(workbook_snapshot, month):
    is_later = os.path.exists("later")
    book = openpyxl.Workbook()
    rows = [["fig", 1000], ["lime", 7 if is_later and month == "june" else 2]]
    book.active.append(["Item", "Units of 2027" if is_later else "Units of 2026"])
    for row in reversed(rows) if is_later else rows:
        book.active.append(row)
    book.active["C1"] = "<b>new</b>" if is_later else "old"
    workbook_snapshot(book, key="*!A", ignore_text=r"\\d{4}", tolerance="1%")
"""


@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_run_is_summed_up_by_cause_and_written_as_a_report(
    pytester: pytest.Pytester, workers: str
) -> None:
    pytester.makepyfile(test_sales=SALES)
    pytester.runpytest_subprocess("--workbook-accept").assert_outcomes(passed=3)
    (pytester.path / "later").touch()
    reports = ["--workbook-report", "report.html", "--workbook-report", "report.md"]
    run = pytester.runpytest_subprocess("-n", workers, *reports)
    run.assert_outcomes(failed=3)
    odd = "  1 case: values in column B (test_sales.py::test_sales[june])"
    assert {"  3 cases: values in column C", odd} <= set(run.outlines)

    page = (pytester.path / "report.html").read_text(encoding="utf-8")
    assert "<b>new" not in page
    assert page.count("--workbook-accept") == 3
    first = (pytester.path / "report.md").read_text(encoding="utf-8").split("###")[1]
    assert "pytest 'test_sales.py::test_sales[june]' --workbook-accept" in first


def test_a_report_leaves_out_no_failure_and_replaces_nobodys_file(
    pytester: pytest.Pytester,
) -> None:
    project(pytester, "def test_damaged(workbook_snapshot): workbook_snapshot(b'PK cut short')")
    pytester.runpytest_subprocess("--workbook-report", "report.md")
    assert "1 broken" in (pytester.path / "report.md").read_text(encoding="utf-8")

    notes = pytester.makefile(".md", notes="Mine")
    refused = pytester.runpytest_subprocess("--workbook-report", "notes.md")
    assert (refused.ret, notes.read_text()) == (pytest.ExitCode.USAGE_ERROR, "Mine")
