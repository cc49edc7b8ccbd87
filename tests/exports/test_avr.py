"""The C header on a simulated ATmega328P, and two headers in one program."""

import re
import subprocess
import unittest

from tables import FOUR, SCRATCH, THREE, dump, games, run, states

SKETCH = r"""
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>
#include "three.h"
static void put(char c) { while (!(UCSR0A & 1 << UDRE0)) {} UDR0 = c; }
static void play(ttt_state state) {
    put('='); put('0' + ttt_move(state)); put('0' + ttt_outcome(state)); put('\n');
    for (unsigned cell = 1; cell <= 9; cell++) if (ttt_step(state, cell)) play(ttt_step(state, cell));
}
int main() { UCSR0B = 1 << TXEN0; play(TTT_O_FIRST); put('\n'); cli(); sleep_mode(); }
"""
ARDUINO = "-Os -std=gnu++11 -flto -fno-exceptions -fdata-sections -mmcu=atmega328p -Wall -Werror"
BOTH = """
#include "three.h"
#include "three.h"
#include "four.h"
int main(void) { return TTT_WIDTH != 3 || BIG_WIDTH != 4 || !big_move(BIG_O_FIRST); }
"""


class Headers(unittest.TestCase):
    def setUp(self) -> None:
        (SCRATCH / "three.h").write_text(dump(THREE, "c"))

    def test_an_arduino_plays_every_game_from_flash(self) -> None:
        outcomes = [None, "win", "draw", "loss"]
        expected = [f"{s['move'] or 0}{outcomes.index(s['outcome'])}" for _, s in games(states(THREE, "o"))]
        source, program = SCRATCH / "sketch.cpp", SCRATCH / "sketch.elf"
        source.write_text(SKETCH)
        for flags in [[], ["-DTTT_ROM=PROGMEM"]]:
            run("avr-g++", *ARDUINO.split(), *flags, "-o", program, source)
            simulator = ["simavr", "-m", "atmega328p", "-f", "16000000", str(program)]
            done = subprocess.run(simulator, capture_output=True, text=True, timeout=120, check=True)
            self.assertEqual(re.findall(r"=(\d\d)", done.stdout + done.stderr), expected)

    def test_two_tables_in_one_program_need_a_prefix(self) -> None:
        (SCRATCH / "both.c").write_text(BOTH)
        build = ["cc", "-o", SCRATCH / "both", SCRATCH / "both.c"]
        (SCRATCH / "four.h").write_text(dump(FOUR, "c"))
        self.assertRaisesRegex(AssertionError, "--prefix", run, *build)
        (SCRATCH / "four.h").write_text(dump(FOUR, "c", "--prefix", "big"))
        run(*build)
        run(SCRATCH / "both")
