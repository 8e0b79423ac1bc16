"""The shooter: its committed code is current, and it plays."""
import re

import support

FOLDER = support.ROOT / "examples" / "shooter"
GENERATED = FOLDER / "generated"


class Shooter(support.TestCase):
    def test_the_generated_code_is_current_and_draws_no_warning(self):
        outcome = self.animc("build", FOLDER / "shooter.hsp", "-o", GENERATED, "--verify")
        self.assertEqual(outcome.err, "")

    def test_the_game(self):
        sources = [FOLDER / "main.c", GENERATED / "shooter.c"]
        program = self.compile(sources, "scene*", ["-O0", f"-I{GENERATED}"])
        # In 10 frames the ship's first shot rises from y = 9 to 1, and row 10 is y = 0.
        rows = self.command(program, 10).out.splitlines()
        self.assertEqual((rows[11].index("|"), rows[19].count("A")), (20, 1))
        # A saucer comes every 28 frames: the wait's 27 after a one-shot, and the jump's one.
        downed, hurt = map(int, re.findall(r"\d+", self.command(program, 2800).out))
        self.assertIn(downed, range(1, 101))
        self.assertGreater(hurt, 0)
