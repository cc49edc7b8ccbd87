#!/usr/bin/env python3
"""A second checker for proof tables, written from docs/proof-tables.md. It needs only Python.

generator dump TABLE --format json | python3 tools/check_proof.py

It prints the claims and their boards as JSON, or the state and rule that fail; the exit code is then 1.
"""

import itertools
import json
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

Line = frozenset[int]
Json = Any

OWN, FREE, ANY = -1, 0, 1
ENDLESS = 10**6
SYMMETRIES = [
    "as it is",
    "mirrored left to right",
    "mirrored top to bottom",
    "turned halfway",
    "mirrored in the falling diagonal",
    "turned anticlockwise",
    "turned clockwise",
    "mirrored in the rising diagonal",
]


class Flaw(Exception):
    """A rule that the table breaks."""


def require(holds: bool, rule: str) -> None:
    if not holds:
        raise Flaw(rule)


@dataclass
class Needs:
    """The most marks that the opponent may have on each cell and line that the computer lacks."""

    cells: dict[int, int]  # any other: ANY
    lines: dict[Line, int]
    other_lines: int
    endings: frozenset[str]  # of "win" and "guard"
    marks: int = 10**6  # on the whole board
    span: tuple[int, int] = (0, 0)  # of the winning lines

    def line(self, line: Line) -> int:
        return self.lines.get(line, self.other_lines)


def lines_of(table: Json) -> set[Line]:
    """The sets that count, from the rules alone: the table's own list of lines is not trusted."""
    width, height, layers, win = table["width"], table["height"], table.get("layers", 1), table["win"]
    if "sets" in table:
        sets = {frozenset(cells) for cells in table["sets"]}
        require(all(sets) and max(map(len, sets)) == win, "board")
        return sets
    sides, wraps, lines = (width, height, layers), table.get("wrap", False), set()
    steps = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
    for step in [step for step in steps if layers > 1 or step[2] == 0]:
        for first in itertools.product(*map(range, sides)):
            last = [at + (win - 1) * by for at, by in zip(first, step, strict=True)]
            if wraps or all(0 <= at < side for at, side in zip(last, sides, strict=True)):
                x, y, z = ([(at + i * by) % side for i in range(win)] for at, by, side in zip(first, step, sides, strict=True))
                lines.add(frozenset((z[i] * height + y[i]) * width + x[i] + 1 for i in range(win)))
    return {line for line in lines if len(line) == win}


