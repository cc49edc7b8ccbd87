"""`engine solve` on one thread and on two, beside an earlier build. Build with `cargo build --release` first.

    python3 benches/provers.py PATH/TO/EARLIER/engine
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

ENGINE = str(Path(__file__).resolve().parent.parent / "target" / "release" / "engine")
# Size, K, and the rounds of the earlier build and of this one.
BOARDS = [("7x7", 5, 3, 21), ("8x4", 4, 3, 9), ("9x4", 4, 1, 3), ("8x7", 5, 0, 9)]


def solve(engine: str, size: str, win: int, threads: int) -> tuple[str, float]:
    """The result, and the seconds that the whole command took."""
    flags = f"solve --size {size} --win {win} --threads {threads} --time 3600000 --json"
    started = time.perf_counter()
    output = subprocess.run([engine, *flags.split()], check=True, capture_output=True).stdout
    return json.loads(output)["result"], time.perf_counter() - started


def main(earlier: str) -> None:
    for size, win, earlier_rounds, rounds in BOARDS:
        runs: list[list[tuple[str, float]]] = [[], [], []]
        for turn in range(rounds):
            if turn < earlier_rounds:
                runs[0].append(solve(earlier, size, win, 2))
            for threads in (1, 2):
                runs[threads].append(solve(ENGINE, size, win, threads))
        (result,) = {result for series in runs for result, _ in series}
        old, one, two = (statistics.median([seconds for _, seconds in series] or [0]) for series in runs)
        gain = f"; the earlier build {old:.2f} s, {old / two:.1f}x" if old else ""
        print(f"{size}, K = {win}, {result}: {one:.3f} s on one thread, {two:.3f} s on two, {one / two:.2f}x{gain}")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
