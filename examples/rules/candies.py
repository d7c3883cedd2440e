"""Eat the first or the last candy of a row, and score its worth."""

from __future__ import annotations

from collections.abc import Iterator


def moves(*row: int) -> Iterator[dict[str, object]]:
    if row:
        yield {"to": row[1:], "points": row[0]}
        yield {"to": row[:-1], "points": row[-1]}
