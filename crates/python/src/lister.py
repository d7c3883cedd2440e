"""Asks a file's functions about all that play can reach, and writes their answers as words.

`chomp_games::custom::Listing` says what the words mean.
"""

from __future__ import annotations

import ast
import contextlib
import inspect
import io
import itertools
import reprlib
import sys
from types import FrameType, GeneratorType, ModuleType
from typing import Any, Callable, Generator, Iterable, Iterator

from positions import Numbering, Refusal, Task, frozen, thawed

PLAYER = 1 << 30
SPLIT = 1 << 31
SPLIT_IN_TWO = SPLIT | 2
POINTS, TIE, WIN, LOSS, END = range(2**32 - 5, 2**32)
ENDINGS = {"win": WIN, "loss": LOSS, "tie": TIE}
MAX_POINTS = 10**10
LISTS = (list, tuple)
BATCH = 1 << 12
# The first SAMPLE positions are asked about twice, and of the rest one in STRIDE.
SAMPLE, STRIDE = 32, 16


class Lister:
    def __init__(self, numbers: Numbering) -> None:
        self.numbers = numbers
        self.functions: dict[str, Any] = {}
        self.take_player: set[str] = set()
        # `list` or `tuple`, if `moves` takes all the parts as one argument.
        self.pack: type | None = None
        self.words: list[int] = []
        self.words_for_points = 0
        # The function being asked, about what, and the moves that it gave.
        self.name = "moves"
        self.task: Task | None = None
        self.found: Any = None

    def learn(self, module: ModuleType, source: bytes) -> None:
        if not callable(getattr(module, "moves", None)):
            raise Refusal("the file must define a function `moves`, as in `def moves(stones):`")
        self.words += (POINTS, 0, 0) if writes_points(source) else ()
        has_ending = callable(getattr(module, "ending", None)) and not is_own_helper(source)
        for name in ["moves", "ending"] if has_ending else ["moves"]:
            function = getattr(module, name)
            # A cache would answer a second question with the generator that the first used up.
            is_cached = hasattr(function, "cache_info")
            self.functions[name] = function.__wrapped__ if is_cached else function
            if parameters(function).get("player") == "KEYWORD_ONLY":
                self.take_player.add(name)
                self.numbers.movers, self.numbers.quick = (PLAYER,), {}

    def arguments(self, position: Any) -> tuple[Any, ...]:
        parts = position if type(position) is tuple else (position,)
        parts = thawed(parts) if self.numbers.is_nested else parts
        return (self.pack(parts),) if self.pack else parts

    def ask(self, name: str, task: Task) -> Any:
        self.name, self.task = name, task
        player = {"player": task[1] // PLAYER} if name in self.take_player else {}
        return self.functions[name](*self.arguments(task[0]), **player)

    def place(self) -> str:
        """The call in progress, as a part of a message."""
        if not self.task:
            return ""
        text = ", ".join(map(repr, self.arguments(self.task[0])))
        player = f", player={self.task[1] // PLAYER}" if self.name in self.take_player else ""
        return f", in {self.name}({text[:200]}{'...' if len(text) > 200 else ''}{player})"

    def list_questions(self, terms: list[Any], ranges: list[tuple[int, int]]) -> None:
        """Lists what was asked, as the moves of a position that stands before all others."""
        kinds = parameters(self.functions["moves"]).values()
        if [kind for kind in kinds if kind != "KEYWORD_ONLY"] == ["POSITIONAL_OR_KEYWORD"]:
            terms = self.fit_one_parameter(terms)
        for row in itertools.product(*(range(first, last + 1) for first, last in ranges)):
            numbers = iter(row)
            filled = [[next(numbers) if part is ... else part for part in term] for term in terms]
            self.task = tuple(filled[0]), PLAYER
            self.words += self.sum_of([whole(term) for term in filled])
        self.words.append(END)

    def fit_one_parameter(self, terms: list[Any]) -> list[Any]:
        """`def moves(piles)` gets a list, and may give the next as `[2, 4]` or as `[[2, 4]]`."""
        starts = [whole(term) for term in terms]
        if all(map(is_one_list, starts)):
            answers = [self.ask("moves", (self.numbers.tidied(start), PLAYER)) for start in starts]
            given = [left for found in answers for move in checked(found) for left in leaves(move)]
            if any(type(left) in LISTS and not is_one_list(left) for left in given):
                self.pack = type(starts[0][0])
                return starts
        elif type(starts[0]) in LISTS and len(starts[0]) != 1:
            self.pack = type(starts[0])
        return terms

    def list_game(self, send: Callable[[], None]) -> None:
        fresh, words, stride = self.numbers.fresh, self.words, 1
        while fresh:
            sample: list[tuple[Task, set[int]]] = []
            while fresh and len(sample) < SAMPLE:
                task, start = fresh[-1], len(words)
                self.list_moves(fresh, 1, words)
                sample.append((task, set(words[start:])))
                self.list_moves(fresh, stride - 1, words)
                if len(words) > BATCH or not fresh:
                    send()
            self.ask_again(sample)
            stride = STRIDE

    def list_moves(self, tasks: list[Task], count: int, words: list[int]) -> None:
        """The hot loop. It takes the newest tasks first, whose neighbours are in the cache."""
        numbers, moves = self.numbers, self.functions["moves"]
        is_plain, has_ending = not (numbers.movers or self.pack), "ending" in self.functions
        while tasks and count:
            position, key = self.task = task = tasks.pop()
            quick, count = numbers.quick, count - 1
            if is_plain and not numbers.is_nested:
                found = moves(*position) if type(position) is tuple else moves(position)
            else:
                if len(numbers.movers) == 1:
                    numbers.movers = ((3 - key // PLAYER) * PLAYER,)
                found = self.ask("moves", task)
            self.found = found
            found = found if type(found) is list else checked(found)
            words.append(key)
            start = len(words)
            for move in found:
                if type(move) is not dict:
                    try:
                        number = quick.get(move)
                    except TypeError:
                        number = None
                    words.append(numbers.number_of(move) if number is None else number)
                    continue
                parts = move.get("sum")
                if len(move) != 1 or type(parts) is not list:
                    parts = self.score(move, words)
                try:
                    if len(parts) == 2:
                        words += (SPLIT_IN_TWO, quick[parts[0]], quick[parts[1]])
                    else:
                        words += [SPLIT | len(parts), *map(quick.__getitem__, parts)]
                except (KeyError, TypeError):
                    words += self.sum_of(parts)
            words.append(self.ending(task) if has_ending and len(words) == start else END)

    def score(self, move: dict[Any, Any], words: list[int]) -> Any:
        """Writes the points of a move, if it has any, and gives the positions that it leaves."""
        if move.keys() - {"points"} not in ({"to"}, {"sum"}) or type(leaves(move)) not in LISTS:
            forms = 'a split is {"sum": [p, q]}, and a move that scores {"to": p, "points": 3}'
            raise Refusal(f"{forms}, not {reprlib.repr(move)}")
        if "points" in move:
            points = move["points"]
            if type(points) is not int:
                points = frozen(points) if hasattr(points, "__int__") else None
            if points is None or abs(points) > MAX_POINTS:
                shown = reprlib.repr(move["points"])
                raise Refusal(f"points are a whole number from -10^10 to 10^10, not {shown}")
            words += (POINTS, *divmod(points % 2**64, 2**32))
            self.words_for_points += 4
        return leaves(move)

    def sum_of(self, parts: Any) -> list[int]:
        numbers = self.numbers
        if len(parts) != 1 and len(numbers.movers) == 1:
            # In a sum a player can move twice running in one position, so both are asked about.
            numbers.movers = (PLAYER, 2 * PLAYER)
            for position, number in numbers.known.items():
                numbers.want(position, number)
        return [SPLIT | len(parts), *map(numbers.number_of, parts)]

    def ending(self, task: Task) -> int:
        result = self.ask("ending", task)
        if not isinstance(result, str) or result not in ENDINGS:
            raise Refusal(f'`ending` returns "win", "loss" or "tie", not {reprlib.repr(result)}')
        self.name = "moves"
        return ENDINGS[result]

    def ask_again(self, sample: list[tuple[Task, set[int]]]) -> None:
        """Refuses a file with a memory. The order is one that no alternating turn can follow."""
        with contextlib.redirect_stdout(io.StringIO()):
            for task, answer in sample[::-2] + sample[-2::-2]:
                words: list[int] = []
                self.list_moves([task], 1, words)
                if set(words) != answer:
                    self.name = "moves" if (set(words) ^ answer) - {WIN, LOSS, TIE} else "ending"
                    raise Refusal(
                        f"`{self.name}` gave two answers for one position, so it remembers "
                        "something: a used-up iterator, a cached generator, a list as a default, "
                        "or a global variable. For the turn, add the parameter `*, player`"
                    )
                if type(self.found) is list and list in map(type, self.found):
                    self.check_copies(task)

    def check_copies(self, task: Task) -> None:
        """Refuses one list that stands for several moves, unless it was meant as the same move."""
        lists = [id(move) for move in self.found if type(move) is list]
        if len(set(lists)) == len(lists):
            return
        when_added: dict[tuple[int, int], str] = {}

        def trace(frame: FrameType, *_: object) -> Any:
            for held in frame.f_locals.values():
                if type(held) is list and held:
                    when_added.setdefault((id(held), len(held)), repr(held[-1]))
            return trace

        sys.settrace(trace)
        found = self.ask("moves", task)
        sys.settrace(None)
        for count, move in enumerate(found, 1):
            is_shared = type(move) is list and sum(move is other for other in found) > 1
            has_changed = when_added.get((id(found), count), repr(move)) != repr(move)
            if is_shared and (has_changed or self.numbers.tidied(move) == task[0]):
                raise Refusal(
                    f"several moves are one list, which ends as {reprlib.repr(move)}; "
                    "give each move a copy of its own, as `tuple(piles)` makes"
                )


def is_own_helper(source: bytes) -> bool:
    """Whether the file uses its `ending` for something else: it calls it, and names no result."""
    nodes = list(ast.walk(ast.parse(source)))
    is_used = any(isinstance(node, ast.Name) and node.id == "ending" for node in nodes)
    return is_used and not any(getattr(node, "value", 0) in list(ENDINGS) for node in nodes)


def writes_points(source: bytes) -> bool:
    """Whether the file spells out a move that scores. Where no move is left, nothing else tells."""
    nodes = ast.walk(ast.parse(source)) if b"points" in source else ()
    keys = ({getattr(key, "value", 0) for key in it.keys} for it in nodes if type(it) is ast.Dict)
    return any(names in ({"to", "points"}, {"sum", "points"}) for names in keys)


def parameters(function: Any) -> dict[str, str]:
    """The kind of each parameter. A built-in such as `range` does not tell, and has none here."""
    try:
        return {name: it.kind.name for name, it in inspect.signature(function).parameters.items()}
    except ValueError:
        return {}


def whole(parts: Any) -> Any:
    """A lone list is the position itself, as it is when `moves` gives it."""
    return parts[0] if len(parts) == 1 else parts


def is_one_list(position: Any) -> bool:
    return type(position) in LISTS and len(position) == 1 and type(position[0]) in LISTS


def leaves(move: Any) -> Any:
    return move.get("sum", [move.get("to")]) if type(move) is dict else [move]


def checked(found: Any) -> Iterable[Any]:
    if type(found) is GeneratorType:
        return yielded(found)
    if isinstance(found, (str, bytes, dict)) or not isinstance(found, Iterable):
        advice = "where no move is left, return []" if found is None else "put one move in [ ]"
        raise Refusal(f"`moves` must return a list or yield, not {reprlib.repr(found)}; {advice}")
    return found


def yielded(moves: Generator[Any, None, Any]) -> Iterator[Any]:
    """What `moves` yields. A plain loop would silently drop what it returns besides."""
    returned = yield from moves
    if returned is not None and returned not in ([], (), set()):
        raise Refusal(
            f"`moves` both yields and returns {reprlib.repr(returned)}; "
            "yield those moves too, and end with a bare `return`"
        )
