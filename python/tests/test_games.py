"""Playing, reading, verifying and comparing."""

import io
import json
import pickle
import threading
from collections.abc import Callable
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import PatternFill

import cellreplay

PROJECT = Path(__file__).parents[2]
LEFT = "game: tetris\npieces: I O\nleft drop"
RIGHT = "game: tetris\npieces: I O\nright drop"


def test_frames_are_those_of_json_lines() -> None:
    game = cellreplay.simulate(game="tetris", seed=7, lines=1)
    assert (game.name, game.rules, game.seed, game.outcome) == ("tetris", "classic", 7, "won")
    game.save("game.jsonl")
    lines = [json.loads(line) for line in Path("game.jsonl").read_text().splitlines()[1:]]
    assert [(it.board, it.figures) for it in game.frames] == [
        (line["board"], line["figures"]) for line in lines
    ]
    assert game.frames[-1].figures["score"] == 10
    assert game.frames[2:4] == list(game.frames)[2:4]
    with pytest.raises(IndexError):
        game.frames[len(lines)]


def test_a_script_is_text_or_a_path_and_keywords_are_settings() -> None:
    Path("left.txt").write_text(LEFT)
    game = cellreplay.simulate(script=LEFT)
    assert game.frames[-1].board[-1].count("I") >= 1
    assert cellreplay.simulate(script=Path("left.txt")).frames == game.frames
    assert [it.number for it in cellreplay.simulate(script=LEFT, range="1..2").frames] == [1, 2]
    with pytest.raises(cellreplay.InvalidError, match="max.frames"):
        cellreplay.simulate("tetris", max_frame=3)


def test_what_is_saved_reads_back_from_a_path_or_bytes() -> None:
    game = cellreplay.simulate(script=LEFT)
    assert game.save("game.xlsx") == [Path("game.xlsx")]
    content = Path("game.xlsx").read_bytes()
    boards = [frame.board for frame in game.frames]
    assert [frame.board for frame in cellreplay.read("game.xlsx").frames] == boards
    assert [frame.board for frame in cellreplay.read(content).frames] == boards
    assert [frame.board for frame in cellreplay.read(io.BytesIO(content)).frames] == boards
    game.save("last.png", frame=1)
    assert Path("last.png").read_bytes().startswith(b"\x89PNG")


def test_verify_finds_a_painted_cell() -> None:
    cellreplay.simulate(script=LEFT).save("game.xlsx")
    verdict = cellreplay.verify("game.xlsx")
    assert (verdict.ok, verdict.checked, verdict.differences) == (True, "script", [])
    assert not cellreplay.verify("game.xlsx", script=RIGHT)

    book = openpyxl.load_workbook("game.xlsx")
    book["Frame 1"]["B10"].fill = PatternFill("solid", fgColor="123456")
    book.save("game.xlsx")
    first = cellreplay.verify("game.xlsx").differences[0]
    assert (first.kind, first.frame, first.cell) == ("cell", 1, "B10")


def test_someone_elses_workbook_is_read_and_judged_by_the_rules() -> None:
    game = cellreplay.simulate(script="game: tetris\npieces: T O\ndown down left down right")
    boards = [frame.board for frame in game.frames]

    def paint(boards: list[list[str]]) -> str:
        book = openpyxl.Workbook()
        book.remove(book.worksheets[0])
        for board in boards:
            sheet = book.create_sheet()
            for row, codes in enumerate(board, start=1):
                for column, code in enumerate(codes, start=2):
                    color = "DDDDDD" if code == "." else "800000"
                    sheet.cell(row, column).fill = PatternFill("solid", color)
        book.save("theirs.xlsx")
        return "theirs.xlsx"

    theirs = cellreplay.read(paint(boards), game="tetris", area="B1:K20")
    assert [frame.board for frame in theirs.frames][-1][5:] == boards[-1][5:]
    verdict = cellreplay.verify("theirs.xlsx", game="tetris")
    assert (verdict.ok, verdict.checked) == (True, "rules")
    # Under `any`, a piece that is back at the top may be another, from the hold.
    paint([*boards, boards[1]])
    risen = cellreplay.verify("theirs.xlsx", game="tetris", rules="classic", steps="input")
    assert risen.differences[0].kind == "illegal"
    assert cellreplay.verify(game, game="tetris").ok
    with pytest.raises(cellreplay.InvalidError, match="not to both"):
        cellreplay.verify("theirs.xlsx", area="B1:K20", script=LEFT)


