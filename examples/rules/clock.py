"""Move a clock's hand on by 2 or 5 hours. Whoever brings it to 12 wins."""

from __future__ import annotations


def moves(hour: int) -> list[int]:
    return [] if hour == 12 else [(hour + step - 1) % 12 + 1 for step in (2, 5)]
