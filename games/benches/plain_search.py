"""The yardstick for `solve-game rules`: a memoised search, as a student would write it.

Usage: plain_search.py FILE NUMBER...
"""

from __future__ import annotations

import runpy
import sys
import threading
from typing import Any

moves = runpy.run_path(sys.argv[1])["moves"]
known: dict[Any, int] = {}


def grundy(position: Any) -> int:
    values = set()
    for move in moves(*position) if type(position) is tuple else moves(position):
        if type(move) is dict:
            value = 0
            for part in move["sum"]:
                value ^= known[part] if part in known else grundy(part)
            values.add(value)
        else:
            values.add(known[move] if move in known else grundy(move))
    value = 0
    while value in values:
        value += 1
    known[position] = value
    return value


def main() -> None:
    parts = tuple(map(int, sys.argv[2:]))
    print(grundy(parts if len(parts) > 1 else parts[0]))


sys.setrecursionlimit(10**7)
threading.stack_size(250 << 20)
threading.Thread(target=main).start()
