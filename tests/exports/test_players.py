"""The exported players in C and JavaScript, against every opponent and against the engine."""

import contextlib
import itertools
import json
import random
import subprocess
import unittest
from collections import Counter
from pathlib import Path

from builds import DRIVERS, app_with, compiled

from tables import FOUR, GENERATOR, ROOT, SCRATCH, THREE, generated, run

ENGINE, FIXTURES = Path(GENERATOR).with_name("engine"), ROOT / "tests/fixtures"
RESULTS = [None, "O", "draw", "X"]


def made(flags):
    return generated("made.bin", *flags.split())


def started(*command):
    return subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)


@contextlib.contextmanager
def both_players(table):
    """A function that tells both the same thing. They must answer alike: with a cell, the winner and the board."""
    app = app_with(table)
    with started(compiled(app, DRIVERS / "pipe.c")) as c, started("node", DRIVERS / "pipe.mjs", app / "player.js") as js:

        def tell(*numbers):
            for player in c, js:
                print(*numbers, file=player.stdin)
            in_c, in_js = c.stdout.readline(), js.stdout.readline()
            assert in_c == in_js, (numbers, in_c, in_js)
            cell, result, board = in_c.split()
            return int(cell), RESULTS[int(result)], board

        yield tell


def against_engine(tell, game, first, level, seed, skill=100):
    """The winner of a game, which the engine referees."""
    flags = f"{game} --first {first} --x {level} --o human --nodes 3000 --seed {seed} --play-out --json"
    reply, result, _ = tell(int(first == "o"), skill, seed)
    with started(ENGINE, *flags.split(), *["--vary"] * (level == "best")) as engine:
        for event in map(json.loads, engine.stdout):
            assert event["event"] != "error", (flags, event)
            if event["event"] == "end":
                assert event["result"] == result, (flags, event)
                return result
            if event["event"] == "move" and event["mark"] == "X":
                reply, result, _ = tell(event["cell"])
            if reply:
                print(reply, file=engine.stdin)
                reply = 0
    raise AssertionError(f"{flags} did not end")


class EveryOpponent(unittest.TestCase):
    def worst(self, table, firsts):
        program = compiled(app_with(table), DRIVERS / "every_opponent.cpp")
        return [run(program, int(first == "o")).strip() for first in firsts]

    def test_the_draws_are_never_lost_and_no_win_in_one_is_passed_over(self):
        for table in [THREE, FOUR, FIXTURES / "format-2.bin"]:
            self.assertEqual(self.worst(table, "xo"), ["draw 0"] * 2, table)
        for flags in ["--size 3 --prefer small", "--size 4", "--size 5x4 --win 4"]:
            self.assertEqual(self.worst(made(f"{flags} --prove"), "xo"), ["draw 0"] * 2, flags)

    def test_the_wins_are_always_won(self):
        for flags in ["--size 4x3", "--size 6x5 --win 4", "--size 6x5 --win 4 --prefer small", "--size 6x5 --win 4 --endless"]:
            self.assertEqual(self.worst(made(f"{flags} --prove"), "o"), ["win 0"], flags)

    def test_the_referee_sees_a_loss(self):
        self.assertEqual(self.worst(made("--size 4x3 --prove"), "x"), ["loss 0"])


class AgainstTheEngine(unittest.TestCase):
    def winners(self, table, game, firsts):
        with both_players(table) as tell:
            seats = list(itertools.product(firsts, ["random", "skill:50", "hard", "best"], range(3)))
            # With no guarantee to keep, both still have to agree and to follow the rules.
            for first, skill in itertools.product("xo", [0, 40, 100]):
                against_engine(tell, game, first, "easy", 7, skill)
            return {against_engine(tell, game, *seat) for seat in seats}

    def test_draws_are_held(self):
        for game, making in [
            ("--size 5 --win 4", "--prove --prefer small"),
            ("--size 7 --win 5", "--prove"),
            ("--size 7x4 --win 4", "--prove"),
            ("--size 9 --win 6", "--prove"),
            ("--size 20 --win 8", "--prove"),
            ("--size 4 --wrap", "--prove"),
            ("--game misere", ""),
        ]:
            with self.subTest(game):
                self.assertNotIn("X", self.winners(made(f"{game} {making}"), game, "xo"))

    def test_wins_are_won(self):
        (SCRATCH / "sets.txt").write_text("1 2\n1 3 4\n1 3 5\n3 6 7 8\n")
        for game, making, first in [
            ("--game gomoku", "--prove", "o"),
            ("--size 14x4 --win 4", "--prove", "o"),
            ("--size 3x3x3", "--prove", "o"),
            ("--size 3 --maker-breaker", "--prove", "o"),
            ("--size 4 --maker-breaker", "--prove", "x"),
            (f"--size 3 --sets {SCRATCH / 'sets.txt'}", "--prove", "o"),
            ("--game three-marks", "", "o"),
        ]:
            with self.subTest(game):
                self.assertEqual(self.winners(made(f"{game} {making}"), game, first), {"O"})

    def test_qubic_is_won(self):
        self.assertEqual(self.winners(ROOT / "tables/qubic.bin", "--game qubic", "o"), {"O"})

    def test_a_bounded_table_plays_on_past_its_end(self):
        with both_players(made("--size 6 --win 5 --depth 2")) as tell:
            self.assertEqual(against_engine(tell, "--size 6 --win 5", "o", "random", 1), "O")


class OnTheirOwn(unittest.TestCase):
    def at_random(self, tell, first, skill, seed, near=None):
        draw = random.Random(seed)
        _, result, board = tell(first, skill, seed)
        while not result:
            free = [place + 1 for place, mark in enumerate(board) if mark == "."]
            _, result, board = tell(draw.choice([cell for cell in free if not near or near(cell)] or free))
        return result

    def test_an_illegal_move_changes_nothing(self):
        with both_players(THREE) as tell:
            opening, _, board = tell(1, 100, 0)
            for cell in [opening, 0, 10, 65541, 4294967295]:
                self.assertEqual(tell(cell), (0, None, board))
            tell(2)
            _, result, board = tell(4)
            self.assertEqual((result, tell(board.index(".") + 1)), ("O", (0, "O", board)))

    def test_a_position_is_set_up_and_won(self):
        with both_players(made("--size 5 --win 4 --moves 13,1,12,5 --prove")) as tell:
            self.assertEqual(Counter(tell(1, 100, 0)[2]), {"O": 3, "X": 2, ".": 20})
            self.assertEqual({self.at_random(tell, 1, 100, seed) for seed in range(200)}, {"O"})

    def test_gomoku_is_won_against_marks_far_from_the_centre(self):
        with both_players(ROOT / "tables/gomoku.bin") as tell:
            for near in [lambda cell: cell <= 6, lambda cell: cell % 15 == 1, lambda cell: cell % 16 == 1]:
                self.assertEqual({self.at_random(tell, 1, 100, seed, near) for seed in range(200)}, {"O"})

    def test_more_skill_loses_less(self):
        with both_players(THREE) as tell:
            losses = [[self.at_random(tell, 0, skill, seed) for seed in range(1500)].count("X") for skill in range(0, 101, 20)]
        self.assertTrue(all(more > fewer for more, fewer in itertools.pairwise(losses[:-1])), losses)
        self.assertEqual(losses[-1], 0)
