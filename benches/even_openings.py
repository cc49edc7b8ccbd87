"""Gomoku openings that Rapfi, not our engine, holds to be even."""

import random
import re
import subprocess
from collections.abc import Iterator

SIZE = 15
# The furthest that a mark lies from the middle of its opening, and that from the board's centre.
SPREAD, DRIFT = 3, 2
# Rapfi's score is 200 for odds of about e to 1.
EVEN = 60
NODES = 30_000
# By their numbers in the protocol.
RULES = {"freestyle": 0, "standard": 1, "renju": 4}

Marks = list[tuple[int, int]]


def scattered(chance: random.Random) -> Marks:
    """Three to six marks in a small square."""
    x, y = (SIZE // 2 + chance.randint(-DRIFT, DRIFT) for _ in range(2))
    reach = range(-SPREAD, SPREAD + 1)
    return chance.sample([(x + i, y + j) for i in reach for j in reach], chance.randint(3, 6))


def is_even(rapfi: "subprocess.Popen[str]", marks: Marks) -> bool:
    assert rapfi.stdin and rapfi.stdout
    stones = "".join(f"{x},{y},{1 + (len(marks) - i) % 2}\n" for i, (x, y) in enumerate(marks))
    # It loses the first word that it is sent right after a move.
    rapfi.stdin.write(f"ABOUT\nBOARD\n{stones}DONE\n")
    rapfi.stdin.flush()
    score = None
    for line in rapfi.stdout:
        if found := re.search(r"Eval (\S+)", line):
            score = found[1]
        elif re.fullmatch(r"\d+,\d+\s*", line):
            return score is not None and "M" not in score and abs(int(score)) <= EVEN
    raise RuntimeError("Rapfi ended without a move; does it find its config.toml?")


def openings(program: str, seed: int, rule: str) -> Iterator[str]:
    """An endless series, as in h8i7g9."""
    chance, pipe = random.Random(seed), subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as rapfi:
        assert rapfi.stdin
        rapfi.stdin.write(f"START {SIZE}\nINFO rule {RULES[rule]}\n")
        rapfi.stdin.write(f"INFO timeout_turn 5000\nINFO timeout_match 0\nINFO max_node {NODES}\n")
        while True:
            marks = scattered(chance)
            if is_even(rapfi, marks):
                yield "".join(f"{chr(ord('a') + x)}{y + 1}" for x, y in marks)
