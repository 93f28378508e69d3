"""Recording a game of one's own."""

import enum
import itertools
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pytest

import cellreplay


def recorded(*grids: Any, **options: Any) -> cellreplay.Recorder:
    recorder = cellreplay.Recorder("test", **options)
    for grid in grids:
        recorder.add(grid)
    return recorder


def tiles_of(recorder: cellreplay.Recorder) -> list[dict[str, str]]:
    recorder.save("tiles.jsonl")
    with open("tiles.jsonl", encoding="utf-8") as lines:
        return list(json.loads(next(lines))["tiles"])


@pytest.mark.parametrize(
    "grid",
    [
        ((0, 2), (4, 2)),
        ["02", "42"],
        "02\n42",
        "\n02\r\n42\n",
        [[0.0, 2.0], [4.0, 2.0]],
        np.array([[0, 2], [4, 2]], dtype=np.uint8),
        np.array([[0, 4], [2, 2]], dtype=np.float32).T,
        np.array([[b"0", b"2"], [b"4", b"2"]]),
        [np.array([0, 2]), np.array([4, 2])],
    ],
)
def test_every_form_of_a_grid_gives_the_same_game(grid: Any) -> None:
    assert recorded(grid).game().frames[0].board == ["02", "42"]
    assert cellreplay.diff(recorded(grid), recorded([[0, 2], [4, 2]]))


def test_the_sheet_shows_the_grid_as_it_was_when_added() -> None:
    recorder = cellreplay.Recorder("test", colors={"#": "#112233"}, symbols={"#": ""})
    grid: list[list[object]] = [["#", 1024], [None, "#"]]
    recorder.add(grid, score=np.int64(7), caption="It begins")
    grid[0][0] = None
    recorder.add(grid, score=8.0, input="left")
    recorder.save("game.xlsx")

    sheet = openpyxl.load_workbook("game.xlsx")["Frame 0"]
    assert (sheet["B2"].fill.fgColor.rgb, sheet["B2"].value) == ("FF112233", None)
    assert (str(sheet["C2"].value), sheet["B3"].fill.fill_type) == ("1024", None)
    first, second = cellreplay.read("game.xlsx").frames
    assert (first.figures, first.caption) == ({"score": 7}, "It begins")
    assert (second.figures, second.input) == ({"score": 8}, "left")


def test_colors_are_far_apart_and_no_two_values_look_alike() -> None:
    fills = [tile["fill"] for tile in tiles_of(recorded([[2**n for n in range(1, 13)]]))]
    pairs = itertools.combinations([bytes.fromhex(fill) for fill in fills], 2)
    assert min(math.dist(a, b) for a, b in pairs) >= 50
    most = tiles_of(recorded([range(40), range(40, 80)]))
    assert len({tile.get("fill") for tile in most}) == 80


def test_colors_are_the_same_in_every_run_and_release() -> None:
    fills = [tile.get("fill") for tile in tiles_of(recorded([[0, 2, 4, "wall"]]))]
    assert fills == [None, "2E9E5B", "9A6435", "14606E"]


def test_a_new_value_changes_no_earlier_frame() -> None:
    start = [list(range(10, 22))]
    verdict = cellreplay.diff(recorded(start, start), recorded(start, [[1, *start[0][1:]]]))
    assert [(it.frame, it.cell) for it in verdict.differences] == [(1, "B2")]


Thing = enum.Enum("Thing", ["WALL"])
AWKWARD: list[object] = [0, None, ".", " ", "|", "a b", " a", "a", "A", "\t", "é", "🙂", math.nan]
AWKWARD += [Thing.WALL, 16384, 16385, "wall to the north", "wall to the south", "=1+1", "007", -0.5]


