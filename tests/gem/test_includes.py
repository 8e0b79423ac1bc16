"""Where included files are found, and what is said when they are not."""
import os
import unittest

from gem_case import GemCase


class Includes(GemCase):
    def test_a_path_starts_at_the_including_file(self):
        self.write("sub/b.inc", '(include "c.inc") (include "..\\D.INC")')
        self.write("sub/c.inc", "near")
        self.write("c.inc", "far")
        self.write("d.inc", "above")
        self.assert_expands('(include "SUB/b.inc")', "near above")

    def test_escapes_are_not_decoded_in_paths(self):
        self.write("set/tank/new.inc", "found")
        self.assert_expands(r'(include "\set\tank\new.inc")', "found")

    def test_the_root_is_the_nearest_folder_with_set_or_properties(self):
        self.write("set/x.inc", "outer")
        self.write("game/Properties/x.inc", "inner")
        self.assert_expands('(include "/properties/x.inc") (include "properties/x.inc")',
                            "inner inner", name="game/deep/er/a.set")

    def test_a_file_is_read_each_time_with_its_own_arguments(self):
        self.write("b.inc", "{b %size %0}")
        self.assert_expands('(include "b.inc" size(1) args x) (include "b.inc" size(2) args y)',
                            "{b 1 x} {b 2 y}")

    def test_macros_outlast_their_include(self):
        self.write("b.inc", '(define "m" %size %n)')
        self.write("c.inc", "%size")
        self.assert_expands('(include "b.inc" size(1)) (include "c.inc" size(3)) ("m" n(2))',
                            "3 1 2")

    def test_a_mod_lies_over_its_base(self):
        self.write("base/set/shared.inc", 'base_shared (include "tuned.inc")')
        self.write("base/set/tuned.inc", "base_tuned")
        self.write("base/lib/deep/only.inc", '(include "../../set/tuned.inc")')
        self.write("mod/set/tuned.inc", "mod_tuned")
        text = '(include "shared.inc") (include "/lib/deep/only.inc")'
        self.assert_expands(text, "base_shared mod_tuned mod_tuned", "-I", "mod", "-I", "base",
                            name="mod/set/a.set")
        self.assert_expands(text, "base_shared base_tuned base_tuned", "-I", "base", "-I", "mod",
                            name="mod/set/a.set")

    def test_a_missing_file_says_where_it_looked(self):
        self.write("set/legs.inc", "")
        self.write("set/a.set", '(include "lgs.inc")')
        outcome = self.animc("check", "set/a.set", status=1)
        self.assertEqual(outcome.codes(), ["missing-include"])
        self.assertRegex(outcome.err, r"(?s)set/a.set:1:10: .*looked for set/lgs.inc.*looked for ")
        self.assertRegex(outcome.err, r"did you mean .legs.inc")

    def test_a_leading_slash_needs_a_root(self):
        self.refuse('(include "/b.inc")', "1:10", "missing-include", "-I")

    def test_a_cycle_is_shown(self):
        self.write("b.inc", '(include "c.inc")')
        self.write("c.inc", '\n(include "A.set")')
        self.refuse('(include "b.inc")', "c.inc:2:10", "include-cycle",
                    "a.set -> b.inc -> c.inc -> a.set")

    def test_the_chain_leads_to_the_top(self):
        self.write("b.inc", '(define "m" {anm "x" 1,5})\n{a ("m")}')
        outcome = self.refuse('\n\n(include "b.inc")', "b.inc:1:22", "decimal-comma")
        self.assertRegex(outcome.err, r"(?s)b.inc:2:5: note: .*a.set:3:10: note: ")

    def test_an_include_is_checked_alone(self):
        self.write("requests.inc", '{a {anm "x"}}')
        self.write("rules.inc", '{if have_enemy {anm "x"}} {anm "y"}')
        self.write("needy.inc", '{a {anm "x" %speed}}')
        self.assertEqual(self.animc("check", "requests.inc").err, "")
        self.assertEqual(self.animc("check", "rules.inc").err, "")
        self.assertIn("the file that includes", self.animc("check", "needy.inc", status=1).err)

    @unittest.skipUnless(hasattr(os, "mkfifo"), "no FIFOs here")
    def test_what_is_no_file_is_refused(self):
        os.mkfifo(self.dir / "pipe")
        os.mkdir(self.dir / "folder")
        os.symlink("loop", self.dir / "loop")
        for name in ("pipe", "folder", "loop"):
            self.write("a.set", f'(include "{name}")')
            outcome = self.animc("check", "a.set", status=None, timeout=20)
            self.assertNotEqual(outcome.status, 0)
            self.assertRegex(outcome.err, rf"^a.set:1:10: error: .*{name}")
