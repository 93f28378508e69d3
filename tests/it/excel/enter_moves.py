"""The same as ../office/type_moves.py, in IronCalc."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import ironcalc

PLAY = 0


def place(address: str) -> tuple[int, int]:
    column, row = re.findall(r"\D+|\d+", address)
    return int(row), ironcalc.column_number_from_name(column)


def play(game: dict[str, Any]) -> list[list[str]]:
    model = ironcalc.load_from_xlsx(game["book"])
    cells = [place(address) for address in game["cells"]]
    shown = []
    for address, text in game["entries"]:
        if text:
            model.update_cell_with_text(PLAY, *place(address), text)
        model.evaluate()
        shown.append([model.get_formatted_cell_value(PLAY, *cell) for cell in cells])
    model.save_to_xlsx(game["save"])
    return shown


print(json.dumps([play(game) for game in json.loads(Path(sys.argv[1]).read_text())]))
