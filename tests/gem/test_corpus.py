"""Real GEM files that are not selectors."""
import support
from gem_case import GemCase


class Corpus(GemCase):
    @support.needs_corpus
    def test_files_of_another_game_expand(self):
        root = support.CORPUS / "gem" / "as2"
        expected = {
            "properties/human_fsm.ext": '{State "stand_pistol_in"',
            "properties/cannon_mgun.ext": "{PreScaleX 0.35}",
            "properties/stuff_flag.ext": '{props "flag"}',
            "set/level_of_detail.set": "{distance 300.0}",
            "set/emoticons.set": '{";)" "emoticon_10"}',
        }
        for name, phrase in expected.items():
            outcome = self.animc("dump", "--expand", root / name)
            self.assertEqual(outcome.err, "")
            self.assertIn(phrase, outcome.out)
            self.assertNotIn("%", outcome.out)
            self.assertEqual(self.expand(outcome.out).out, outcome.out)
        self.assertEqual(self.animc("dump", "--expand", root / "set/stuff/rifle/.presets"),
                         (0, "", ""))
        multiplayer = self.animc("dump", "--expand", root / "set/level_of_detail.set", "--mode",
                                 "mp")
        self.assertIn("{distance 225.0}", multiplayer.out)
