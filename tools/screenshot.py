"""Plays the full screen on a pseudo-terminal and draws it as docs/images/game.svg.

    cargo build --release && pip install pyte && python3 tools/screenshot.py
"""
import fcntl
import itertools
import os
import pty
import re
import select
import struct
import termios
from pathlib import Path
from xml.sax.saxutils import escape

import pyte

ROOT = Path(__file__).resolve().parent.parent
ENGINE = os.environ.get("ENGINE", str(ROOT / "target" / "release" / "engine"))
ARGUMENTS, KEYS = ["--size", "3", "--mark", "o", "--tui"], ["1\r", "tl", "l"]
COLUMNS, ROWS, CHARACTER, LINE, MARGIN = 80, 18, 9, 18, 14
BACKGROUND, FOREGROUND = "#16181d", "#d7dae0"
# The terminal's standard colours, as pyte names them, in softer shades.
SHADES = {"000000": BACKGROUND, "cd0000": "#f47067", "00cd00": "#6bc46d", "cdcd00": "#dab95a",
          "cd00cd": "#c98be8", "00cdcd": "#56d4dd"}


def play():
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    child, terminal = pty.fork()
    if child == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        os.execve(ENGINE, [ENGINE, *ARGUMENTS], {"TERM": "xterm-256color"})
    for keys in ["", *KEYS]:
        os.write(terminal, keys.encode())
        while select.select([terminal], [], [], 1.0)[0]:
            stream.feed(os.read(terminal, 65536))
    os.write(terminal, b"\x03")
    os.waitpid(child, 0)
    return screen


def look(character):
    ink, paper = SHADES.get(character.fg, FOREGROUND), SHADES.get(character.bg, BACKGROUND)
    return (paper, ink, character.bold) if character.reverse else (ink, paper, character.bold)


def shapes(screen):
    for row in range(ROWS):
        x, y = MARGIN, MARGIN + row * LINE
        for (ink, paper, bold), run in itertools.groupby((screen.buffer[row][c] for c in range(COLUMNS)), look):
            text = "".join(character.data for character in run)
            if paper != BACKGROUND:
                yield f'<rect x="{x}" y="{y}" width="{len(text) * CHARACTER}" height="{LINE}" fill="{paper}"/>'
            # Each word has its own place and length, so any font keeps the columns.
            for word in re.finditer(r"\S+", text):
                weight = ' font-weight="bold"' if bold else ""
                yield (f'<text x="{x + word.start() * CHARACTER}" y="{y + 14}" textLength="{len(word[0]) * CHARACTER}" '
                       f'fill="{ink}"{weight}>{escape(word[0])}</text>')
            x += len(text) * CHARACTER


width, height = COLUMNS * CHARACTER + 2 * MARGIN, ROWS * LINE + 2 * MARGIN
(ROOT / "docs" / "images" / "game.svg").write_text("\n".join([
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace" '
    'font-size="15" shape-rendering="crispEdges">',
    f'<rect width="100%" height="100%" fill="{BACKGROUND}"/>', *shapes(play()), "</svg>\n"]))
