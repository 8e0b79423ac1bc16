"""The two fighters: their committed code is current, and the round goes as scripted."""

import support

FOLDER = support.ROOT / "examples" / "fighters"
GENERATED = FOLDER / "generated"


class Fighters(support.TestCase):
    def test_the_generated_code_is_current_and_draws_no_warning(self):
        for name in ("boxer", "wrestler"):
            outcome = self.animc(
                "build", FOLDER / f"{name}.moa", "--clips", FOLDER / f"{name}.csv",
                "--events", FOLDER / "events.csv", "-o", GENERATED, "--verify",
            )  # fmt: skip
            self.assertEqual(outcome.err, "")

    def test_the_round(self):
        sources = [FOLDER / "main.c", *sorted(GENERATED.glob("*.c"))]
        program = self.compile(sources, "motion*", ["-O0", f"-I{GENERATED}"])
        lines = [line.split() for line in self.command(program).out.splitlines()]

        def story(who):
            moves = [line[2] for line in lines if line[1] == who]
            return " ".join(move for move in moves if move != "stance")

        def frame_of(move):
            return next(int(line[0]) for line in lines if line[2] == move)

        self.assertEqual(
            story("boxer"),
            "advance jab cross hook block blocked takes thrown duck uppercut body_blow cheer",
        )
        self.assertEqual(
            story("wrestler"),
            "takes hit takes takes chop reach suplex takes fall get_up takes hit knocked_out",
        )
        # The jab starts on frame 14, stops for 4, and lets the buffered press in after its frame 6.
        self.assertEqual(frame_of("cross"), 14 + 4 + 6 + 1)
