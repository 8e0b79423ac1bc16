"""examples/brawler: its committed code is current, and the round goes as scripted."""
import support

FOLDER = support.ROOT / "examples" / "brawler"


class Brawler(support.TestCase):
    def test_the_generated_code_is_current_and_draws_no_warning(self):
        self.animc("build", FOLDER / "brawler.animc", "-o", FOLDER / "generated", "--verify",
                   "--werror")

    def test_the_examples_characters_are_formatted(self):
        self.animc("fmt", "--check", *support.ROOT.glob("examples/**/*.animc"))

    def test_the_round(self):
        program = self.compile([FOLDER / "main.c", FOLDER / "generated" / "brawler.c"], "motion*",
                               ["-O0", f"-I{FOLDER / 'generated'}"])
        lines = [line.split() for line in self.command(program).out.splitlines()]
        stories = [" ".join(move for _, who, move in lines if who == name and move != "stand")
                   for name in ("red:", "blue:")]
        self.assertEqual(stories, [
            "walk jab cross uppercut high_kick hurt sweep crouch",
            "hurt hurt knockdown get_up walk block takeoff air air_kick land knockdown get_up"])
        # The jab starts on tick 12, and lets the buffered press in once it has shown frame 6.
        self.assertIn([str(12 + 6 + 1), "red:", "cross"], lines)