class Checker:
    def __init__(self, table: Json) -> None:
        width, height, win = (int(table[key]) for key in ("width", "height", "win"))
        require(3 <= width <= 100 and 3 <= height <= 100 and 1 <= win <= 100, "board")
        require(not table.get("misere") and not table.get("marks"), "an extra mark can hurt in this game")
        self.width, self.height, self.win, self.lines = width, height, win, lines_of(table)
        self.is_plain = not any(table.get(rule) for rule in ("layers", "sets", "wrap", "maker_breaker"))
        self.symmetries = table.get("symmetries", {})
        self.through: dict[int, list[Line]] = {cell + 1: [] for cell in range(width * height * table.get("layers", 1))}
        for line in self.lines:
            for cell in line:
                self.through[cell].append(line)
        self.known: dict[int, Needs] = {}
        self.images: dict[str, tuple[dict[int, int], dict[Line, Line]]] = {}

    def cells(self, cells: Iterable[int]) -> list[int]:
        listed = list(cells)
        require(all(cell in self.through for cell in listed), "a cell is off the board")
        require(len(set(listed)) == len(listed), "overlap")
        return listed

    def image(self, cell: int, symmetry: str) -> int:
        if not self.is_plain:
            return cell if symmetry == SYMMETRIES[0] else int(self.symmetries[symmetry][cell - 1])
        code = SYMMETRIES.index(symmetry)
        require(code < 4 or self.width == self.height, "the board has no such symmetry")
        row, column = divmod(cell - 1, self.width)
        column = self.width - 1 - column if code & 1 else column
        row = self.height - 1 - row if code & 2 else row
        return (column * self.width + row if code & 4 else row * self.width + column) + 1

    def span(self, cells: Iterable[int]) -> tuple[int, int]:
        """The least board that holds these cells and their mirror images, laid over the middle."""
        places = [divmod(cell - 1, self.width) for cell in cells]
        return (
            max(abs(2 * column + 1 - self.width) + 1 for _, column in places),
            max(abs(2 * row + 1 - self.height) + 1 for row, _ in places),
        )

    def target(self, number: int) -> Needs:
        require(number in self.known, "a transition leads to no later state")
        return self.known[number]

    def answer(self, answer: Json) -> Needs:
        after, symmetry = self.target(answer["target"]), answer["symmetry"]
        if symmetry not in self.images:
            image = {cell: self.image(cell, symmetry) for cell in self.through}
            self.images[symmetry] = image, {x: frozenset(image[c] for c in x) for x in self.lines}
            require(set(image.values()) == set(image), "a symmetry is no permutation")
            require(set(self.images[symmetry][1].values()) == self.lines, "a symmetry does not keep the lines")
        image, line_image = self.images[symmetry]
        cells = {image[cell]: limit for cell, limit in after.cells.items()}
        lines = {line_image[line]: limit for line, limit in after.lines.items()}
        span = after.span[::-1] if symmetry in SYMMETRIES[4:] else after.span
        for reply in self.cells([] if answer["reply"] is None else [answer["reply"]]):
            cells[reply] = FREE
            lines.update(dict.fromkeys(self.through[reply], self.win - 1))
        return replace(after, cells=cells, lines=lines, span=span)

    def choice(self, state: Json) -> Needs:
        listed = self.cells({cell for case in state["cases"] for cell in case["inputs"]})
        on_line = Counter(line for cell in listed for line in self.through[cell])
        after = self.answer(state["any_other_cell"])
        needs = replace(after, cells=dict.fromkeys(after.cells, OWN), lines={})
        needs.other_lines, needs.marks = max(OWN, after.other_lines - 1), after.marks - 1
        needs.cells.update({cell: min(FREE, after.cells.get(cell, ANY)) for cell in listed})
        for line in after.lines.keys() | on_line.keys():
            limit = after.line(line)
            needs.lines[line] = limit if self.win - on_line[line] <= limit else max(OWN, limit - 1)
        for case in state["cases"]:
            after = self.answer(case)
            require(after.cells.keys().isdisjoint(case["inputs"]), "input_needed")
            for cell, limit in after.cells.items():
                needs.cells[cell] = min(limit, needs.cells.get(cell, ANY))
            gaining = {line for cell in case["inputs"] for line in self.through[cell]}
            for line in needs.lines.keys() | after.lines.keys():
                limit = max(OWN, after.line(line) - (line in gaining))
                needs.lines[line] = min(limit, needs.line(line))
            needs.other_lines = min(needs.other_lines, after.other_lines)
            needs.endings |= after.endings
            needs.marks = min(needs.marks, after.marks - 1)
            needs.span = (max(needs.span[0], after.span[0]), max(needs.span[1], after.span[1]))
        return needs

    def distant(self, rest: Needs) -> Needs:
        require(self.win == 5 and self.is_plain, "it is distant, which is only for five in a row")
        lines = {line: 4 if limit >= 1 else limit for line, limit in rest.lines.items()}
        needs = replace(rest, lines=lines, marks=min(2, rest.marks - 3))
        needs.other_lines = 4 if rest.other_lines >= 1 else rest.other_lines
        needs.endings |= {"win"}  # It may not be a part of another state.
        kept_clear = set(rest.cells).union(*(x for x in self.lines if rest.line(x) == 0))
        for line in self.lines:
            (row, column), (next_row, next_column) = (divmod(c - 1, self.width) for c in sorted(line)[:2])
            places = [(row + i * (next_row - row), column + i * (next_column - column)) for i in range(-2, 7)]
            if any(0 <= x < self.width and y * self.width + x + 1 in kept_clear for y, x in places):
                needs.lines[line] = min(1, needs.line(line))
        return needs

    def guarding(self, sets: list[list[int]], parts: list[Needs], cells: list[int]) -> Needs:
        """The needs of parts that share no cell, and of getting a cell of each of `sets`."""
        needs = Needs(dict.fromkeys(cells, FREE), {}, OWN, frozenset(["guard"]))
        for part in parts:
            require(part.endings == needs.endings, "part_attacks")
            needs.cells.update(part.cells)
            for line, limit in part.lines.items():
                needs.lines[line] = max(limit, needs.line(line))
        for guarded in sets:
            for line in self.through[guarded[0]]:
                if line.issuperset(guarded):
                    needs.lines[line] = max(self.win - len(guarded), needs.line(line))
        return needs

    def state(self, state: Json) -> Needs:
        if state["kind"] == "won":
            require(frozenset(state["line"]) in self.lines, "its cells are no line")
            won = Needs(dict.fromkeys(state["line"], OWN), {}, self.win - 1, frozenset(["win"]))
            return replace(won, span=self.span(state["line"]))
        if state["kind"] == "distant":
            return self.distant(self.target(state["any_other_cell"]))
        if state["kind"] == "choice":
            return self.choice(state)
        if state["kind"] == "pairing":
            rest = [] if state["any_other_cell"] is None else [self.target(state["any_other_cell"])]
            paired = [cell for a, b in state["pairs"] for cell in (a, b)]
            self.cells(paired + [cell for part in rest for cell in part.cells])
            return self.guarding(state["pairs"], rest, paired)
        if state["kind"] == "regions":
            parts = [self.target(region["target"]) for region in state["regions"]]
            for region, part in zip(state["regions"], parts, strict=True):
                require(part.cells.keys() <= set(region["cells"]), "overlap")
            cells = self.cells(cell for region in state["regions"] for cell in region["cells"])
            return self.guarding([], parts, cells)
        require(state["kind"] == "potential" and all(state["sets"]), "it is of no known kind")
        through: dict[int, Fraction] = {}
        for cells in state["sets"]:
            for cell in self.cells(cells):
                through[cell] = through.get(cell, 0) + Fraction(1, 2 ** len(cells))
        total = sum(Fraction(1, 2 ** len(cells)) for cells in state["sets"])
        require(total + max(through.values(), default=0) < 1, "too_heavy")
        return self.guarding(state["sets"], [], list(through))

    def claim(self, entry: Json, own: set[int], theirs: set[int], breaker: str | None) -> str:
        """`breaker` is "own" or "theirs" in Maker-Breaker."""
        needs = self.answer(entry)
        for cell, limit in needs.cells.items():
            require(cell in own or (cell in theirs) <= limit, f"cell_limit on {cell}")
        for line in self.lines if breaker != "theirs" else []:
            if own.isdisjoint(line) and self.win - len(line - theirs) > needs.line(line):
                raise Flaw(f"line_limit on {sorted(line)}")
        require(len(theirs) <= needs.marks, "mark_limit")
        require(breaker is None or needs.endings == {"guard" if breaker == "own" else "win"}, "wrong_side")
        return "always_wins" if breaker or needs.endings == {"win"} else "never_loses"

    def boards(self, entry: Json) -> list[range]:
        """The widths and the heights on which a win from the empty board holds."""
        needs, sides = self.answer(entry), (self.width, self.height)
        room = [span + 4 * self.win for span in self.span(needs.cells)]
        return [
            range(least, ENDLESS if needs.other_lines >= 0 and used <= side else side + 1)
            for least, used, side in zip(needs.span, room, sides, strict=True)
        ]