def test_a_game_of_a_match_is_chosen_by_round_and_player() -> None:
    match = PROJECT / "fixtures/tetrio/match.ttrm"
    first, second = (cellreplay.read(match, round=1, player=place) for place in (1, 2))
    assert first.name == "tetrio" and not cellreplay.diff(first, second)
    with pytest.raises(cellreplay.InvalidError, match="`round`|`player`"):
        cellreplay.read(match)
    verdict = cellreplay.verify(match, round=1, player=2)
    assert (verdict.ok, verdict.checked, len(verdict.json["games"])) == (True, "result", 1)


def test_diff_takes_games_and_the_options_of_the_command() -> None:
    left, right = cellreplay.simulate(script=LEFT), cellreplay.simulate(script=RIGHT)
    left.save("left.xlsx")
    assert cellreplay.diff("left.xlsx", left)
    assert str(cellreplay.diff(left, right, output="diff.xlsx")).startswith("Frame 1, ")
    assert Path("diff.xlsx").exists()

    old, new = (PROJECT / "examples/reports" / name for name in ("old.xlsx", "new.xlsx"))
    assert "inserted" in [difference.kind for difference in cellreplay.diff(old, new).differences]
    rest = cellreplay.diff(old, new, compare="all", ignore="Sales")
    assert "Sales" not in [difference.sheet for difference in rest.differences]
    skipped = cellreplay.diff(old, new, skip="formats,other")
    assert skipped.json["also_differing"] == ["formats"]
    with pytest.raises(cellreplay.InvalidError, match="`tolerance`"):
        cellreplay.diff(old, new, tolerance=-1)


def test_a_function_plays_on_the_callers_thread_and_may_call_the_package() -> None:
    threads = set()

    def first_card(question: cellreplay.Question) -> str:
        threads.add(threading.current_thread())
        assert cellreplay.simulate(script=LEFT).frames[0].number == 0
        return question.legal[0]

    game = cellreplay.simulate("memory", player=first_card, max_frames=6)
    assert (game.frames[1].input, game.outcome) == ("B2", "capped")
    assert threads == {threading.current_thread()}
    assert cellreplay.diff(cellreplay.simulate(script=game.script), game)


def test_a_player_that_fails_is_named_with_its_frame_and_cause() -> None:
    def raises(question: cellreplay.Question) -> str:
        return "left" if question.frame.number < 2 else str(1 / 0)

    with pytest.raises(cellreplay.PlayerError, match="frame 2: .*ZeroDivisionError") as caught:
        cellreplay.simulate("tetris", player=raises)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(cellreplay.PlayerError, match="`jump`.*legal now: "):
        cellreplay.simulate("tetris", player=lambda _: "jump")
    with pytest.raises(cellreplay.PlayerError, match="returned None"):
        cellreplay.simulate("tetris", player=lambda _: None)  # type: ignore[arg-type,return-value]


def test_errors_have_types_and_places() -> None:
    with pytest.raises(cellreplay.InvalidError, match="did you mean `rotate`") as caught:
        cellreplay.simulate(script="game: tetris\nrotaet")
    assert pickle.loads(pickle.dumps(caught.value)).line == 2
    with pytest.raises(cellreplay.ExpectationError):
        cellreplay.simulate(script="game: tetris\nexpect score 5")
    with pytest.raises(cellreplay.FileError, match="absent.xlsx") as missing:
        cellreplay.read("absent.xlsx")
    assert missing.value.file == Path("absent.xlsx")
    with pytest.raises(cellreplay.DamagedError):
        cellreplay.read(b"PK\x03\x04 cut short")
    with pytest.raises(TypeError, match="not int"):
        cellreplay.read(5)  # type: ignore[arg-type]


def test_a_warning_of_the_library_is_a_warning_in_python() -> None:
    game = cellreplay.simulate("memory", player="random", max_frames=50, max_sheets=2)
    with pytest.warns(cellreplay.CellreplayWarning, match="`layout` player"):
        assert len(game.save("game.xlsx")) > 20


def test_a_workbook_that_another_program_saved_needs_force(tmp_path: Path) -> None:
    path = tmp_path / "game.xlsx"
    game = cellreplay.simulate("tetris", seed=7, max_frames=3)
    writers: list[Callable[[bool], object]] = [
        lambda force: game.save(path, force=force),
        lambda force: cellreplay.diff(game, game, output=path, force=force),
    ]
    for write in writers:
        write(True)
        write(False)
        openpyxl.load_workbook(path).save(path)
        with pytest.raises(cellreplay.InvalidError, match="force=True"):
            write(False)


def test_verify_judges_a_range_and_says_what_it_saw() -> None:
    game = cellreplay.simulate("tetris", seed=7, lines=1)
    verdict = cellreplay.verify(game, game="tetris", range="..9")
    assert verdict.ok
    assert verdict.json["frames"] == 10
    assert "no clear" in verdict.json["seen"]
