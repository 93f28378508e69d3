"""Write a game's boards with XlsxWriter, and print the seconds that took.

Usage: write_boards.py GAME.jsonl FOLDER
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

SHEETS_PER_FILE = 500
ROWS, COLUMNS = 20, 10
THIN, MEDIUM = 1, 2


def cell_format(fill: str | None, row: int, column: int) -> dict[str, str | int]:
    spec: dict[str, str | int] = {"bg_color": f"#{fill}", "border": THIN} if fill else {}
    edges = {"left": column == 0, "right": column == COLUMNS - 1, "bottom": row == ROWS - 1}
    return spec | {edge: MEDIUM for edge, is_on_it in edges.items() if is_on_it}


def write_file(path: Path, tiles: list[dict[str, str]], frames: list[dict[str, Any]]) -> None:
    book = xlsxwriter.Workbook(path)
    made: dict[str, Any] = {}
    formats: list[list[dict[str, Any]]] = [[{} for _ in range(COLUMNS)] for _ in range(ROWS)]
    for row in range(ROWS):
        for column in range(COLUMNS):
            for tile in tiles:
                if spec := cell_format(tile.get("fill"), row, column):
                    if str(spec) not in made:
                        made[str(spec)] = book.add_format(spec)
                    formats[row][column][tile["code"]] = made[str(spec)]
    for frame in frames:
        sheet = book.add_worksheet(f"Frame {frame['frame']}")
        sheet.set_column(0, 11, 2)
        sheet.set_default_row(13.5)
        for row, codes in enumerate(frame["board"]):
            for column, code in enumerate(codes):
                if look := formats[row][column].get(code):
                    sheet.write_blank(row, column + 1, None, look)
        sheet.write_string(0, 13, "Score")
        sheet.write_number(0, 14, frame["figures"]["score"])
        sheet.write_string(2, 13, frame["caption"])
    book.close()


def main() -> None:
    source, folder = map(Path, sys.argv[1:])
    header, *frames = map(json.loads, source.read_text(encoding="utf-8").splitlines())
    started = time.perf_counter()
    for first in range(0, len(frames), SHEETS_PER_FILE):
        batch = frames[first : first + SHEETS_PER_FILE]
        write_file(folder / f"python-{first}.xlsx", header["tiles"], batch)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main()
