"""What the exported players take: on a simulated Arduino Uno, and for gomoku on this machine.

Build with `cargo build --release` first; `.ci/exports` installs the other programs.
"""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
os.environ.setdefault("GENERATOR", str(ROOT / "target" / "release" / "generator"))
sys.path.insert(0, str(ROOT / "tests" / "exports"))

from builds import app_with, compiled, flash_and_variables, for_uno, on_uno

from tables import generated, run

HERE = ROOT / "benches" / "players"


def on_an_uno(size: str, win: int, *flags: str) -> None:
    app = app_with(generated("table.bin", "--size", size, "--win", win, "--prove", "--threads", 1, *flags))
    sketch = for_uno(app)
    flash, variables = flash_and_variables(sketch)
    _, stack = on_uno(sketch, "".join(f"{1 + turn * turn * turn // 7 % 49}\n" for turn in range(500)))
    shutil.copy(HERE / "timed.ino", app / "sketch" / "sketch.ino")
    (cycles, _), _ = on_uno(for_uno(app), "")
    print(size, win, *flags, f"flash {flash}, RAM {variables + stack}, cycles {cycles}", flush=True)


for board in [("4", 4), ("5", 4), ("6x5", 4), ("7", 5)]:
    on_an_uno(*board)
for board in [("5", 4), ("7", 5)]:
    on_an_uno(*board, "--prefer", "small")

gomoku = app_with(ROOT / "tables" / "gomoku.bin")
print("gomoku in C:", run(compiled(gomoku, HERE / "timed.c", "-O2")), end="")
print("gomoku in JavaScript:", run("node", HERE / "timed.mjs", gomoku / "player.js"), end="")
print({name: (gomoku / name).stat().st_size for name in ["player.h", "player.js"]})