def test_awkward_values_stay_apart_through_a_workbook() -> None:
    recorded([AWKWARD]).save("game.xlsx")
    assert len(set(cellreplay.read("game.xlsx").frames[0].board[0].split(" "))) == len(AWKWARD)
    assert cellreplay.diff("game.xlsx", recorded([AWKWARD]))
    rotated = recorded([AWKWARD], [AWKWARD[1:] + AWKWARD[:1]])
    assert cellreplay.diff(recorded([AWKWARD], [AWKWARD]), rotated).difference_count == len(AWKWARD)


@pytest.mark.parametrize(
    ("grid", "figures", "message"),
    [
        ([[1, 2], [3]], {"score": 1}, r"ragged: grid\[1\] has length 1, and grid\[0\] 2"),
        ([[1, 2, 3]], {"score": 1}, "is 1 by 3, but the first frame's is 2 by 2"),
        ([1, 2], {"score": 1}, r"grid\[0\] must be a row"),
        ([], {"score": 1}, "no cells"),
        ([{1, 2}, {3, 4}], {"score": 1}, "not set"),
        (np.zeros((2, 2, 3)), {"score": 1}, r"the shape \(2, 2, 3\)"),
        ([[7, 8], [9, object()]], {"score": 1}, r"grid\[1\]\[1\]: a cell must be"),
        (np.zeros((81, 2)), {"score": 1}, "up to 80 cells"),
        ([[1, 2], [3, 4]], {"score": 0.5}, "`score` must be a whole number"),
        ([[1, 2], [3, 4]], {"score": "5"}, "`score` must be a whole number"),
        ([[1, 2], [3, 4]], {"score": 10**400}, "over 15 digits"),
        ([[1, 2], [3, 4]], {"lives": 1}, "figures are lives, but the first frame's are score"),
    ],
)
def test_a_wrong_frame_is_refused_whole(grid: Any, figures: dict[str, Any], message: str) -> None:
    recorder = cellreplay.Recorder("test")
    recorder.add([[1, 2], [3, 4]], score=0)
    with pytest.raises(cellreplay.Error, match=f"^frame 1: .*{message}"):
        recorder.add(grid, **figures)
    assert (len(recorder.game().frames), len(tiles_of(recorder))) == (1, 4)


def test_too_many_kinds_of_cell_are_refused_with_the_place() -> None:
    with pytest.raises(cellreplay.LimitError, match=r"grid\[8\]\[0\]: '80' .* up to 80"):
        recorded(np.arange(100).reshape(10, 10))


def test_a_failed_save_leaves_the_old_file_whole() -> None:
    recorded("ab").save("game.xlsx")
    before = Path("game.xlsx").read_bytes()
    alike = recorded("ab", colors={"a": None, "b": None}, symbols={"a": "x", "b": "x"})
    with pytest.raises(cellreplay.InvalidError, match="look the same"):
        alike.save("game.xlsx")
    with pytest.raises(cellreplay.InvalidError, match="no frames"):
        recorded().save("game.xlsx")
    assert Path("game.xlsx").read_bytes() == before


def test_neither_numpy_nor_pytest_is_needed() -> None:
    program = (
        "import sys; sys.modules['numpy'] = sys.modules['pytest'] = None; import cellreplay;"
        "recorder = cellreplay.Recorder('x'); recorder.add([[1]]); recorder.save('x.xlsx')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert cellreplay.verify("x.xlsx")


def test_a_whole_terminal_screen_is_recorded(tmp_path: Path) -> None:
    screen = [f"{row:<79}#" for row in range(24)]
    recorder = cellreplay.Recorder("terminal")
    recorder.add(screen)
    recorder.add(screen[::-1])
    for kind in ("xlsx", "html", "gif", "png"):
        recorder.save(tmp_path / f"screen.{kind}")
    assert cellreplay.diff(recorder, tmp_path / "screen.xlsx").ok
    last = cellreplay.read(tmp_path / "screen.xlsx").frames[1]
    assert len(last.board) == 24
    assert last.board[0].startswith("23")
    assert last.board[0].index("#") == 79
