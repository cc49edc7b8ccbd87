"""The graph, JSON, JFLAP and C exports, read by other programs."""

import contextlib
import json
import re
import unittest
from xml.etree import ElementTree

from automata.fa.dfa import DFA
from tables import FOUR, GENERATOR, ROOT, SCRATCH, THREE, bounded, dump, games, run, states

PLAYER = r"""
#include <stdio.h>
#include "table.h"
static void play(ttt_state state, int turns) {
    printf("%u %d\n", ttt_move(state), ttt_outcome(state));
    for (unsigned cell = 0; turns && cell <= TTT_WIDTH * TTT_HEIGHT + 1; cell++)
        if (ttt_step(state, cell)) { printf("%u ", cell); play(ttt_step(state, cell), turns - 1); }
}
int main(void) {
    printf("%zu\n", sizeof ttt_outputs + sizeof ttt_offsets + sizeof ttt_inputs + sizeof ttt_targets);
    play(TTT_X_FIRST, 99);
    play(TTT_O_FIRST, 99);
}
"""


class Tools(unittest.TestCase):
    def test_graphviz_lays_out_every_state_and_transition_forward(self):
        graph = json.loads(run("dot", "-Tjson", stdin=dump(THREE, "dot", "--first", "o")))
        nodes = {node["_gvid"]: node for node in graph["objects"] if "pos" in node}
        drawn = set()
        for edge in graph["edges"]:
            tail, head = nodes[edge["tail"]], nodes[edge["head"]]
            self.assertLess(float(tail["pos"].split(",")[0]), float(head["pos"].split(",")[0]))
            drawn |= {(tail["name"], cell, head["name"]) for cell in edge["label"].split(",")}
        expected = {(f"o{s['id']}", cell, f"o{to}") for s in states(THREE, "o") for cell, to in s["next"].items()}
        self.assertEqual(drawn, expected)
        self.assertEqual(len(graph["edges"]), len({(tail, head) for tail, _, head in expected}))
        self.assertIn("2 open", run("dot", "-Tsvg", stdin=dump(bounded(), "dot")))

    def test_the_documented_example_accepts_the_won_games(self):
        (SCRATCH / "3.json").write_text(dump(THREE, "json"))
        example = {}
        with contextlib.chdir(SCRATCH):
            exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/exports.md").read_text(), re.S)[1], example)
        won = {"".join(inputs) for inputs, state in games(states(THREE, "o")) if state["outcome"] == "win"}
        self.assertEqual(set(example["dfa"]), won)

    def test_automata_lib_finds_nothing_to_merge(self):
        for first in "xo":
            marked = {s["id"]: {**s["next"], f"{s['move']} {s['outcome']}": 0} for s in states(THREE, first)}
            marked[0] = {}
            symbols = {symbol for row in marked.values() for symbol in row}
            dfa = DFA(states=set(marked), input_symbols=symbols, transitions=marked, initial_state=1,
                      final_states={0}, allow_partial=True)
            self.assertEqual(len(dfa.minify().states), len(marked))

    def test_jflap_by_its_readers_rules_plays_every_game(self):
        run(GENERATOR, "--size", "4x3", "-o", SCRATCH / "43.bin")
        for table, symbols in [(THREE, "123456789"), (SCRATCH / "43.bin", "abcdefghijkl")]:
            machine = ElementTree.fromstring(dump(table, "jflap", "--first", "o")).find("automaton")
            output = {state.get("id"): state.findtext("output") for state in machine.iter("state")}
            output |= {t.findtext("to"): t.findtext("transout") for t in machine.iter("transition")}
            step = {(t.findtext("from"), t.findtext("read")): t.findtext("to") for t in machine.iter("transition")}
            self.assertEqual(len({(s.findtext("x"), s.findtext("y")) for s in machine.iter("state")}), len(output))
            for inputs, state in games(states(table, "o")):
                at = machine.find("state[initial]").get("id")
                for cell in inputs:
                    at = step[at, symbols[int(cell) - 1]]
                self.assertEqual(output[at], symbols[state["move"] - 1] if state["move"] else "")

    def compiled(self, table, source):
        (SCRATCH / "table.h").write_text(dump(table, "c"))
        (SCRATCH / "play.c").write_text(source)
        run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o", SCRATCH / "play", SCRATCH / "play.c")
        return run(SCRATCH / "play").splitlines()

    def test_the_c_header_plays_every_game(self):
        outcomes = [None, "win", "draw", "loss", "open"]
        looping = ROOT / "tests/fixtures/format-4.bin"
        for table, turns, room in [(THREE, 99, 2048), (FOUR, 3, 1 << 20), (looping, 6, 1 << 16)]:
            size, *played = self.compiled(table, PLAYER.replace("99", str(turns)))
            expected = [
                " ".join(map(str, [*inputs[-1:], state["move"] or 0, outcomes.index(state["outcome"])]))
                for first in "xo" for inputs, state in games(states(table, first), turns)
            ]
            self.assertEqual(played, expected)
            self.assertLess(int(size), room)
