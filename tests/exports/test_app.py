"""The examples of docs/your-app.md: in a terminal, on a simulated Arduino Uno, and in a browser."""

import functools
import http.server
import random
import shutil
import threading
import unittest

from builds import app_with, compiled, flash_and_variables, for_uno, on_uno
from playwright.sync_api import expect, sync_playwright

from tables import ROOT, THREE, generated, run

# What Arduino's boot loader leaves, and all of the memory.
FLASH, RAM = 32256, 2048
TOOLS = ROOT / "web/node_modules/.bin"


def typed(cells, count):
    draw = random.Random(1)
    return "".join(f"{draw.randint(0, cells + 1)}\n" for _ in range(count))


class Examples(unittest.TestCase):
    def test_an_uno_plays_as_a_desktop_does(self):
        for size, win, cells in [("4", 4, 16), ("5", 4, 25), ("6x5", 4, 30), ("7", 5, 49)]:
            with self.subTest(size):
                app = app_with(generated("uno.bin", "--size", size, "--win", win, "--prove"))
                sketch, moves = for_uno(app), typed(cells, 150)
                printed, stack = on_uno(sketch, moves)
                self.assertEqual(printed, run(compiled(app, app / "play.c"), stdin=moves).splitlines())
                self.assertIn("I win.", printed)
                self.assertNotIn("You win!", printed)
                flash, variables = flash_and_variables(sketch)
                self.assertLess(flash, FLASH)
                self.assertLess(variables + stack, RAM // 2)

    def test_a_low_skill_can_be_beaten(self):
        app = app_with(THREE)
        self.assertIn("You win!", run(compiled(app, app / "play.c"), 0, stdin=typed(9, 1000)))

    def test_the_page_plays_and_its_types_check(self):
        app = app_with(generated("page.bin", "--size", "6x5", "--win", 4, "--prove"))
        run(TOOLS / "tsc", "--noEmit", "--strict", "--allowJs", "--checkJs", "--target", "es2023", app / "app.js")
        server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(http.server.SimpleHTTPRequestHandler, directory=app))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            page.get_by_label("The computer starts").check()
            page.get_by_text("New game").click()
            expect(page.locator("#board button", has_text="O")).to_have_count(1)
            for _ in range(5):
                page.locator("#board button", has_text="·").first.click()
            expect(page.get_by_role("status")).to_have_text("I win.")
