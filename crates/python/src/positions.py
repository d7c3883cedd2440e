"""What may be a position, and the number that each gets."""

from __future__ import annotations

import operator
import reprlib
from typing import Any, Generator, Iterable, Iterator, Tuple

LARGEST_NUMBER = 10**300
# A position whose text is no longer than this holds no number that is too large.
SHORT_TEXT = 300
MAX_NESTING = 20
PLAIN_TYPES = frozenset({int, str, bool})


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
    if isinstance(value, float) and not value.is_integer():
        raise Refusal(f"{value} is not a whole number; divide with // in place of /")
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


def check_iterable(found: object) -> None:
    if isinstance(found, (str, bytes, dict)) or not isinstance(found, Iterable):
        advice = "where no move is left, return []" if found is None else "put one move in [ ]"
        raise Refusal(f"`moves` must return a list or yield, not {reprlib.repr(found)}; {advice}")


def yielded(moves: Generator[Any, None, Any]) -> Iterator[Any]:
    """What `moves` yields. A plain loop would silently drop what it returns besides."""
    returned = yield from moves
    if returned is not None and returned not in ([], (), set()):
        raise Refusal(
            f"`moves` both yields and returns {reprlib.repr(returned)}; "
            "yield those moves too, and end with a bare `return`"
        )


class Numbering:
    """Numbers the positions in the order of discovery."""

    def __init__(self, max_positions: int, max_text: int, max_all_text: int) -> None:
        self.max_positions = max_positions
        self.max_text = max_text
        self.max_all_text = max_all_text
        self.known: dict[Any, int] = {}
        # The positions whose moves are yet to be asked for, with their numbers.
        self.fresh: list[tuple[Any, int]] = []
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
        if number < count:
            return number
        text = repr(position)
        if len(text) > SHORT_TEXT:
            self.check_long(position, text)
        self.fresh.append((position, count))
        self.unsent_texts.append(text)
        self.all_text += len(text)
        if count == self.max_positions:
            raise Outgrown(f"the game has over {self.max_positions:,} positions")
        if self.all_text > self.max_all_text:
            raise Outgrown(f"the positions take over {self.max_all_text:,} characters in all")
        return number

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
        frozen(position)  # It refuses a number that is too large.
        if len(text) > self.max_text:
            raise Outgrown(f"a position is over {self.max_text:,} characters long")
