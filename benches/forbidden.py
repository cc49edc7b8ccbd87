"""Renju's forbidden points beside Rapfi's, on seeded positions. Build with `cargo build --release` first.

    python3 benches/forbidden.py PATH/TO/pbrain-rapfi [POSITIONS]

Run it in the folder of Rapfi's `config.toml`.
"""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

ENGINE = os.environ.get("ENGINE", str(Path(__file__).resolve().parent.parent / "target" / "release" / "engine"))
SIZE = 15

Place = tuple[int, int]


def has_five(stones: list[Place]) -> bool:
    held, ways = set(stones), [(1, 0), (0, 1), (1, 1), (1, -1)]
    return any(all((x + i * dx, y + i * dy) in held for i in range(1, 5)) for x, y in stones for dx, dy in ways)


def position(chance: random.Random) -> str:
    """Black's stones crowd a small square, and most of White's lie elsewhere. Black is to move."""
    while True:
        span = chance.randint(5, 11)
        left, top = (chance.randint(0, SIZE - span) for _ in range(2))
        square = [(left + i % span, top + i // span) for i in range(span * span)]
        black = chance.sample(square, chance.randint(4, span * span * 2 // 5))
        near = set(chance.sample(square, len(black) // 3)) - set(black)
        far = [(x, y) for x in range(SIZE) for y in range(SIZE) if not (0 <= x - left < span and 0 <= y - top < span)]
        white = sorted(near) + chance.sample(far, len(black) - len(near))
        if not has_five(black) and not has_five(white):
            return "".join(f"{b[0]},{b[1]},1\n{w[0]},{w[1]},2\n" for b, w in zip(black, white, strict=True))


def forbidden(command: list[str], boards: list[str]) -> list[set[str]]:
    requests = "".join(f"YXBOARD\n{board}DONE\nYXSHOWFORBID\n" for board in boards)
    dialogue = f"START {SIZE}\nINFO rule 4\n{requests}END\n"
    output = subprocess.run(command, input=dialogue, check=True, capture_output=True, text=True).stdout
    return [set(re.findall("....", points)) for points in re.findall(r"FORBID (\d*)\.", output)]


if __name__ == "__main__":
    seeded = random.Random(1)
    positions = [position(seeded) for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)]
    ours, theirs = forbidden([ENGINE, "gomocup"], positions), forbidden([sys.argv[1]], positions)
    differing = [(board, a ^ b) for board, a, b in zip(positions, ours, theirs, strict=True) if a != b]
    print(f"{len(positions)} positions, {sum(map(len, ours))} forbidden points; {len(differing)} positions differ")
    for board, points in differing[:5]:
        print(sorted(points), board.split())
    sys.exit(bool(differing))
