"""Take 1, 8, 27 or any other cube of stones."""

from __future__ import annotations

from collections.abc import Iterator


def moves(stones: int) -> Iterator[int]:
    side = 1
    while side**3 <= stones:
        yield stones - side**3
        side += 1
