"""The web page in Chromium. Set SCREENSHOTS to a folder to keep pictures of it."""

import os
import re
import shutil
import unittest

from playwright.sync_api import expect, sync_playwright
from tables import FOUR, GENERATOR, ROOT, SCRATCH, THREE, bounded, dump, games, generated, run, states

# Plays so many random games, and gives their results.
PLAY_OUT = """([first, games]) => {
    const free = () => document.querySelectorAll('#board .grid [aria-disabled=false]');
    let seed = 1;
    return Array.from({ length: games }, () => {
        document.querySelector(`#first-${first}`).click();
        for (let cells = free(); cells.length; cells = free()) cells[(seed = seed * 75 % 65537) % cells.length].click();
        return document.querySelector('#result').textContent.split(/[.:!]/)[0];
    });
}"""


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        cls.addClassCleanup(cls.browser.close)

    def open(self, table, width=1280, theme="light"):
        file = SCRATCH / "page.html"
        file.write_text(dump(table, "html"))
        page = self.browser.new_page(viewport={"width": width, "height": 800}, color_scheme=theme)
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or problems.append(request.url))
        self.addCleanup(lambda: self.assertEqual(problems, []))
        self.addCleanup(page.close)
        page.goto(file.as_uri())
        return page

    def play(self, page, *cells):
        for cell in cells:
            page.locator("#board .grid button").nth(cell - 1).click(force=True)

    def keep_picture(self, page, name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}.png", full_page=True, animations="disabled")

    def test_every_game_with_o_first_follows_the_table(self):
        expected = list(games(states(THREE, "o")))
        statuses = self.open(THREE).evaluate(
            """games => games.map(game => {
                document.querySelector('#first-O').click();
                game.forEach(cell => document.querySelectorAll('#board .grid button')[cell - 1].click());
                return document.querySelector('[role=status]').textContent;
            })""",
            [list(inputs) for inputs, _ in expected],
        )
        for status, (_, state) in zip(statuses, expected, strict=True):
            self.assertIn(f"State ({state['id']:03})." + (f" O plays {state['move']}." if state["move"] else ""), status)
            self.assertIn({None: "Your move", "win": "O wins", "draw": "A draw"}[state["outcome"]], status)

    def test_every_history_is_found(self):
        expected = {}
        for first in "xo":
            automaton = states(THREE, first)
            for inputs, _ in games(automaton):
                state = automaton[0]
                moves = [state["move"]]
                for cell in inputs:
                    state = automaton[state["next"][cell] - 1]
                    moves += [cell, state["move"]]
                if history := ",".join(str(move) for move in moves if move):
                    expected[history] = f"({state['id']:03}){history} "
        lists = self.open(THREE).evaluate(
            """queries => queries.map(query => {
                Object.assign(document.querySelector('#search'), { value: query }).dispatchEvent(new Event('input'));
                return document.querySelector('#states').textContent;
            })""",
            list(expected),
        )
        for row, listed in zip(expected.values(), lists, strict=True):
            self.assertIn(row, listed)

    def test_a_search_is_read_as_people_type_it(self):
        page = self.open(THREE)
        for query in ["5,9", " 5 9 1, ", "５，９", "b2 C3", "[5, 9]", "(009)5,9,1", "(009)", "State 9", "q9", "9"]:
            page.get_by_role("searchbox").fill(query)
            expect(page.locator("#states")).to_contain_text("(009)5,9,1 O first")
        for query, remark in [("1,2,2", "O plays 5 as move 2, not 2"), ("(999)", "no state (999)"), ("<b>", "Type a state")]:
            page.get_by_role("searchbox").fill(query)
            expect(page.locator("#found")).to_contain_text(remark)

    def test_keyboard_double_click_undo_and_reload(self):
        page = self.open(THREE)
        status, undo = page.get_by_role("status"), page.get_by_role("button", name="Undo")
        expect(undo).to_be_disabled()
        for key in ["Tab", "ArrowRight", "ArrowDown", "Enter", "Enter"]:
            page.keyboard.press(key)
        expect(status).to_contain_text("You played 5. State (006). O plays 1.")
        expect(status).to_contain_text("taken")
        page.reload()
        expect(page.get_by_role("button", name="Cell 1, row 1, column 1: O")).to_be_visible()
        undo.click()
        expect(status).to_have_text("State (001). Your move.")
        page.get_by_role("button", name="Cell 5,").dblclick()
        expect(status).to_have_text("You played 5. State (006). O plays 1. Your move.")
        page.get_by_role("button", name="Play 9, which leads to").locator(".state").click(force=True)
        expect(status).to_contain_text("You played 9.")

    def test_looking_at_another_state_keeps_the_game(self):
        page = self.open(THREE)
        self.play(page, 5, 9, 7)
        mine = page.get_by_role("status").text_content()
        current = page.locator("#states [aria-current=true]")
        expect(current).to_contain_text(")5,1,9,3,7,2")
        expect(page.locator("#board .line")).to_have_count(3)
        current.click()
        expect(page.get_by_role("status")).to_have_text(mine)
        page.get_by_role("button", name="(017)1,5,9,2").click()
        page.locator("#map circle").nth(2).click()
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("State (003).")
        page.get_by_role("button", name="Back to my game").click()
        expect(page.get_by_role("status")).to_have_text(mine)

    def test_a_loss_is_named_by_its_winner(self):
        page = self.open(generated("4x3.bin", "--size", "4x3"))
        self.play(page, 2, 3, 6, 9)
        expect(page.locator("#result.win")).to_contain_text("You win! Undo")
        expect(page.locator("#near")).to_contain_text("X wins")
        expect(page.locator("#legend")).to_contain_text("X wins")
        self.keep_picture(page, "loss")

    def test_gaps_and_open_states_are_named(self):
        page = self.open(bounded())
        expect(page.locator("#first-X")).to_be_disabled()
        expect(page.locator("#about-bound")).to_be_visible()
        self.play(page, 9)
        expect(page.get_by_role("status")).to_contain_text("gap")
        self.play(page, 1)
        expect(page.get_by_role("status")).to_contain_text("first moves only")

    def test_proof_tables_keep_their_claims(self):
        page = self.open(generated("3.bin", "--size", "3", "--prove"))
        for first in "XO":
            self.assertEqual(set(page.evaluate(PLAY_OUT, [first, 30])), {"O wins", "A draw"})
        self.play(page, 1)
        self.keep_picture(page, "proof")
        page = self.open(generated("won.bin", "--size", "4", "--win", "3", "--prove"))
        self.assertEqual(set(page.evaluate(PLAY_OUT, ["O", 30])), {"O wins"})

    def test_every_kind_of_proof_state_holds_its_draw(self):
        fixtures = sorted((ROOT / "tests/fixtures").glob("format-2-*.bin"))
        self.assertTrue(fixtures)
        for table in fixtures:
            page = self.open(table)
            first = "X" if page.locator("#first-X").is_enabled() else "O"
            self.assertLessEqual(set(page.evaluate(PLAY_OUT, [first, 1])), {"O wins", "A draw"}, table)

    def test_it_fits_each_screen_and_theme(self):
        wide = generated("15.bin", "--game", "gomoku", "--depth", "2", "--nodes", "10")
        for name, table, width, theme in [("light", THREE, 1280, "light"), ("dark", THREE, 1280, "dark"),
                                          ("phone", THREE, 340, "light"), ("4x4", FOUR, 1280, "light"),
                                          ("15x15", wide, 1280, "light")]:
            page = self.open(table, width, theme)
            self.play(page, *{THREE: [1], FOUR: [16, 4, 9], wide: []}[table])
            self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), width)
            self.assertTrue(page.locator(".viewport").evaluate("frame => frame.scrollWidth <= frame.clientWidth"))
            red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
            self.assertEqual(red < 128, theme == "dark")
            if table == THREE:
                self.assertGreater(page.locator("#map svg").bounding_box()["height"], 300)
            expect(page.locator("#near .current")).to_have_count(1)
            expect(page.locator("#states [aria-current=true]")).to_have_count(1)
            self.keep_picture(page, name)

    def test_other_games_keep_their_claims(self):
        for name, flags, results in [("misere", ["--game", "misere"], {"O wins", "A draw"}),
                                     ("marks", ["--game", "three-marks"], {"O wins"}),
                                     ("torus", ["--game", "torus"], {"O wins"}),
                                     ("maker", ["--game", "maker-breaker", "--prove"], {"O wins"}),
                                     ("cube", ["--size", "3x3x3", "--prove"], {"O wins"})]:
            page = self.open(generated(f"{name}.bin", *flags))
            self.assertLessEqual(set(page.evaluate(PLAY_OUT, ["O", 30])), results, name)
            self.keep_picture(page, name)
        page = self.open(generated("breaker.bin", "--size", "4", "--maker-breaker", "--prove"))
        self.assertEqual(set(page.evaluate(PLAY_OUT, ["X", 30])), {"O wins"})

    def test_a_proof_states_its_claim_and_owns_up_to_a_win_that_it_passes_over(self):
        page = self.open(generated("3.bin", "--size", "3", "--prove"))
        expect(page.locator("#claim")).to_contain_text("Whoever moves first, the computer never loses")
        self.play(page, 1, 2, 8)
        expect(page.get_by_role("status")).to_contain_text("It passes over a win at 7")
        page = self.open(generated("won.bin", "--size", "6x5", "--win", "4", "--prove"))
        expect(page.locator("#claim")).to_contain_text("always wins, within 11 plies")
        expect(page.locator("#legend")).to_contain_text("O wins")
        expect(page.locator("#legend")).not_to_contain_text("draw")

    def test_the_board_shows_why_a_proof_holds(self):
        page = self.open(generated("5.bin", "--size", "5", "--win", "4", "--prove"))
        self.play(page, 5)
        expect(page.locator("#rule")).to_contain_text(re.compile("Its pattern lies (turned|mirrored)"))
        expect(page.locator("#legend")).to_contain_text("a cell that matters")
        expect(page.locator("#near")).to_contain_text("any other /")
        self.keep_picture(page, "choice")
        while "pair" not in page.locator("#rule").text_content():
            page.locator("#near [role=button][aria-label^=Play] .state").first.click(force=True)
        self.keep_picture(page, "pairing")
        # Every line that X could still complete is drawn, since each has a pair on it.
        labels = page.locator("#board .grid button").evaluate_all("cells => cells.map(cell => cell.className)")
        starts = [(x, y, right, down) for x in range(5) for y in range(5) for right, down in [(1, 0), (0, 1), (1, 1), (-1, 1)]]
        lines = [[(x + i * right, y + i * down) for i in range(4)] for x, y, right, down in starts]
        still_open = [line for line in lines if all(0 <= x < 5 and y < 5 and "O" not in labels[5 * y + x] for x, y in line)]
        drawn = page.locator(".grounds .blocked:not(.pointed)").evaluate_all("paths => paths.map(path => path.getAttribute('d'))")
        self.assertCountEqual(drawn, ["M" + "L".join(f"{x + 0.5},{y + 0.5}" for x, y in line) for line in still_open])

    def test_a_state_is_drawn_once_with_its_own_cases(self):
        page = self.open(generated("20.bin", "--size", "20", "--win", "8", "--prove"))
        self.play(page, 210)
        names = page.locator("#near .name").all_text_contents()
        self.assertEqual(len(names), len(set(names)))
        expect(page.locator("#near")).to_contain_text("cells are read by other states")
        expect(page.locator("#legend")).to_contain_text("a region")
        self.keep_picture(page, "regions")

    def test_moves_played_in_an_example_are_kept(self):
        page = self.open(THREE)
        page.locator("#states").get_by_role("button", name="(004)").click()
        page.get_by_role("searchbox").fill("5,9,1")
        page.locator("#states button").first.click()
        self.play(page, 3, 4)
        mine = page.get_by_role("status").text_content()
        page.get_by_role("searchbox").fill("(003)")
        page.locator("#states button").first.click()
        page.get_by_role("button", name="Back to my game").click()
        expect(page.get_by_role("status")).to_have_text(mine)

    def test_a_filtered_list_lights_only_the_row_of_this_game(self):
        page = self.open(generated("4.bin", "--size", "4", "--prove"))
        self.play(page, 1, 16)
        page.get_by_role("searchbox").fill(page.locator("#states [aria-current=true] span").first.text_content())
        expect(page.locator("#states [aria-current=true]")).to_have_count(1)
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#states [aria-current=true]")).to_have_count(0)

    def test_the_largest_proof_is_played(self):
        page = self.open(generated("100.bin", "--size", "100", "--win", "8", "--prove"))
        page.get_by_role("button", name="Cell 5051,").click()
        expect(page.get_by_role("status")).to_contain_text("You played 5051.")
        expect(page.locator("#near")).to_contain_text("any other /")
        expect(page.locator("#states [aria-current=true]")).to_contain_text("5051")
        self.keep_picture(page, "largest")
