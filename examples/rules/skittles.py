"""Knock down one skittle, or two that stand together. A gap splits the row in two."""

from __future__ import annotations

from collections.abc import Iterator


def moves(row: int) -> Iterator[dict[str, list[int]]]:
    for knocked in 1, 2:
        for left in range((row - knocked) // 2 + 1):
            yield {"sum": [left, row - knocked - left]}
