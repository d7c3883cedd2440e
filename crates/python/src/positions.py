"""What may be a position, and the number that each gets."""

from __future__ import annotations

import operator
import re
import reprlib
from typing import Any, Tuple

LARGEST_NUMBER = 10**300
# A position whose text is no longer than this holds no number that is too large.
SHORT_TEXT = 300
# From here on a float cannot hold every whole number. Such a number has 16 digits, and no quote.
INEXACT = 2**53
LONG_NUMBER = re.compile(r"(?<![\d'])\d{16}")
MAX_NESTING = 20
PLAIN_TYPES = frozenset({int, str, bool})

# A position to ask about, and its number plus its mover.
Task = Tuple[Any, int]


class Refusal(Exception):
    """The file gave something that is no move."""


class Outgrown(Exception):
    """The game is over a limit."""


class Listed(Tuple[Any, ...]):
    """A list inside a position: hashable, equal to the same tuple, and a list again for `moves`."""

    def __repr__(self) -> str:
        return repr(list(self))


def frozen(value: Any, depth: int = 0) -> Any:
    """A hashable copy of `value`, made of the types that a position may hold."""
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        return "".join(value) if type(value) is not str else value
    if isinstance(value, (tuple, list)):
        if depth == MAX_NESTING:
            raise Refusal(f"a position may hold lists at most {MAX_NESTING} deep")
        items = [frozen(item, depth + 1) for item in value]
        return Listed(items) if depth > 0 and isinstance(value, list) else tuple(items)
    if isinstance(value, float) and (not value.is_integer() or abs(value) >= INEXACT):
        fault = "too large a float to be exact" if value.is_integer() else "not a whole number"
        raise Refusal(f"{value} is {fault}; divide with // in place of /")
    try:
        number = int(value) if isinstance(value, float) else int(operator.index(value))
    except TypeError:
        raise Refusal(
            "a position is a whole number, a string, or a tuple or list of those, "
            f"not {reprlib.repr(value)}"
        ) from None
    if abs(number) > LARGEST_NUMBER:
        raise Refusal("a number is over the limit of 10^300; does the game ever end?")
    return number


def thawed(value: Any) -> Any:
    """`value` with fresh lists where it had lists, so that `moves` may change them."""
    if not isinstance(value, tuple):
        return value
    items = [thawed(item) for item in value]
    return items if isinstance(value, Listed) else tuple(items)


class Numbering:
    """Numbers the positions in the order of discovery."""

    def __init__(self, limits: dict[str, int]) -> None:
        self.limits = limits
        self.known: dict[Any, int] = {}
        # Where a move may be looked up without `number_of`. Empty if each move needs that call.
        self.quick = self.known
        self.fresh: list[Task] = []
        # If the players have different moves: who may move in the positions now being met.
        self.movers: tuple[int, ...] = ()
        self.wanted: set[int] = set()
        self.unsent_texts: list[str] = []
        self.all_text = 0
        # Whether any position holds a list or a tuple.
        self.is_nested = False

    def number_of(self, position: Any) -> int:
        """The number of any value that the file gives, be it new or known."""
        kind = type(position)
        is_plain = kind in PLAIN_TYPES or (
            kind is tuple and len(position) != 1 and PLAIN_TYPES.issuperset(map(type, position))
        )
        if not is_plain:
            position = self.tidied(position)
        count = len(self.known)
        number = self.known.setdefault(position, count)
        if self.movers:
            self.want(position, number)
        elif number == count:
            self.fresh.append((position, number))
        if number < count:
            return number
        text = repr(position)
        if len(text) > 15:
            self.check_long(position, text)
        self.unsent_texts.append(text)
        self.all_text += len(text)
        if count == self.limits["positions"]:
            raise Outgrown(f"the game has over {count:,} positions")
        if self.all_text > self.limits["all_text"]:
            raise Outgrown(f"the positions take over {self.limits['all_text']:,} characters in all")
        return number

    def want(self, position: Any, number: int) -> None:
        for mover in self.movers:
            if number + mover not in self.wanted:
                self.wanted.add(number + mover)
                self.fresh.append((position, number + mover))

    def tidied(self, value: Any) -> Any:
        """`[5]`, `(5,)`, `5.0` and `5` are one position."""
        if type(value) in (list, tuple) and PLAIN_TYPES.issuperset(map(type, value)):
            position = tuple(value)
        else:
            position = frozen(value)
            if type(position) is not tuple:
                return position
            if not PLAIN_TYPES.issuperset(map(type, position)):
                self.is_nested = True
                return position
        return position[0] if len(position) == 1 else position

    def check_long(self, position: Any, text: str) -> None:
        if self.quick and LONG_NUMBER.search(text):
            self.quick = {}  # A rounded float could pass for this position.
        if len(text) > SHORT_TEXT:
            frozen(position)  # It refuses a number that is too large.
        if len(text) > self.limits["text"]:
            raise Outgrown(f"a position is over {self.limits['text']:,} characters long")
