"""Each mistake in a character file has a line, a column and a hint, and one run finds them all."""
from character.character_case import BONES, STAND, CharacterCase, keys, sheet


def motion(*lines, head="event hit\nflag low\n"):
    """The first of `lines` is on line 5, at column 1."""
    return head + "motion stand {\nframes 10\n" + "".join(f"{line}\n" for line in lines) + "}\n"


class Syntax(CharacterCase):
    def test_each_mistake_has_its_place_and_hint(self):
        for line, report, hint in [
            ("on hit => stand", "5:8 syntax", "the arrow is written '->'"),
            ("on hit \u2192 stand", "5:8 syntax", "the arrow is written '->'"),
            ("on hit in 3-5 -> stand", "5:11 syntax", "a window is written '3..5'"),
            ("on hit if low && low -> stand", "5:15 syntax", "write 'and'"),
            ("on hit if (low -> stand", "5:16 syntax", "expected ')', 'and' or 'or'"),
            ("on hit stand", "5:8 syntax", "expected ',', 'in', 'if' or '->'"),
            ("on hit ->", "5:10 syntax", "expected a name, but found the end of the line"),
            ("on hit -> stand cut blend 2", "5:21 duplicate", "'blend' or 'cut' only once"),
            ("-> stand", "5:1 syntax", "write 'on end ->'"),
            ("loop forever", "5:6 syntax", "'once', 'repeat', 'roundtrip' or 'still'"),
            ("cue end at 2", "5:5 keyword-as-name", 'write "end" in quotes'),
            ("cue foot-step at 2", "5:5 syntax", 'write "foot-step"'),
            ('cue "step at 2', "5:5 syntax", "no closing '\"'"),
            ("cue \u201cstep\u201d at 2", "5:5 syntax", "straight double quotes"),
            ("// note", "5:1 syntax", "a comment starts with '#'"),
            ("box hit in 2 = 1, 2, 3", "5:16 syntax", "'x, y, width, height'"),
            ("fraems 3", "5:1 unknown-statement", "did you mean 'frames'?"),
            ("restart", "5:1 unknown-statement", "ends with its line"),
            ("blend 3", "5:1 misplaced", "after a rule's target"),
            ("frames 11", "5:1 duplicate", "the first is here"),
        ]:
            with self.subTest(line):
                self.assertEqual(self.reports(motion(line)), [report])
                self.assertIn(hint, self.animc("check", "a.animc", status=1).err)

    def test_one_run_reports_every_pass_from_the_top_down(self):
        text = ("modle \"a.glb\"\nblend 99\nevent hit buffer\ngroup g = g\n"
                "from g on hti -> stand\non hit -> stand\n"
                "motion stand {\nframes 4\non hit in 90.. -> stand\non hit => stand\n}\n}\n")
        self.assertEqual(self.reports(text), [
            "1:1 unknown-statement", "2:7 out-of-range", "3:17 syntax", "4:11 group-cycle",
            "5:11 unknown-event", "6:1 misplaced", "9:11 window-past-end", "10:8 syntax",
            "12:1 syntax"])

    def test_a_faulty_brace_or_keyword_is_reported_once(self):
        body = "frames 4\non end -> b\n"
        for text, report in [
            (f"motion a\n{{\n{body}}}\n", "1:9 syntax"),
            (f"motion a {{\n{body}", "1:10 unclosed-motion"),
            (f"moton a {{\n{body}}}\n", "1:1 unknown-statement"),
            ("motion a { frames x }\n", "1:19 syntax"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.reports(text + "motion b {\nframes 4\non end -> a\n}\n"),
                                 [report])

    def test_names_lines_and_encodings(self):
        text = ('event 攻撃, # a list goes on\n\n  "on", 5P, 66\n'
                'motion "a # b" { frames 9 }\nmotion удар { frames 9 }\n'
                'from all on 攻撃,\n"on", 5P, 66 -> удар')
        for encoded in (text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"),
                        text.encode("utf-16"), text.encode("cp932"),
                        text.replace("all on", "all\u3000on").encode()):
            self.assertEqual(self.play(encoded, "0 攻撃"), ["a # b 0", "удар 0"])

    def test_stray_bytes_matter_only_outside_comments(self):
        self.check(b"\xef\xbb\xbf# \xff\n" + STAND.encode())
        self.assertEqual(self.reports(b'\xef\xbb\xbfmotion "a\xff" { frames 1 }\n'),
                         ["1:8 bad-encoding"])


class Names(CharacterCase):
    def test_a_name_of_the_wrong_kind_or_of_none(self):
        head = "event hit\nflag low\n"
        for line, report, hint in [
            ("on low -> stand", "5:4 wrong-kind", "a flag is tested with 'if'"),
            ("if hit -> stand", "5:4 wrong-kind", "an event is matched with 'on'"),
            ("on hit -> pair", "5:11 wrong-kind", "'pair' is a group, not a motion"),
            ("on hit -> stnad", "5:11 unknown-motion", "did you mean 'stand'?"),
            ("on special -> stand", "5:4 unknown-event", "declare it with 'event special'"),
            ("if airborne -> stand", "5:4 unknown-flag", "declare it with 'flag airborne'"),
            ("root hips", "5:6 unknown-bone", "bones come from 'model' or 'animations'"),
            ("on hit in cells 1.. -> stand", "5:11 no-cells", "to count frames"),
        ]:
            with self.subTest(line):
                text = motion(line, head=head) + "group pair = stand\n"
                self.assertEqual(self.reports(text), [report])
                self.assertIn(hint, self.animc("check", "a.animc", status=1).err)

    def test_a_name_is_declared_once(self):
        text = STAND * 2 + "event a, a\nflag f, f\ngroup stand = stand\nrate 30\nrate 30\n"
        self.assertEqual([report for report in self.reports(text) if "duplicate" in report],
                         [f"{place} duplicate" for place in ("2:8", "3:10", "4:9", "5:7", "7:1")])

    def test_a_character_needs_a_motion_and_a_motion_a_length(self):
        self.assertEqual(self.reports("event a\n"), ["1:1 no-motion"])
        self.assertEqual(self.reports("motion a {}\n"), ["1:8 missing-length"])

    def test_a_clip_that_is_missing_or_ambiguous(self):
        self.write("s.json", sheet(("walk", 50), ("run", 50), ("run", 100)))
        head = 'sprites "s.json"\ncells none\n'
        faulty = "motion wlak {}\nmotion b { clip nope }\nmotion run {}"
        self.assertEqual(self.reports(head + faulty),
                         ["3:8 unknown-clip", "4:17 unknown-clip", "5:8 ambiguous-clip"])
        self.assertEqual(self.play(head + 'motion a { clip "run#2" }', "0*7")[-2:], ["a 5", "a 5"])
        self.assertEqual(self.reports(head + "motion wlak { frames 3 }", status=0), ["3:8 no-clip"])
        self.assertEqual(self.reports(head + "motion walk { cue a at cell 1 }"),
                         ["3:24 out-of-range"])

    def test_a_missing_part_is_no_reason_for_more_errors(self):
        self.write("walk.qua", keys(5, hips=10))
        self.write("bones.csv", BONES)
        self.assertEqual(self.reports('animations "wlak.qua"\nmotion walk { root hips }\n'),
                         ["1:12 missing-file"])
        self.assertIn("did you mean 'walk.qua'?", self.animc("check", "a.animc", status=1).err)
        self.assertEqual(self.reports('model "bones.csv"\nmotion walk {}\n'), ["1:7 wrong-format"])
        self.assertEqual(self.reports('include "gone.animc"\n' + motion("on other -> there")),
                         ["1:9 missing-file"])


class Includes(CharacterCase):
    def test_paths_start_from_the_file_that_holds_them_and_a_file_counts_once(self):
        self.write("shared/moves.animc", 'include "events.animc"\nfrom all on hit -> hurt\n')
        self.write("shared/events.animc", "event hit, unused_here\n")
        text = ('include "Shared\\moves.animc"\ninclude "shared/events.animc"\n'
                + STAND + "motion hurt { frames 2 }\n")
        self.assertEqual(self.play(text, "0 hit"), ["stand 0", "hurt 0"])
        self.animc("build", "a.animc", "--werror", "--depfile", "a.d")
        self.assertIn("shared/events.animc", self.read("a.d"))

    def test_an_error_in_an_include_has_its_chain(self):
        self.write("b.animc", 'include "a.animc"\nblend 61\n')
        self.assertEqual(self.reports('include "b.animc"\n' + STAND),
                         ["b.animc:1:9 include-cycle", "b.animc:2:7 out-of-range"])
        self.assertIn("a.animc:1:9: note:", self.animc("check", "a.animc", status=1).err)

    def test_they_nest_64_deep(self):
        for i in range(1, 66):
            self.write(f"{i}.animc", f'include "{i + 1}.animc"\n' * (i < 65))
        self.check('include "2.animc"\n' + STAND)
        self.assertEqual(self.reports('include "1.animc"\n' + STAND), ["64.animc:1:9 too-deep"])


class Limits(CharacterCase):
    def test_each_from_both_sides(self):
        def flags(count):
            return "flag " + ", ".join(f"f{i}" for i in range(count)) + "\n"

        def product(count):
            return flags(32) + motion("if " + " and ".join(
                f"(f{2 * i} or f{2 * i + 1})" for i in range(count)) + " -> stand", head="")

        for make, most in [
            (lambda n: f"blend {n}\n{STAND}", 60),
            (lambda n: f"event a buffer {n}\n{STAND}", 60),
            (lambda n: f"event a = {n}\n{STAND}", 2**31 - 1),
            (lambda n: f"rate {n}\n{STAND}", 1000),
            (lambda n: f"motion a {{ frames {n} }}", 65000),
            (lambda n: motion(f"box a in 0 = {n}, 0, 1, 1"), 32767),
            (lambda n: motion(f"on hit -> stand at {n}"), 9),
            (lambda n: flags(n) + STAND, 32),
            (lambda n: motion(*(f"cue c{i} at 0" for i in range(n))), 32),
            (lambda n: motion("if " + "not " * (n - 1) + "low -> stand"), 256),
            (product, 6),
        ]:
            with self.subTest(make(most)[:60]):
                self.check(make(most))
                self.assertEqual(len(self.reports(make(most + 1))), 1)

    def test_a_condition_of_any_depth_is_refused(self):
        for test in ("(" * 100000 + "low", "low and " * 100000 + "low", "not " * 100000 + "low"):
            self.assertEqual(self.check(motion(f"if {test} -> stand"), status=1).codes(),
                             ["too-deep"])


class Settings(CharacterCase):
    def test_a_statement_does_what_its_option_does_and_the_option_wins(self):
        self.write("a.animc", STAND)
        self.animc("build", "a.animc", "--dispatch", "packed", "-o", "packed")
        self.animc("build", "a.animc", "--dispatch", "switch", "-o", "switch")
        self.write("a.animc", "dispatch packed\n" + STAND)
        self.animc("build", "a.animc", "-o", "packed", "--verify")
        self.animc("build", "a.animc", "--dispatch", "switch", "-o", "switch", "--verify")

    def test_tables_give_lengths_ids_and_events(self):
        self.write("t/clips.csv", "name,frames,loop,id\n歩く,2,repeat,walk\n")
        self.write("t/events.csv", "name,number\nhit,7\n")
        text = ('clips "t/clips.csv"\nevents "t/events.csv"\nevent hit buffer 2\n'
                "motion 歩く { on hit in 1 -> 歩く restart }\n")
        self.assertEqual(self.play(text, "0*3 7 0*2"), [f"歩く {i}" for i in (0, 1, 0, 1, 0, 1)])
        self.animc("build", "a.animc")
        self.assertIn("A_WALK", self.read("a.h"))

    def test_warnings_hold_for_their_own_file_alone(self):
        self.write("b.animc", "event idle\n" + STAND)
        self.assertEqual(self.reports("warnings no-unused-event\nevent idle\n" + STAND, "b.animc",
                                      status=0), ["b.animc:1:7 unused-event"])

    def test_faulty_ones(self):
        for line, report in [
            ("dispatch pakced", "1:10 bad-value"), ("dispatch", "1:1 syntax"),
            ("tolerance -1", "1:11 bad-value"), ("fill 4", "1:1 conflict"),
            ("clips a.csv", "1:1 syntax"), ('roots ".", "gone"', "1:12 missing-file"),
            ("warnings no-such", "1:10 bad-value"), ('depfile "a.d"', "1:1 unknown-statement"),
            ("mode a\nmode b", "2:1 duplicate"), ("mask upper", "1:1 syntax"),
        ]:
            with self.subTest(line):
                self.assertEqual(self.reports(f"{line}\n{STAND}")[0], report)
