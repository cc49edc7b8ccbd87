"""Running the generator, and the games that a table's JSON describes."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GENERATOR = os.environ.get("GENERATOR", ROOT / "target/debug/generator")
THREE, FOUR = ROOT / "tables/3.bin", ROOT / "tables/4.bin"
_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


def run(*command, stdin=None):
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr or done.stdout
    return done.stdout


def dump(table, format, *flags):
    return run(GENERATOR, "dump", table, "--format", format, *flags)


def generated(name, *flags):
    run(GENERATOR, *flags, "-o", SCRATCH / name)
    return SCRATCH / name


def states(table, first):
    return json.loads(dump(table, "json"))["automata"][f"{first}_first"]["states"]


def games(states, turns=99, id=1, inputs=()):
    """Every sequence of up to `turns` moves by the opponent, with the state that it reaches."""
    yield inputs, states[id - 1]
    for cell, target in states[id - 1]["next"].items() if turns else ():
        yield from games(states, turns - 1, target, (*inputs, cell))


def bounded():
    """A 3x3 table with one open state, after 5,1,2, and gaps elsewhere."""
    (SCRATCH / "open.txt").write_text("5,1,2 open\n")
    run(GENERATOR, "import", SCRATCH / "open.txt", "-o", SCRATCH / "open.bin")
    return SCRATCH / "open.bin"