def targets(state: Json) -> list[int]:
    parts = [*state.get("cases", []), *state.get("regions", []), state.get("any_other_cell")]
    return [part["target"] if isinstance(part, dict) else part for part in parts if part]


def holds_from(checker: Checker, table: Json, claims: dict[str, str | None]) -> list[int] | None:
    """The least board of a win that holds on every larger one. The table's own must be reached."""
    frame = [table["width"], table["height"]]
    board, is_empty = table.get("board", frame), not any(table["start"].values())
    is_win = checker.is_plain and is_empty and claims["o_first"] == "always_wins"
    widths, heights = checker.boards(table["entries"]["o_first"]) if is_win else [range(0)] * 2
    is_turned = (frame[0] - frame[1]) * (board[0] - board[1]) < 0
    width, height = board[::-1] if is_turned else board
    is_reached = width in widths and height in heights and claims["x_first"] is None
    require(board == frame or is_reached, "out_of_reach")
    return [widths.start, heights.start] if widths.stop == heights.stop == ENDLESS else None


def check(table: Json) -> Json:
    """The claim of each automaton, and `holds_from`. Raises Flaw, with the place and the rule."""
    claims: dict[str, str | None] = {"x_first": None, "o_first": None}
    place = "the table"
    try:
        require("automata" not in table, "it is a plain table; check that with generator verify")
        checker = Checker(table)
        mover, waiter = table["start"]["mover"], table["start"]["waiter"]
        checker.cells(mover + waiter)
        uses = Counter(target for state in table["states"] for target in targets(state))
        uses.update(entry["target"] for entry in table["entries"].values())
        for number, state in reversed(list(enumerate(table["states"], 1))):
            place = f"state {number}"
            require(state["id"] == number, "it is out of order")
            checker.known[number] = checker.state(state)
            for target in targets(state):
                uses[target] -= 1
                if uses[target] == 0:
                    del checker.known[target]
        require(claims.keys() >= table["entries"].keys() != set(), "it holds no automaton")
        for order, entry in table["entries"].items():
            place = f"{order}, at state {entry['target']}"
            require(order == "o_first" or entry["reply"] is None, "it moves out of turn")
            own, theirs = (mover, waiter) if order == "o_first" else (waiter, mover)
            own_breaks = table["start"].get("mover_breaks", False) == (order == "o_first")
            breaker = ("own" if own_breaks else "theirs") if table.get("maker_breaker") else None
            claims[order] = checker.claim(entry, set(own), set(theirs), breaker)
        return {"claims": claims, "holds_from": holds_from(checker, table, claims)}
    except Flaw as flaw:
        raise Flaw(f"{place}: {flaw}") from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Flaw(f"{place} is not laid out as a proof table's: {error!r}") from None


def main() -> int:
    try:
        with open(sys.argv[1] if len(sys.argv) > 1 else 0, "rb") as source:
            table = json.load(source)
        found = check(table)
        width, height = table.get("board", (table["width"], table["height"]))
        about = {"width": width, "height": height, "win": table["win"], "start": table["start"]}
        print(json.dumps({**found, **about}))
    except (Flaw, OSError, ValueError, RecursionError) as error:
        print(f"not proven: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
