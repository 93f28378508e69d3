"""Time LibreOffice as it loads two workbooks, and as one key is typed in each cell of the second.

Usage: play_in_office.py GAME PLAYABLE SAVED KEYS

It prints the seconds of both loads, and the median of the first, middle and last nine entries.
"""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

sys.path.append(str(Path(__file__).parents[3] / "tests/it/office"))
from desktop import running_desktop, save

SAMPLE = 9


def load(desktop: Any, path: str) -> tuple[Any, float]:
    started = perf_counter()
    book = desktop.loadComponentFromURL(Path(path).resolve().as_uri(), "_blank", 0, ())
    return book, perf_counter() - started


def type_keys(book: Any, keys: str) -> list[float]:
    """Each entry lasts until the board, the score and the texts beside them have been read."""
    moves = book.NamedRanges.getByName("Moves").ReferredCells
    shown = book.Sheets.getByName("Play").getCellRangeByName("A1:Q20")
    seconds = []
    for place, key in enumerate(keys):
        cell = moves.getCellByPosition(place, 0)
        started = perf_counter()
        cell.String = key
        shown.getDataArray()
        seconds.append(perf_counter() - started)
    return seconds


def main() -> None:
    game, playable, saved, keys = sys.argv[1:]
    with running_desktop() as desktop:
        # The first load of all also starts the spreadsheet program.
        load(desktop, playable)[0].close(True)
        book, game_load = load(desktop, game)
        book.close(True)
        book, playable_load = load(desktop, playable)
        seconds = type_keys(book, keys)
        save(book, saved)
        book.close(True)
    starts = [0, len(keys) // 2, len(keys) - SAMPLE]
    print(game_load, playable_load, *(median(seconds[at : at + SAMPLE]) for at in starts))


main()
