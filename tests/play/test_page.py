"""The player's page, driven in headless Chromium as a designer would use it."""
import tempfile
from pathlib import Path

import player
import support
from browser import Browser
from player import FIGHTER, Player, until

HOSTILE = "<img src=x onerror=alert(1)>&amp;"


@support.needs("chromium", "chromedriver")
class Page(player.TestCase):
    @classmethod
    def setUpClass(cls):
        downloads = tempfile.TemporaryDirectory(prefix="animc-")
        cls.addClassCleanup(downloads.cleanup)
        cls.downloads = Path(downloads.name)
        cls.browser = Browser(cls.downloads)
        cls.addClassCleanup(cls.browser.close)

    def open(self, name, text):
        self.write(name, text)
        self.browser.open(Player(self, name).link)
        self.addCleanup(lambda: self.assertEqual(self.browser.errors(), []))
        self.addCleanup(self.browser.open, "about:blank")
        self.see("h1", name)

    def see(self, selector, text):
        until(lambda: any(text in each for each in self.browser.texts(selector)),
              f"'{text}' in {selector}")

    def start_paused(self, text):
        self.open("hero.animc", text)
        until(lambda: self.browser.texts("#tick") != ["tick 0"], "the character to play by itself")
        self.browser.keys(" ")
        self.restart()

    def restart(self):
        self.browser.click("#restart")
        self.see("#tick", "tick 0")

    def combo(self):
        """Two punches, the second of which comes after frame 1 of the jab."""
        self.restart()
        self.browser.keys("j", ".", ".", "j", ".")
        self.see("#tick", "tick 3")
        return self.browser.texts("figcaption")

    def test_a_combo_by_keys_with_a_flag_and_the_saved_input(self):
        self.start_paused(FIGHTER)
        self.browser.keys("+a", ".", "-a", ".", "j", ".", "j", ".", ".", ".", ".", "j", ".")
        self.see("figcaption", "cross, frame 0")
        self.see("#fired", "jab: punch → cross (hero.animc:15)")
        self.assertEqual(self.browser.texts("#graph .playing text"), ["cross"])
        self.assertEqual(len(self.browser.texts("#presses .taken")), 2)
        self.see("#presses .why", "too early")
        self.browser.keys(",")
        self.see("figcaption", "jab, frame 4")
        self.assertEqual(self.browser.texts("#timeline .cue, #timeline .box"),
                         ["cue swing", "box hit"])
        self.browser.click("#save")
        until((self.downloads / "input.txt").exists, "the download")
        trace = self.animc("run", "hero.animc", "--input", self.downloads / "input.txt").out
        self.assertEqual([line.split()[1] for line in trace.splitlines()],
                         ["crouch", "stand", *["jab"] * 5, "cross"])

    def test_a_gamepad(self):
        self.start_paused(FIGHTER)
        self.browser.script("navigator.getGamepads = () => [null, {buttons: [{pressed: true}]}]")
        self.see("#inputs .on", "punch")
        self.browser.keys(".")
        self.see("figcaption", "jab, frame 0")

    def test_a_window_edited_on_the_page_and_in_the_file(self):
        self.start_paused(FIGHTER)
        self.assertEqual(self.combo(), ["jab, frame 2"])
        handle = self.browser.script("return arguments[0].querySelector('.first')",
                                     self.browser.find(".lane.rule", "punch"))
        track = self.browser.script("return arguments[0].getBoundingClientRect()",
                                    self.browser.find(".track"))
        self.browser.drag(handle, track["x"] + track["width"] * 1.5 / 12)
        until(lambda: self.read("hero.animc") == FIGHTER.replace("4..7", "1..7"), "the edit")
        self.see("#presses .why", "hero.animc:15")
        self.assertEqual(self.combo(), ["cross, frame 0"])

        self.browser.click("#undo")
        until(lambda: self.read("hero.animc") == FIGHTER, "the undo")
        self.assertEqual(self.combo(), ["jab, frame 2"])

        self.save("hero.animc", FIGHTER.replace("4..7", "1..3"))
        until(lambda: self.browser.script("return !!document.querySelector('[title$=\"1..3\"]')"),
              "the reload")
        self.assertEqual(self.combo(), ["cross, frame 0"])

    def test_a_branch_added_changed_and_deleted_in_the_tree(self):
        self.start_paused(FIGHTER)
        for opener, field, value, wanted in (("Add a branch", "on", "kick", "on kick -> stand\n"),
                                             ("kick →", "in", "3..", "on kick in 3.. -> stand\n"),
                                             ("Properties", "frames", "24", "frames 24\n")):
            self.browser.click("#tree ul button", opener)
            self.see("#form", "Write")
            self.browser.fill(f"#form [name={field}]", value)
            self.browser.click("#form button", "Write")
            until(lambda: not self.browser.texts("#form"), "the form to close")
            self.assertIn(wanted, self.read("hero.animc"))
        self.browser.click("#tree ul button", "kick →")
        self.see("#form", "Delete")
        self.browser.click("#form button", "Delete")
        until(lambda: self.read("hero.animc") == FIGHTER.replace("frames 20", "frames 24"),
              "the edit")

    def test_a_broken_file_plays_on_until_it_is_mended(self):
        self.start_paused(FIGHTER)
        self.save("hero.animc", FIGHTER.replace("-> jab", f'-> "{HOSTILE}"'))
        self.see("#errors", HOSTILE)
        self.assertEqual(self.combo(), ["jab, frame 2"])
        self.save("hero.animc", FIGHTER.replace(" jab", f' "{HOSTILE}"'))
        until(lambda: not self.browser.texts("#errors"), "the error to go")
        self.assertEqual(self.combo(), [f"{HOSTILE}, frame 2"])
        self.assertEqual(self.browser.script("return document.images.length"), 0)

    def test_a_selector(self):
        self.open("a.set", '{stand\n{if have_enemy {anm "aim"}}\n{anm "rest"}}\n')
        self.see("#answers tr", '{anm "rest" 1}a.set:3')
        self.browser.click("#facts label", "have_enemy")
        self.see("#answers tr.changed", '{anm "aim" 1}a.set:2 if have_enemy')
