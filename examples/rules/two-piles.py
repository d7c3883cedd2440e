"""Add a stone to either pile, or double it. Whoever makes the total 77 or more wins."""

from __future__ import annotations

from collections.abc import Iterator

GOAL = 77


def moves(first: int, second: int) -> Iterator[tuple[int, int]]:
    if first + second < GOAL:
        yield first + 1, second
        yield first * 2, second
        yield first, second + 1
        yield first, second * 2
