"""How each step of 20 in skill scores against the one below.

Build with `cargo build --release` first.
"""

import json
import os
import subprocess
from pathlib import Path

ENGINE = os.environ.get("ENGINE", Path(__file__).resolve().parent.parent / "target" / "release" / "engine")
GAMES = [("--size 3", 2000), ("--size 7 --win 4", 200), ("--game gomoku", 200), ("--game ultimate", 200)]


def score(game: str, games: int, skill: int) -> str:
    flags = f"{game} --x skill:{skill} --o skill:{skill - 20} --games {games} --nodes 30000 --seed 1 --json"
    printed = subprocess.run([ENGINE, "match", *flags.split()], capture_output=True, text=True, check=True).stdout
    tally = json.loads(printed.splitlines()[-1])
    return f"{(tally['x_wins'] + tally['draws'] / 2) / games:.0%} ({tally['x_wins']} to {tally['o_wins']})"


for game, games in GAMES:
    print(game, *(score(game, games, skill) for skill in range(20, 101, 20)), sep=" | ", flush=True)
