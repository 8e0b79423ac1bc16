"""Text that real mods hold and the game reads, though its manual shows none of it."""
from gem_case import GemCase


class RealSlips(GemCase):
    def test_a_fold_mark_leaves_the_block_as_it_is(self):
        self.assert_expands('{#+ a "x" {#+b 1} { #+ c}} {## d {#+ e}}', '{a "x" {b 1} {c}}')

    def test_a_block_is_one_value_after_args(self):
        self.assert_expands('(define "one" 1) (define "m" {if %0 %1 %2})'
                            '("m" args x {a "}" {b ("one")}} {## c})', '{if x {a "}" {b 1}}}')

    def test_a_loose_value_after_args_is_taken_whole_with_a_warning(self):
        self.write("a.set", '(define "m" {anm "%0/%1"}) {r ("m" args 3b half-mast)}')
        outcome = self.animc("run", "a.set", input="r")
        self.assertEqual(outcome.out, 'r\t{anm "3b/half-mast" 1}\n')
        self.assertEqual(self.animc("check", "a.set").codes(), ["loose-argument"] * 2)

    def test_loose_tokens_stay_as_written_where_nothing_interprets_them(self):
        text = "{a 5abc foo-bar 1.5f % tex/wall.dds - 20 %}"
        self.assert_expands(text, text)

    def test_a_folder_passes_over_settings_but_not_over_a_broken_selector(self):
        self.write("mod/lod.set", '{level {type "far"} {range 5abc}} {flags {if x {call "y"}}}')
        self.write("mod/good.set", '{r {if have_enemy {type "side"}}} {r}')
        self.assertEqual(self.animc("check", "mod").codes(), ["duplicate-request"])
        self.write("mod/bad.set", '(include "missing.inc")')
        self.assertIn("missing-include", self.animc("check", "mod", status=1).codes())
