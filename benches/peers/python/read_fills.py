"""Read the fills of every frame's board with openpyxl. Print the seconds and the blocks found.

Usage: read_fills.py ordinary|read-only BOOK...
"""

import sys
import time

import openpyxl


def count_blocks(path: str, read_only: bool) -> int:
    book = openpyxl.load_workbook(path, read_only=read_only)
    frames = (sheet for sheet in book.worksheets if sheet.title.startswith("Frame "))
    rows = (row for sheet in frames for row in sheet.iter_rows(1, 20, 2, 11))
    fills = (cell.fill for row in rows for cell in row)
    return sum(bool(fill and fill.fill_type == "solid" and fill.fgColor.rgb) for fill in fills)


def main() -> None:
    mode, *paths = sys.argv[1:]
    started = time.perf_counter()
    blocks = sum(count_blocks(path, mode == "read-only") for path in paths)
    print(time.perf_counter() - started, blocks)


if __name__ == "__main__":
    main()
