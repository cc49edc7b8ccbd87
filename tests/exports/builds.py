"""Building programs around an exported player, for a desktop and for an Arduino Uno."""

import functools
import shutil
import tempfile
from pathlib import Path

from tables import ROOT, SCRATCH, dump, run

APP, DRIVERS = ROOT / "examples/app", ROOT / "tests/exports/drivers"
STRICT = "-Wall -Wextra -Wshadow -pedantic -Werror -O1 -fsanitize=address,undefined -fno-sanitize-recover=all"


def app_with(table):
    """A copy of the examples, with the table's players where they look for them."""
    folder = Path(shutil.copytree(APP, tempfile.mkdtemp(dir=SCRATCH), dirs_exist_ok=True))
    (folder / "player.h").write_text(dump(table, "c"))
    (folder / "player.js").write_text(dump(table, "js"))
    (folder / "package.json").write_text('{"type": "module"}')
    shutil.copy(folder / "player.h", folder / "sketch")
    return folder


def compiled(app, source, flags=STRICT):
    language = ["c++", "-std=c++11"] if source.suffix == ".cpp" else ["cc", "-std=c99"]
    run(*language, *flags.split(), "-I", app, "-o", app / source.stem, source)
    return app / source.stem


def for_uno(app):
    """The sketch, as Arduino's own builder makes it."""
    (app / "build").mkdir(exist_ok=True)
    folders = ["-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder", "-tools", "/usr/bin"]
    # Debian's Arduino core uses a constant that its compiler's float.h lacks.
    mended = ["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"]
    run("arduino-builder", *folders, *mended, "-fqbn", "arduino:avr:uno", "-build-path", app / "build", app / "sketch/sketch.ino")
    return app / "build/sketch.ino.elf"


def flash_and_variables(program):
    code, data, zeroed = map(int, run("avr-size", program).splitlines()[1].split()[:3])
    return code + data, data + zeroed


@functools.cache
def simulator():
    run("cc", "-O2", "-o", SCRATCH / "uno", DRIVERS / "uno.c", "-lsimavr", "-lelf")
    return SCRATCH / "uno"


def on_uno(program, typed):
    """The lines that it prints, and the most bytes that its stack takes."""
    *lines, stack = run(simulator(), program, stdin=typed).splitlines()
    return [line for line in lines if not line.startswith("Loaded ")], int(stack.split()[1])
