"""Threads on disjoint instances are clean under ThreadSanitizer."""
import platform
from pathlib import Path

import support
from motion.hero_case import LAYOUTS, HeroCase

HERE = Path(__file__).resolve().parent
EXAMPLES = support.ROOT / "examples"


@support.needs("setarch")
class Threads(HeroCase):
    def assert_races_only_on_overlap(self, sources, parts):
        # ThreadSanitizer cannot live with every kernel's address randomisation.
        steady = ["setarch", platform.machine(), "-R"]
        steady *= support.run(*steady, "true").status == 0
        program = self.compile(sources, parts, ["-O0", "-fsanitize=thread", "-pthread"])
        outcome = support.run(*steady, program)
        if "FATAL: ThreadSanitizer" in outcome.err:
            self.skipTest("ThreadSanitizer cannot start here")
        self.assertEqual((outcome.status, outcome.err), (0, ""))
        overlap = support.run(*steady, program, "overlap", env={"TSAN_OPTIONS": "halt_on_error=1"})
        self.assertIn("data race", overlap.err)

    def test_a_crowd_in_each_layout(self):
        for layout in LAYOUTS:
            sources = [HERE / "crowd.c", self.build_hero(layout)]
            self.assert_races_only_on_overlap(sources, "motion*")

    def test_selectors_and_scenes(self):
        self.animc("build", EXAMPLES / "sentry" / "sentry.set")
        self.animc("build", EXAMPLES / "shooter" / "shooter.hsp", "--objects", 200)
        self.assert_races_only_on_overlap([HERE / "actors.c", "sentry.c", "shooter.c"], "s*")
