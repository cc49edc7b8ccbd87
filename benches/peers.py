"""The engine beside other people's programs. Build with `cargo build --release` first.

    python3 benches/peers.py rapfi PATH/TO/pbrain-rapfi --games 200 [--rule renju] [--handicap 4]
    python3 benches/peers.py alpha-beta | gomoku | simulations | ultimate    (pip install open_spiel)
"""
import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from even_openings import RULES, openings

HERE = Path(__file__).resolve().parent
ENGINE = os.environ.get("ENGINE", str(HERE.parent / "target" / "release" / "engine"))


def engine(*arguments):
    """The last line of the engine's JSON, and the seconds that the whole command took."""
    started = time.perf_counter()
    output = subprocess.run([ENGINE, *map(str, arguments), "--json"], check=True, stdout=subprocess.PIPE).stdout
    return json.loads(output.splitlines()[-1]), time.perf_counter() - started


def match(options, game, opponent, milliseconds, *extra):
    totals, _ = engine("match", "--game", game, "--x", "best", "--o", "exec:" + shlex.join(opponent),
                       "--games", options.games, "--time", milliseconds, "--seed", options.seed, *extra)
    score = (totals["x_wins"] + totals["draws"] / 2) / totals["games"]
    print(f"{score:.1%} at {milliseconds} ms a move: {totals}")


def rapfi(options):
    program = options.program or "pbrain-rapfi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "openings.txt")
        path.write_text("\n".join(islice(openings(program, options.seed, options.rule), (options.games + 1) // 2)))
        theirs = options.time or 200
        # The match tells both sides our time, so Rapfi's is put right on the way.
        relay = f"sed -u 's/timeout_turn [0-9]*/timeout_turn {theirs}/' | {shlex.quote(program)}"
        match(options, "gomoku", ["sh", "-c", relay], theirs // options.handicap, "--rule", options.rule,
              "--rows-from", "top", "--openings", path, "--threads", options.parallel)


def against_open_spiel(options):
    milliseconds = options.time or 100
    bot = [sys.executable, str(HERE / "open_spiel_bot.py"), options.benchmark, str(milliseconds)]
    match(options, options.benchmark, bot, milliseconds)


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def alpha_beta(_):
    import pyspiel
    from open_spiel.python.algorithms import minimax

    game = pyspiel.load_game("mnk", {"m": 4, "n": 4, "k": 3})
    (value, _), theirs = timed(lambda: minimax.alpha_beta_search(game))
    runs = [engine("solve", "--size", 4, "--win", 3, "--threads", 1) for _ in range(9)]
    assert value == 1 and runs[0][0]["result"] == "win"
    ours = statistics.median(seconds for _, seconds in runs)
    print(f"OpenSpiel {theirs:.2f} s, engine {ours * 1000:.1f} ms (the whole command): {theirs / ours:.0f}x")


def simulations(_):
    import pyspiel
    from open_spiel_bot import mcts

    game, pairs = pyspiel.load_game("ultimate_tic_tac_toe"), []
    for _ in range(5):
        root, theirs = timed(lambda: mcts(game, 50_000).mcts_search(game.new_initial_state()))
        answer, ours = engine("solve", "--game", "ultimate", "--time", 1000, "--threads", 1)
        pairs.append((root.explore_count / theirs, answer["nodes"] / ours))
    theirs, ours = map(statistics.median, zip(*pairs))
    print(f"simulations a second: OpenSpiel {theirs:.0f}, engine {ours:.0f}: {ours / theirs:.1f}x")


BENCHMARKS = {"rapfi": rapfi, "alpha-beta": alpha_beta, "simulations": simulations,
              "gomoku": against_open_spiel, "ultimate": against_open_spiel}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("benchmark", choices=BENCHMARKS)
parser.add_argument("program", nargs="?")
parser.add_argument("--games", type=int, default=100)
parser.add_argument("--time", type=int, help="milliseconds a move")
parser.add_argument("--parallel", type=int, default=1, help="games at a time against Rapfi")
parser.add_argument("--rule", choices=RULES, default="freestyle")
parser.add_argument("--handicap", type=int, default=1, help="Rapfi has so many times our time")
parser.add_argument("--seed", type=int, default=1)
arguments = parser.parse_args()
BENCHMARKS[arguments.benchmark](arguments)
