"""A small bot for every rule set: it fires at random, and beside each hit.

Score it with: battleship judge --protocol json --rules russian -- python3 examples/json_bot.py
"""

import json
import os
import random
import sys

# The steps from a ship's cell to those that no other ship may cover.
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
KEEP_OFF = {"any": [], "corners": SIDES, "none": SIDES + [(1, 1), (1, -1), (-1, 1), (-1, -1)]}


def lay_fleet(start: dict) -> list[dict]:
    """Lay the ships at random, the longest first. Start again if one finds no room."""
    while True:
        free, ships = {(r, c) for r in range(start["rows"]) for c in range(start["columns"])}, []
        for ship in reversed(start["ships"]):
            berths = [[(r + i * v, c + i * (1 - v)) for i in range(ship["length"])] for r, c in sorted(free) for v in (0, 1)]
            if not (berths := [cells for cells in berths if free.issuperset(cells)]):
                break
            cells = random.choice(berths)
            free -= {(r + dr, c + dc) for r, c in cells for dr, dc in [(0, 0)] + KEEP_OFF[start["touch"]]}
            ships.insert(0, {"row": cells[0][0], "column": cells[0][1], "vertical": cells[0][0] != cells[-1][0]})
        else:
            return ships


def aim(board: list[str], count: int) -> list[dict]:
    """Take untried cells at random, those beside a hit first."""
    symbols = {(r, c): symbol for r, row in enumerate(board) for c, symbol in enumerate(row)}
    untried = [cell for cell in symbols if symbols[cell] == "."]
    untried.sort(key=lambda cell: random.random() - any(symbols.get((cell[0] + dr, cell[1] + dc)) == "x" for dr, dc in SIDES))
    return [{"row": r, "column": c} for r, c in untried[:count]]


random.seed(os.environ.get("BATTLESHIP_SEED"))
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ships": lay_fleet(message)}), flush=True)
    elif message["type"] == "fire":
        print(json.dumps({"shots": aim(message["board"], message["count"])}), flush=True)
