"""Functions and programs get the verdicts that their real games would earn."""

import collections
import os
import subprocess
import sys
import unittest.mock

from classroom import GENERATOR, GOMOCUP, MINIMAX, PYTHON, Classroom, function

ONCE = """
*rows, mark = sys.stdin.read().split()
cell = best("".join(rows), mark)
print("thinking")
"""

CODINGAME = """
cells = ["."] * 9
while True:
    row, column = map(int, input().split())
    offered = [input() for _ in range(int(input()))]
    if row >= 0:
        cells[3 * row + column] = "X"
    cell = best(cells, "O")
    cells[cell] = "O"
    print(*divmod(cell, 3), flush=True)
"""


class Functions(Classroom):
    def test_a_failure_names_its_likely_cause(self):
        self.write({
            "class/asks.py": function(before="input()"),
            "class/named.py": "def choose(board, mark): pass",
            "class/silent.py": function(move="None"),
        })
        messages = {name: grade["message"] for name, grade in self.call("class").items()}
        self.assertIn("__main__", messages["asks.py"])
        self.assertIn("the file has choose", messages["named.py"])
        self.assertIn("it answered 'None'", messages["silent.py"])

    def test_the_rules_of_the_game_decide(self):
        self.write({"ann.py": function()})
        self.assert_verdicts(self.call("ann.py", "--game", "misere"), {"ann.py": "loses"})
        oldest = "assert len(by_age) < 6 or board[by_age[0][0]][by_age[0][1]] != board[by_age[5][0]][by_age[5][1]]"
        self.write({"bob.py": f"def play(board, by_age):\n    {oldest}\n    return sum(board, []).index(None)\n"})
        grades = self.grade("bob.py", "--call", "play(board, by_age)", "--marks", "3")
        self.assert_verdicts(grades, {"bob.py": "loses"})

    def test_a_teachers_slip_is_no_grade(self):
        self.write({"ann.py": function()})
        for slip, remedy in [(["play(board"], "--call"), (["1", "--csv", "out.csv"], "> out.csv")]:
            command = [GENERATOR, "grade", "ann.py", "--call", *slip]
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(remedy, done.stderr)

    def test_the_temporary_folder_may_lie_among_its_files(self):
        self.write({"ann.py": function(), "tmp/kept": ""})
        with unittest.mock.patch.dict(os.environ, TMPDIR=str(self.folder / "tmp")):
            self.assert_verdicts(self.call("ann.py"), {"ann.py": "perfect"})

    def test_each_way_to_name_a_cell_is_read(self):
        moves = {
            "pair.py": "divmod(best(flat(board), mark), 3)",
            "list.py": "list(divmod(best(flat(board), mark), 3))",
            "zero.py": "best(flat(board), mark)",
            "one.py": "best(flat(board), mark) + 1",
            "noisy.py": "(best(flat(board), mark), print('1 1'), board.clear())[0]",
        }
        self.write({f"class/{name}": function(move=move) for name, move in moves.items()})
        grades = self.call("class")
        self.assert_verdicts(grades, dict.fromkeys(moves, "perfect"))
        self.assertEqual({(grade["score"], grade["sampled"]) for grade in grades.values()}, {(1, False)})

    def test_the_side_that_moved_first_is_x(self):
        mark = "'X' if flat(board).count('.') % 2 else 'O'"
        self.write({"a.py": function(move=f"best(flat(board), mark) if mark == ({mark}) else None")})
        self.assert_verdicts(self.call("a.py"), {"a.py": "perfect"})

    def test_a_board_is_asked_about_once_but_for_a_short_test(self):
        log = self.folder / "log"
        move = f"(print(flat(board), file=open({str(log)!r}, 'a')), best(flat(board), mark))[1]"
        self.write({"class/a.py": function(move=move)})
        grade = self.call("class", "--unconfined")["a.py"]
        asked = collections.Counter(log.read_text().split())
        self.assertEqual(len(asked), grade["positions"])
        self.assertLess(asked.total() - len(asked), 50)

    def test_failures_name_their_cause_and_the_flag(self):
        self.write(
            {
                "c/raises.py": function(move="1 / (flat(board).count('.') != 7) and best(flat(board), mark)"),
                "c/broken.py": "def play(:",
                "c/slow.py": function("import time", "time.sleep(60)"),
                "c/chance.py": function("import random", "random.choice([c for c in range(9) if flat(board)[c] == '.'])"),
            }
        )
        grades = self.call("c", "--time", "100", "--report", "pages")
        expected = {"broken.py": "unreadable", "chance.py": "loses", "raises.py": "incomplete", "slow.py": "unreadable"}
        self.assert_verdicts(grades, expected)
        self.assertTrue(grades["chance.py"]["sampled"])
        self.assertIsNone(grades["broken.py"]["score"])
        self.assertIn("SyntaxError", grades["broken.py"]["message"])
        self.assertIn("--time", grades["slow.py"]["message"])
        page = (self.folder / "pages/raises.py.html").read_text()
        self.assertRegex(page, r"(?s)<pre>.*raises.py.*line \d+.*ZeroDivisionError")
        self.assertIn("--call", self.grade("c/slow.py")["slow.py"]["message"])
        self.assertIn("--call", self.grade(f"{PYTHON} c/s*.py")["slow.py"]["message"])

    def test_a_large_board_is_sampled(self):
        self.write({"a.py": function(move="flat(board).index('.')")})
        grade = self.call("a.py", "--size", "5", "--win", "4")["a.py"]
        self.assertEqual((grade["verdict"], grade["sampled"]), ("loses", True))
        self.assertGreater(grade["draws_thrown"], 0)


