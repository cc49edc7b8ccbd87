"""How well the engine keeps its limits of time and memory. Build with `cargo build --release` first.

    python3 benches/limits.py moves [MILLISECONDS] | gomocup | solve | stream
"""
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENGINE = os.environ.get("ENGINE", str(ROOT / "target" / "release" / "engine"))
BOARDS = ["--size 5 --win 4", "--size 7 --win 5", "--size 8", "--game gomoku", "--size 30 --win 7",
          *(f"--size 100 --win {win}" for win in (3, 5, 6, 9, 30, 100)), "--game ultimate", "--game strategic"]


def start(arguments):
    return subprocess.Popen([ENGINE, *arguments.split()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(engine, line):
    """The next line of output, and the milliseconds until it came."""
    started = time.perf_counter()
    if line:
        print(line, file=engine.stdin, flush=True)
    return engine.stdout.readline(), (time.perf_counter() - started) * 1000


def peak_mib(engine):
    engine.kill()
    return os.wait4(engine.pid, 0)[2].ru_maxrss / 1024


def moves(limit="100"):
    """The slowest move of `best` against itself, over at most 20 seconds or 2,000 moves."""
    for board in BOARDS:
        engine, times = start(f"{board} --x best --o best --time {limit} --seed 1 --json"), []
        ask(engine, None)
        while sum(times) < 20_000 and len(times) < 2000 and '"move"' in (answer := ask(engine, None))[0]:
            times.append(answer[1])
        print(f"{board:22} {len(times):4} moves, slowest {max(times):6.1f} ms, {peak_mib(engine):4.0f} MiB")


def gomocup():
    """The slowest answer of two bots that play each other."""
    for size, limit in [(size, limit) for size in (4, 15, 20, 100) for limit in (0, 50)]:
        bots, line, times = [start("gomocup"), start("gomocup")], "BEGIN", []
        for bot in bots:
            ask(bot, f"START {size}\nINFO timeout_turn {limit}")
        for ply in range(min(size * size, 60)):
            move, taken = ask(bots[ply % 2], line)
            line, times = f"TURN {move.strip()}", [*times, taken]
        print(f"size {size:3}, limit {limit:2} ms: slowest {max(times):5.1f} ms, {max(map(peak_mib, bots)):3.0f} MiB")


def solve():
    for row in (ROOT / "tests" / "data" / "published.tsv").read_text().splitlines():
        if row.endswith("quick"):
            size, win, result, _ = row.split()
            answer, taken = ask(start(f"solve --size {size} --win {win} --json"), None)
            print(f"{size}, K = {win}: published {result}, {answer.strip()} in {taken:.0f} ms")


def stream():
    """No side has a line within six plies, so each of these histories is a position."""
    draw = random.Random(1)
    lines = "".join(",".join(map(str, draw.sample(range(1, 17), draw.randint(0, 6)))) + "\n" for _ in range(100_000))
    started = time.perf_counter()
    answers = start("analyze --size 4 --moves - --json").communicate(lines)[0].splitlines()
    seconds = time.perf_counter() - started
    print(f"{sum('best' in json.loads(answer) for answer in answers)} positions in {seconds:.2f} s")


{"moves": moves, "gomocup": gomocup, "solve": solve, "stream": stream}[sys.argv[1]](*sys.argv[2:])
