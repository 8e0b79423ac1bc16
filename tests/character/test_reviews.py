"""What `diff`, the lints, `explain`, `graph` and `report` say of a character."""
import html
import re

from character.character_case import STAND, CharacterCase

HERO = """event punch buffer 3, kick, struck
flag connected
group busy = jab, cross
from all except cross on struck -> hurt restart
from all except busy on kick -> cross
motion stand {
    frames 9
    loop repeat
    on punch -> jab
}
motion jab {
    frames 12
    on punch in 6..8 if connected -> cross
    on punch in 8.. -> jab restart
    cue swing at 3
    box hit in 3..5 = 10, -24, 12, 8
}
motion cross { frames 6 }
motion hurt { frames 6 }
"""


class Diff(CharacterCase):
    def diff(self, old, new, status=1):
        self.assertIn(old, HERO)
        self.write("old.animc", HERO)
        self.write("new.animc", HERO.replace(old, new))
        lines = self.animc("diff", "old.animc", "new.animc", status=status).out.splitlines()
        return [line.strip() for line in lines[1:]]

    def test_each_kind_of_edit(self):
        for old, new, lines in [
            ("on punch -> jab", "on punch in 1.. -> jab",
             ["stand, rule: was on punch -> jab, now on punch in 1.. -> jab", "input: punch"]),
            ("except cross on", "on",
             ["shared rule: was from all except cross on struck -> hurt restart, "
              "now from all on struck -> hurt restart", "input: kick struck"]),
            ("motion hurt { frames 6", "motion hurt { frames 5",
             ["motion hurt: was 6 frames, once, now 5 frames, once", "input: struck 0*5"]),
            ("flag connected", "flag connected\nstart hurt",
             ["idle motion: was stand, now hurt", "input: 0"]),
            ("flag connected", "flag connected\nblend 2",
             ["default blend: was 0 ticks, now 2 ticks", "input: punch"]),
            ("swing at 3", "swing at 3, 5",
             ["jab, cue swing: was at 3, now at 3, 5", "options: --details", "input: punch 0*5"]),
            ("in 3..5 =", "in 4..5 =", ["jab, box hit, frame 3: removed (10, -24, 12, 8)",
                                        "options: --details", "input: punch 0*3"]),
            ("flag connected", "flag connected, low\nevent dash\nfrom stand on dash if low -> hurt",
             ["shared rule: added (from stand on dash if low -> hurt)", "input: +?low ?dash"]),
            ("kick, struck", "struck, kick",
             ["event struck: was number 3, now number 2",
              "event kick: was number 2, now number 3"]),
        ]:
            with self.subTest(new):
                self.assertEqual(self.diff(old, new), lines)

    def test_a_rule_that_moves_and_a_buffer(self):
        first, second = HERO.splitlines(keepends=True)[12:14]
        self.assertRegex(self.diff(first + second, second + first)[0], "was tried in place ., now")
        self.assertEqual(self.diff("buffer 3", "buffer 4")[0],
                         "event punch, buffer: was 3 ticks, now 4 ticks")

    def test_another_way_to_say_the_same(self):
        self.assertEqual(self.diff("all except busy", "stand, hurt", status=0)[0].split(";")[1],
                         " no input shows this in a trace")
        self.assertEqual(self.diff("motion cross { frames 6 }", "motion cross {\nframes 6 # six\n}",
                                   status=0), [])

    def test_an_edit_behind_another_has_an_input_too(self):
        lines = self.diff("motion hurt { frames 6 }", "motion hurt {\nframes 6\non kick -> roll\n"
                          "on punch -> roll\n}\nmotion roll { frames 3 }")
        self.assertEqual(lines[:4], ["hurt, rule: added (on punch -> roll)", "input: struck punch",
                                     "motion roll: added (3 frames, once)", "input: struck punch"])
        self.assertIn("note: hurt, rule: added on kick -> roll; no input shows", lines[4])

    def test_removed_motions(self):
        self.write("old.animc", HERO)
        self.write("new.animc", "event punch buffer 3, kick, struck\n"
                                "motion stand {\nframes 9\nloop repeat\n}\n")
        out = self.animc("diff", "old.animc", "new.animc", status=1).out
        for motion, frames, event in (("jab", 12, "punch"), ("cross", 6, "kick"),
                                      ("hurt", 6, "struck")):
            self.assertIn(f"motion {motion}: removed ({frames} frames, once)\n    input: {event}\n",
                          out)

    def test_a_restart_that_only_a_cue_shows(self):
        text = "event go\nmotion a {\nframes 1\ncue click at 0\non go -> a\n}\n"
        self.write("old.animc", text)
        self.write("new.animc", text.replace("-> a", "-> a restart"))
        self.assertIn("now on go -> a restart\n    options: --details\n    input: 0 go\n",
                      self.animc("diff", "old.animc", "new.animc", status=1).out)

    def test_rewording_a_graph_with_too_many_states_to_search(self):
        def text(shared, own):
            return ("event go, a buffer 60, b buffer 60\n" + shared + "".join(
                f"motion m{i} {{\nframes 60000\n{own}on go in 59999 -> m{(i + 1) % 9}\n}}\n"
                for i in range(9)))

        self.write("old.animc", text("", "on a in ..5 -> m0 restart\non a in 6..9 -> m0 restart\n"))
        self.write("new.animc", text("from all on a in ..9 -> m0 restart\n", ""))
        self.animc("diff", "old.animc", "new.animc")

    def test_32_flags_cost_little(self):
        flags = [f"f{i}" for i in range(32)]
        text = (f"flag {', '.join(flags)}\nmotion a {{\nframes 5\n"
                + "".join(f"if {flag} -> b at {i}\n" for i, flag in enumerate(flags))
                + "}\nmotion b { frames 40 }\n")
        self.write("old.animc", text)
        self.write("new.animc", text.replace("at 31", "at 32"))
        self.assertIn("input: +f31 0\n", self.animc("diff", "old.animc", "new.animc", status=1).out)