class Programs(Classroom):
    def test_a_program_that_is_started_for_each_board(self):
        answers = {"pair.py": "print(cell // 3, cell % 3)", "name.py": "print('abc'[cell % 3] + str(cell // 3 + 1))"}
        self.write({f"c/{name}": MINIMAX + ONCE + answer for name, answer in answers.items()})
        grades = self.grade(f"{PYTHON} c/*.py", "--protocol", "once", "--first", "o")
        self.assert_verdicts(grades, dict.fromkeys(answers, "perfect"))
        self.assertIn("--protocol", self.grade(f"{PYTHON} c/p*.py", "--time", "1")["pair.py"]["message"])

    def test_codingames_format(self):
        lowest = CODINGAME.replace('best(cells, "O")', 'cells.index(".")')
        self.write({"c/good.py": MINIMAX + CODINGAME, "c/lowest.py": lowest})
        grades = self.grade(f"{PYTHON} c/*.py", "--protocol", "codingame", "--first", "o")
        self.assert_verdicts(grades, {"good.py": "perfect", "lowest.py": "loses"})

    def test_only_a_bot_that_follows_real_games_is_perfect(self):
        changes = {
            "swaps.py": ("x, y = map", "y, x = map"),
            "forgets.py": ('cells[cell] = "O"', "pass"),
            "twice.py": ("# ANSWERED", 'print(f"{cell % 3},{cell // 3}", flush=True)'),
            "no_board.py": ('"?OX"', '"?.."'),
        }
        self.write({f"c/{name}": MINIMAX + GOMOCUP.replace(*change) for name, change in changes.items()})
        self.write({"c/good.py": MINIMAX + GOMOCUP})
        grades = self.grade(f"{PYTHON} c/*.py")
        self.assertEqual([name for name, grade in grades.items() if grade["verdict"] == "perfect"], ["good.py"])
        self.assertEqual([name for name, grade in grades.items() if grade["sampled"]], [])
        self.assertIn("twice", grades["twice.py"]["message"])
        self.assertIn("TURN", grades["swaps.py"]["message"])
        engine = os.path.join(os.path.dirname(GENERATOR), "engine")
        match = [engine, "match", "--x", "hard", "--o", f"exec:{sys.executable} c/good.py", "--games", "20", "--json"]
        played = subprocess.run(match, cwd=self.folder, capture_output=True, text=True, check=True)
        self.assertIn('"x_wins":0,', played.stdout.splitlines()[-1])
