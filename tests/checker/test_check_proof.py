"""The Python checker agrees with the generator, and accepts no mutant that can be beaten."""

import copy
import functools
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import unittest

sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "tools"))
from check_proof import SYMMETRIES, Checker, Flaw, check

ROOT = pathlib.Path(__file__).parents[2]
PROGRAMS = pathlib.Path(os.environ["PROGRAMS"])


def run(program, *arguments):
    command = [PROGRAMS / program, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read(path):
    """A table as JSON, and what the generator finds in it."""
    report = json.loads(run("generator", "verify", path, "--json"))
    found = {key: report[key] for key in ("claims", "holds_from")}
    return json.loads(run("generator", "dump", path, "--format", "json")), found


def proof(size, win, moves=None, flags=()):
    with tempfile.TemporaryDirectory() as folder:
        path, board = pathlib.Path(folder, "t.bin"), ["--size", size, "--win", win]
        if moves is None:
            run("generator", *board, "--prove", *flags, "-o", path)
        else:
            run("engine", "solve", *board, "--moves", moves, "--proof", path)
        return read(path)


def proof_of_sets(rng, *flags):
    """For random sets on 3x3, which are closed under a half turn so that symmetries are used."""
    sets = [rng.sample(range(1, 10), rng.randint(2, 4)) for _ in range(rng.randint(2, 4))]
    sets += [[10 - cell for cell in each] for each in sets]
    with tempfile.TemporaryDirectory() as folder:
        listed, path = pathlib.Path(folder, "sets.json"), pathlib.Path(folder, "t.bin")
        listed.write_text(json.dumps(sets))
        run("generator", "--size", 3, "--sets", listed, "--prove", *flags, "-o", path)
        return read(path)


def worst_result(table, order):
    """1, 0 or -1 for the computer, against every opponent and for every choice left open to it."""
    board = Checker(table)
    cells = frozenset(board.through)
    is_breaker = table["start"].get("mover_breaks", False) == (order == "o_first")
    breaker = table.get("maker_breaker") and ("own" if is_breaker else "theirs")

    def turned(view, symmetry):
        return tuple(view[board.image(cell, symmetry) - 1] for cell in sorted(cells))

    def step(number, view, cell, own, theirs):
        """The reply, and the state and view that come next. A pairing stays as a prefix."""
        (number, *inner), state = number, table["states"][number[0] - 1]
        read = view[0].index(cell) + 1
        if state["kind"] == "choice":
            cases = [case for case in state["cases"] if read in case["inputs"]]
            answer = (cases or [state["any_other_cell"]])[0]
            reply = answer["reply"] and view[0][answer["reply"] - 1]
            return reply, (answer["target"],), (turned(view[0], answer["symmetry"]),)
        if state["kind"] == "potential":
            sets = [{view[0][cell - 1] for cell in each} for each in state["sets"]]
            live = [each - theirs for each in sets if not each & own]
            weights = {c: sum(2.0 ** -len(e) for e in live if c in e) for e in live for c in e}
            return max(weights, key=weights.get, default=None), (number,), view
        for pair in state.get("pairs", []):
            if read in pair:
                return view[0][sum(pair) - read - 1], (number, *inner), view
        if state.get("any_other_cell") is None:
            return None, (number,), view
        rest = tuple(inner) or (state["any_other_cell"],)
        reply, rest, views = step(rest, view[1:] or view, cell, own, theirs)
        return reply, (number, *rest), (view[0], *views)

    def result(own, theirs):
        if breaker != "theirs" and any(line <= theirs for line in board.lines):
            return -1
        if breaker != "own" and any(line <= own for line in board.lines):
            return 1
        return {"own": 1, "theirs": -1}.get(breaker, 0) if own | theirs == cells else None

    @functools.cache
    def play(reply, number, view, own, theirs):
        if (ended := result(own, theirs)) is not None:
            return ended
        if reply in theirs:
            return -1
        moves = [reply] if reply and reply not in own else cells - own - theirs
        return min(wait(number, view, own | {move}, theirs) for move in moves)

    @functools.cache
    def wait(number, view, own, theirs):
        if (ended := result(own, theirs)) is not None:
            return ended
        return min(
            play(*step(number, view, cell, own, theirs | {cell}), own, theirs | {cell})
            for cell in cells - own - theirs
        )

    entry = table["entries"][order]
    mover, waiter = (frozenset(table["start"][side]) for side in ("mover", "waiter"))
    at = (entry["target"],), (turned(sorted(cells), entry["symmetry"]),)
    return play(entry["reply"], *at, mover, waiter) if order == "o_first" else wait(*at, waiter, mover)


def mutate(table, rng):
    """Changes or drops one value, anywhere in the strategy."""
    slots = []

    def gather(holder):
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            if key not in ("id", "kind"):
                slots.append((holder, key))
                if isinstance(holder[key], (dict, list)):
                    gather(holder[key])

    for part in ("states", "entries", "start"):
        gather(table[part])
    holder, key = rng.choice(slots)
    if key == "symmetry":
        holder[key] = rng.choice([*table.get("symmetries", SYMMETRIES), SYMMETRIES[0]])
    elif key == "target":
        holder[key] = rng.randint(1, len(table["states"]) or 1)
    elif key == "mover_breaks":
        holder[key] = not holder[key]
    elif isinstance(holder, list) and rng.random() < 0.4:
        del holder[key]
    elif isinstance(holder[key], list):
        holder[key].append(rng.randint(1, table["width"] * table["height"]))
    else:
        holder[key] = rng.choice([None, *range(1, table["width"] * table["height"] + 1)])


class PythonChecker(unittest.TestCase):
    def test_it_agrees_with_the_generator_on_every_kind_of_state(self):
        kinds = set()
        boards = [(3, 3), (5, 4), ("6x5", 4), (7, 5), ("30x3", 4), (8, 8), (20, 8), (40, 4)]
        for board in [*boards, (6, 4, "1,15,2"), (5, 4, "13,7,8")]:
            table, claims = proof(*board)
            self.assertEqual(check(table), claims, board)
            kinds |= {state["kind"] for state in table["states"]}
        self.assertEqual(kinds, {"won", "choice", "pairing", "regions", "potential"})

    def test_it_agrees_on_the_boards_that_a_win_reaches(self):
        endless = [proof("4x3", 3, flags=["--endless"]), read(ROOT / "tests/fixtures/format-3.bin")]
        for table, found in [*endless, read(ROOT / "tables/11x4.bin"), proof(40, 3)]:
            self.assertEqual(check(table), found)
        self.assertEqual([found["holds_from"] for _, found in endless], [[4, 3], [6, 5]])
        table = endless[1][0]
        self.assertEqual(check({**table, "board": [5, 100]}), endless[1][1])
        self.assertRaisesRegex(Flaw, "out_of_reach", check, {**table, "board": [5, 5]})

    def test_a_distant_state_bears_two_marks_that_are_far_enough(self):
        table, found = read(ROOT / "tests/fixtures/format-3-distant.bin")
        self.assertEqual(check(table), found)
        middle, entry = table["width"] * (table["height"] // 2), table["entries"]["o_first"]
        for marks, rule in [([1, 2, 20], "mark_limit"), ([middle + 4, middle + 5], "line_limit")]:
            start = {**table["start"], "waiter": marks}
            self.assertRaisesRegex(Flaw, rule, check, {**table, "start": start})
        entry["target"] = table["states"][entry["target"] - 1]["any_other_cell"]
        self.assertRaisesRegex(Flaw, "line_limit", check, table)

    def test_it_agrees_on_other_boards(self):
        others = [proof("3x3x3", 3), proof(4, 4, flags=["--wrap"]), proof("5x4", 3, flags=["--wrap"])]
        others += [proof(size, size, flags=["--maker-breaker"]) for size in (3, 4)]
        for table, found in [*others, read(ROOT / "tests/fixtures/format-5.bin")]:
            self.assertEqual(check(table), found)

    def test_it_accepts_the_win_of_qubic_but_no_false_symmetry(self):
        table, found = read(ROOT / "tables/qubic.bin")
        self.assertEqual((check(table), found["claims"]["o_first"]), (found, "always_wins"))
        for images in table["symmetries"].values():
            images[0], images[1] = images[1], images[0]
        self.assertRaisesRegex(Flaw, "does not keep the lines", check, table)

    def count_mutants(self, table, count, rng):
        """Those that are accepted, each of which keeps its claims, and those that are refused."""
        accepted = 0
        for _ in range(count):
            mutant = copy.deepcopy(table)
            for _ in range(rng.randint(1, 2)):
                mutate(mutant, rng)
            try:
                claims = check(mutant)["claims"]
            except Flaw:
                continue
            accepted += 1
            for order in mutant["entries"]:
                least = 1 if claims[order] == "always_wins" else 0
                self.assertGreaterEqual(worst_result(mutant, order), least, mutant)
        return accepted, count - accepted

    def test_whatever_it_accepts_survives_every_opponent(self):
        rng = random.Random(1)
        for board in [(3, 3), ("4x3", 3), (3, 3, "1,2"), (4, 4, "1,6,7,11,10,4,16"), (5, 4, "13,7,8,18,12,14,9,17,19,1,3,5,21,25")]:
            accepted, refused = self.count_mutants(proof(*board)[0], 400, rng)
            self.assertTrue(accepted > 3 and refused > 100, (board, accepted, refused))

    def test_the_same_holds_on_random_sets(self):
        rng, counts = random.Random(2), []
        for flags in [[], ["--maker-breaker"]] * 15:
            table, found = proof_of_sets(rng, *flags)
            self.assertEqual(check(table), found)
            counts.append(self.count_mutants(table, 60, rng))
        self.assertGreater(min(map(sum, zip(*counts))), 100)

    def test_the_opponents_do_beat_a_bad_table(self):
        table, _ = proof(3, 3)
        table["states"][0]["any_other_cell"]["reply"] = None
        self.assertEqual(worst_result(table, "x_first"), -1)
        self.assertRaisesRegex(Flaw, "state 1", check, table)