class Lints(CharacterCase):
    def test_a_sound_character_has_none(self):
        self.assertEqual(self.check(HERO).err, "")

    def test_each(self):
        for old, new, reports in [
            ("    on punch -> jab\n", "    on punch -> jab\n    on kick -> jab\n",
             ["10:5 hidden-rule"]),
            ("on punch -> jab\n", "on punch -> jab\n    on end -> jab\n", ["10:5 dead-rule"]),
            ("if connected", "if connected and not connected",
             ["2:6 unused-flag", "13:5 dead-rule"]),
            ("cue swing at 3", "in 4.. -> stand", ["13:5 dead-window", "14:5 dead-window"]),
            ("frames 12", "frames 12\n    loop still", ["14:5 dead-window", "15:5 dead-window"]),
            ("-> hurt restart", "-> stand", ["19:8 unreachable-motion"]),
            ("kick, struck", "kick, struck, spare", ["1:37 unused-event"]),
            ("except busy", "except jab, cross", ["3:7 unused-group"]),
        ]:
            with self.subTest(new):
                self.assertEqual(self.reports(HERO.replace(old, new), status=0), reports)

    def test_a_window_that_closes_before_its_motion_is_entered(self):
        text = ("event a\n" + STAND + "from stand on a -> b at 5\n"
                "motion b {\nframes 9\non a in ..4 -> stand\n}\n")
        self.assertEqual(self.reports(text, status=0), ["6:1 dead-window"])
        self.assertEqual(self.reports(text.replace("frames 9", "frames 9\nloop repeat"), status=0),
                         [])


class Explain(CharacterCase):
    def explain(self, *words, **options):
        self.write("a.animc", HERO)
        return self.animc("explain", "a.animc", *words, **options).out

    def test_an_input(self):
        ticks = "punch kick*3 punch 0*4 punch struck"
        self.assertEqual(self.explain("--input", "-", input=ticks), """\
tick 0: punch in stand, frame 0: taken: starts jab
  a.animc:9: on punch -> jab
ticks 1-3: kick in jab: lost
  a.animc:5: on kick -> cross: it does not cover jab
tick 4: punch in jab, frame 3: buffered, and lost when its 3 ticks ran out
  a.animc:13: on punch in 6..8 if connected -> cross: too early: it opens on frame 6
  a.animc:14: on punch in 8.. -> jab restart: too early: it opens on frame 8
  last offered on tick 7, in jab, frame 6:
    a.animc:13: on punch in 6..8 if connected -> cross: its condition is false: connected is clear
    a.animc:14: on punch in 8.. -> jab restart: too early: it opens on frame 8
tick 9: punch in jab, frame 8: taken: starts jab
  a.animc:14: on punch in 8.. -> jab restart
tick 10: struck in jab, frame 0: taken: starts hurt
  a.animc:4: on struck -> hurt restart
""")

    def test_a_buffered_press_that_another_pushes_out(self):
        self.assertIn("tick 1: punch in jab, frame 0: buffered, and pushed out by a later struck\n",
                      self.explain("--input", "-", input="punch punch struck"))

    def test_one_moment(self):
        self.assertEqual(self.explain("jab", "8", "punch", "+connected"), """\
jab, frame 8, punch, with connected set:
  1. a.animc:13: on punch in 6..8 if connected -> cross: WINS
  2. a.animc:14: on punch in 8.. -> jab restart: it holds, but an earlier rule won the tick
this tick shows cross, frame 0
""")
        self.explain("jab", "8", "punch", "+conected", status=2)
        self.explain("jab", "12", "punch", status=2)


class Pictures(CharacterCase):
    def test_a_shared_rule_leaves_a_hub(self):
        self.write("a.animc", HERO)
        dot = self.animc("graph", "a.animc").out
        for label in ("all except cross", "struck (restart)", "punch in 6..8 if connected"):
            self.assertIn(label, dot)
        self.assertNotIn("punch", self.animc("graph", "a.animc", "--focus", "hurt").out)

    def test_the_report_draws_each_motion_and_each_press(self):
        self.write("old.animc", HERO.replace("6..8", "5..8"))
        self.write("a.animc", HERO)
        page = self.animc("report", "a.animc", "--old", "old.animc", "--input", "-",
                          input="punch kick").out
        titles = [html.unescape(title) for title in re.findall(r"<title>(.*?)</title>", page)]
        for title in ("if connected: 6 to 8 (changed)", "if connected: 5 to 8 (removed)",
                      "cue swing: 3", "10, -24, 12, 8: 3 to 5", "tick 0: punch: taken: starts jab",
                      "tick 1: kick: lost\non kick -> cross: it does not cover jab"):
            self.assertIn(title, titles)
        self.assertEqual(page.count('class="lost"'), 1)
