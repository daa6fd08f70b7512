"""A small bot to start from: it fires at random, and beside each hit.

Score it with: battleship judge -- python3 examples/bot.py
"""

import os
import random
import sys

SIZE = 10
FLEET = [2, 3, 3, 4, 5]


def hear() -> list[str]:
    """Return the words of the judge's next line, or exit if the game is over."""
    words = sys.stdin.readline().split()
    if not words or words[0] == "WINNER":
        sys.exit(0)
    return words


def lay_fleet() -> set[tuple[int, int]]:
    """Print a random fleet, and return its cells."""
    taken: set[tuple[int, int]] = set()
    for length in FLEET:
        while True:
            x, y, t = random.randint(1, SIZE), random.randint(1, SIZE), random.randint(0, 1)
            cells = {(x + i * t, y + i * (1 - t)) for i in range(length)}
            if max(map(max, cells)) <= SIZE and not cells & taken:
                break
        taken |= cells
        print(x, y, t, flush=True)
    return taken


def main() -> None:
    random.seed(os.environ.get("BATTLESHIP_SEED"))
    afloat = lay_fleet()
    untried = [(x, y) for x in range(1, SIZE + 1) for y in range(1, SIZE + 1)]
    random.shuffle(untried)
    sunk = 0
    while afloat and sunk < len(FLEET):
        x, y = untried.pop()
        print(x, y, flush=True)
        answer = hear()[0]
        if answer == "SANK":
            sunk += 1
        elif answer == "HIT":  # move its neighbours to the end, where shots are taken from
            untried.sort(key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y) == 1)
        their_x, their_y = hear()
        afloat.discard((int(their_x), int(their_y)))
    hear()  # WINNER


if __name__ == "__main__":
    main()
