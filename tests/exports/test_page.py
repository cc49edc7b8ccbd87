"""The web page in Chromium. Set SCREENSHOTS to a folder to keep pictures of it."""

import os
import shutil
import unittest

from playwright.sync_api import expect, sync_playwright
from tables import FOUR, SCRATCH, THREE, bounded, dump, games, states


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        cls.addClassCleanup(cls.browser.close)

    def open(self, table, width=1200, theme="light"):
        file = SCRATCH / "page.html"
        file.write_text(dump(table, "html"))
        page = self.browser.new_page(viewport={"width": width, "height": 800}, color_scheme=theme)
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        self.addCleanup(lambda: self.assertEqual(problems, []))
        self.addCleanup(page.close)
        page.goto(file.as_uri())
        return page

    def play(self, page, *cells):
        for cell in cells:
            page.locator("#board button").nth(cell - 1).click(force=True)

    def test_every_game_with_o_first_follows_the_table(self):
        expected = list(games(states(THREE, "o")))
        statuses = self.open(THREE).evaluate(
            """games => games.map(game => {
                document.querySelector('#first-O').click();
                game.forEach(cell => document.querySelectorAll('#board button')[cell - 1].click());
                return document.querySelector('#status').textContent;
            })""",
            [list(inputs) for inputs, _ in expected],
        )
        for status, (_, state) in zip(statuses, expected, strict=True):
            self.assertIn(f"State {state['id']}. " + (f"O plays {state['move']}." if state["move"] else ""), status)
            self.assertIn({None: "Your move", "win": "O wins", "draw": "A draw"}[state["outcome"]], status)

    def test_keyboard_undo_and_search(self):
        page = self.open(THREE)
        status = page.get_by_role("status")
        for key in ["Tab", "ArrowRight", "ArrowDown", "Enter"]:
            page.keyboard.press(key)
        expect(status).to_contain_text("You played 5. State 6. O plays 1.")
        expect(page.get_by_role("button", name="Cell 1, row 1, column 1: O")).to_be_visible()
        page.keyboard.press("Enter")
        expect(status).to_contain_text("taken")
        page.get_by_role("button", name="Undo").click()
        expect(status).to_have_text("State 1. Your move.")
        page.get_by_role("searchbox").fill("1 5 9")
        page.get_by_role("button", name="(017)1,5,9,2").click()
        expect(status).to_contain_text("State 17.")

    def test_gaps_and_open_states_are_named(self):
        page = self.open(bounded())
        expect(page.locator("#first-X")).to_be_disabled()
        self.play(page, 9)
        expect(page.get_by_role("status")).to_contain_text("gap")
        self.play(page, 1)
        expect(page.get_by_role("status")).to_contain_text("open")

    def test_it_fits_each_screen_and_theme(self):
        for name, table, width, theme in [("light", THREE, 1200, "light"), ("dark", THREE, 1200, "dark"),
                                          ("phone", THREE, 340, "light"), ("4x4", FOUR, 1200, "light")]:
            page = self.open(table, width, theme)
            self.play(page, 1)
            self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), width)
            red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
            self.assertEqual(red < 128, theme == "dark")
            self.assertEqual(page.locator("#whole").is_visible(), table == THREE)
            expect(page.locator("#near .current")).to_have_count(1)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{name}.png", full_page=True, animations="disabled")
