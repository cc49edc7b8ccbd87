"""`engine solve` beside Rapfi on published puzzles. Build with `cargo build --release` first.

    python3 benches/published_puzzles.py PATH/TO/pbrain-rapfi freestyle|renju PUZZLES.json...

The files are those in `puzzle/json` of lfz084/renju. Run it in the folder of Rapfi's `config.toml`.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from even_openings import RULES

ENGINE = os.environ.get("ENGINE", str(Path(__file__).resolve().parent.parent / "target" / "release" / "engine"))
MILLISECONDS = 2000


def puzzles(path: str) -> list[list[str]]:
    """The moves of each puzzle that is given as a game on 15x15."""
    listed = json.loads(Path(path).read_text(encoding="utf-8"))["puzzles"]
    games = [(re.findall(r"[A-O]\d+", p["stones"]), p["side"]) for p in listed if "stones" in p and p["size"] == 15]
    return [moves for moves, side in games if len(moves) % 2 == side - 1]


def is_proven(rule: str, moves: list[str]) -> bool:
    flags = f"solve --rule {rule} --threads 1 --time {MILLISECONDS} --json --moves"
    output = subprocess.run([ENGINE, *flags.split(), " ".join(moves)], check=True, capture_output=True).stdout
    return bool(json.loads(output)["result"] == "win")


def is_announced(rapfi: str, rule: str, moves: list[str]) -> bool:
    stones = "".join(
        f"{ord(move[0]) - ord('A')},{int(move[1:]) - 1},{1 + (len(moves) - ply) % 2}\n" for ply, move in enumerate(moves)
    )
    with subprocess.Popen([rapfi], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(f"START 15\nINFO rule {RULES[rule]}\nINFO timeout_turn {MILLISECONDS}\nINFO timeout_match 0\nBOARD\n{stones}DONE\n")
        process.stdin.flush()
        score = ""
        for line in process.stdout:
            if found := re.search(r"Eval (\S+)", line):
                score = found[1]
            elif re.fullmatch(r"\d+,\d+\s*", line):
                process.kill()
                return score.startswith("+M")
    raise RuntimeError("Rapfi ended without a move; does it find its config.toml?")


if __name__ == "__main__":
    program, rule, *paths = sys.argv[1:]
    for path in paths:
        results = [(is_proven(rule, moves), is_announced(program, rule, moves)) for moves in puzzles(path)]
        proven, announced = (sum(column) for column in zip(*results, strict=True))
        missed = [number for number, result in enumerate(results, 1) if result == (False, True)]
        print(f"{Path(path).stem}: of {len(results)}, solve proves {proven} and Rapfi announces {announced}; only Rapfi: {missed}")
