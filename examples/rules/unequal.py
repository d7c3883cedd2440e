"""Player 1 takes one or four stones, and player 2 takes two or three."""

from __future__ import annotations


def moves(stones: int, *, player: int) -> list[int]:
    takes = (1, 4) if player == 1 else (2, 3)
    return [stones - take for take in takes if take <= stones]
