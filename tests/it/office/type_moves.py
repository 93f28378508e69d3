"""Type moves in workbooks in LibreOffice, save them, and print what each entry leads to as JSON.

Usage: type_moves.py GAMES

GAMES is a JSON file with a list of games. Each has its `book`, the file to `save` it as, the
`cells` to read, and its `entries`, each an address and a text.
"""

import json
import sys
from pathlib import Path
from typing import Any

from desktop import running_desktop, save


def play(desktop: Any, game: dict[str, Any]) -> list[list[str]]:
    book = desktop.loadComponentFromURL(Path(game["book"]).resolve().as_uri(), "_blank", 0, ())
    sheet = book.Sheets.getByName("Play")
    cells = [sheet.getCellRangeByName(address) for address in game["cells"]]
    shown = []
    for address, text in game["entries"]:
        sheet.getCellRangeByName(address).String = text
        shown.append([cell.String for cell in cells])
    save(book, game["save"])
    book.close(True)
    return shown


def main() -> None:
    with running_desktop() as desktop:
        print(
            json.dumps([play(desktop, game) for game in json.loads(Path(sys.argv[1]).read_text())])
        )


main()
