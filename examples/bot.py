"""A Memory bot that never forgets.

cellreplay simulate --game memory --bot "python3 examples/bot.py" -o bot.xlsx
"""

import json
import sys

seen: dict[str, str] = {}  # the card at each address

for line in sys.stdin:
    question = json.loads(line)
    for frame in [*question["earlier"], question]:
        face_up = {
            f"{column}{row}": card
            for row, cards in enumerate(frame["board"], start=2)
            for column, card in zip("BCDEFG", cards.split(), strict=True)
            if card not in ("?", ".")
        }
        seen |= face_up

    covered: list[str] = question["legal"]
    known = [seen[cell] for cell in covered if cell in seen]
    wanted = list(face_up.values()) or [card for card in known if known.count(card) == 2]
    partners = [cell for cell in covered if seen.get(cell) in wanted]
    unseen = [cell for cell in covered if cell not in seen]
    print(json.dumps({"input": (partners or unseen)[0]}), flush=True)
