"""`diff` of two graphs also compares what their motions show, and what their events are called."""
import shutil

from character.character_case import BONES, keys
from moa.moa_case import MoaCase, two_motions


class Keys(MoaCase):
    def setUp(self):
        super().setUp()
        for name, content in [("a.moa", two_motions()), ("idle.qua", keys(30, "repeat", hips=5)),
                              ("walk.qua", keys(20, hips=10)), ("other.qua", keys(20, hips=20)),
                              ("twin.qua", keys(20, hips=10)), ("bones.csv", BONES),
                              ("events.csv", "name,number\ngo,1\nstop,2\n"),
                              ("clips.csv", "name,frames,loop\nidle,30,repeat\nwalk,20,clamp\n")]:
            self.write(f"old/{name}", content)

    def diff(self, name, content, *options, status=1):
        shutil.copytree(self.dir / "old", self.dir / "new", dirs_exist_ok=True)
        self.write(f"new/{name}", content)
        return self.animc("diff", "old/a.moa", "new/a.moa", *options, status=status).out

    def test_another_file_of_the_same_length_and_a_changed_key(self):
        for options in ([], ["--poses"], ["--clips", "clips.csv"]):
            for name, content in (("a.moa", two_motions().replace("walk.qua", "other.qua")),
                                  ("walk.qua", keys(20, hips=11))):
                self.assertIn("motion walk, bone hips", self.diff(name, content, *options))
            self.diff("a.moa", two_motions().replace("walk.qua", "twin.qua"), *options, status=0)

    def test_another_file_that_is_not_at_hand(self):
        out = self.diff("a.moa", two_motions().replace("walk.qua", "gone.qua"), "--clips",
                        "clips.csv")
        self.assertIn("motion walk, file: was walk.qua, now gone.qua", out)

    def test_a_joint_moves(self):
        for options in ([], ["--poses"]):
            out = self.diff("bones.csv", BONES.replace("head,chest,3", "head,chest,4"),
                            "--bones", "bones.csv", *options)
            self.assertIn("bone head", out)

    def test_two_events_swap_numbers(self):
        out = self.diff("events.csv", "name,number\ngo,2\nstop,1\n", "--events", "events.csv")
        self.assertIn("event go: was number 1, now number 2", out)

    def test_a_hold_that_no_trace_shows_changes_the_fingerprint(self):
        self.write("old/walk.qua", keys(20, "repeat", hips=10))
        out = self.diff("a.moa", two_motions(branch='"walk", 1, -1, 0, 0, 1'), status=0)
        self.assertIn("now walk (hold); no input shows this", out)
        self.assertIn("the fingerprint changes", out)

    def test_a_lost_press_has_a_ring_and_a_reason(self):
        page = self.animc("report", "old/a.moa", "--input", "-", input="1 0*11 1").out
        self.assertEqual(page.count("<circle"), 2)
        self.assertRegex(page, 'class="lost"><title>tick 12: event 1: lost')
        self.assertIn("tick 12: event 1 in walk, frame 11: lost\n  walk has no rule for it\n",
                      self.animc("explain", "old/a.moa", "--input", "-", input="1 0*11 1").out)
