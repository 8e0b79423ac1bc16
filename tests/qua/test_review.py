"""dump, diff and report of a .qua file."""
import copy
import html
import json
import random

import support
from qua import qua_reference as reference
from qua.qua_writer import Key, Motion, qua_bytes, turn


def wave():
    return Motion(20, {
        "hip": [Key(0), Key(10, translation=(0, 5, 0))],
        "arm": [Key(0), Key(4, turn("z", 90)), Key(12), Key(16, turn("z", 20))],
    }, version=13)


class Dump(support.TestCase):
    def dump(self, bone, *options):
        locked = {"scale": [(0.25, 1)] * 3 + [(0.75, -1)] * 3}
        extras = [("texture", bone, 1, ("肌", 'a"b.png')), ("alpha", bone, 2, ("cape", 0.5)),
                  ("switch", bone, 3, (7, 1)), ("morph", bone, 4, (5, 6, 0.25))]
        keys = [Key(2, (0, 3, 0, 4), (1, 2, 3), (4, 5, 6), True, locked)]
        motion = Motion(9, {bone: keys}, "jump", 3, 13, name="跳ぶ", extras=extras)
        return self.animc("dump", self.write("m.qua", qua_bytes(motion)), *options).out

    def test_text(self):
        self.assertEqual(self.dump("arm").splitlines(), [
            'motion "跳ぶ"', "version 13", "frames 9", "loop jump:3", "bones 1, named", "",
            'bone "arm"',
            "  frame 2  curved  rotation 0 0.6 0 0.8  translation 1 2 3  scale 4 5 6",
            "    locked scale handles" + "".join(f"  {axis} 0.25 1 to 0.75 -1" for axis in "xyz"),
            "",
            'texture key  bone "arm"  frame 1  material "肌"  texture "a\\"b.png"',
            'alpha key  bone "arm"  frame 2  material "cape"  alpha 0.5',
            'switch key  bone "arm"  frame 3  switch 7  value 1',
            'morph key  bone "arm"  frame 4  base 5  target 6  weight 0.25',
        ])

    def test_json(self):
        dump = json.loads(self.dump(12, "--format", "json"))
        self.assertEqual([dump[key] for key in ("name", "version", "frames", "loop")],
                         ["跳ぶ", 13, 9, "jump:3"])
        self.assertEqual(dump["bones"], [{"name": "#12", "number": 12, "keys": [{
            "frame": 2, "kind": "curved", "rotation": [0, 0.6, 0, 0.8], "translation": [1, 2, 3],
            "scale": [4, 5, 6], "locked_handles": {"scale": [[0.25, 1, 0.75, -1]] * 3}}]}])
        self.assertEqual([list(key.values()) for key in dump["other_keys"]], [
            ["texture", "#12", 1, "肌", 'a"b.png'], ["alpha", "#12", 2, "cape", 0.5],
            ["switch", "#12", 3, 7, 1], ["morph", "#12", 4, 5, 6, 0.25]])

    def test_check_and_build_warn_of_the_keys_that_are_left_out(self):
        self.dump("arm")
        self.assertEqual(self.animc("check", "m.qua").err, self.animc("build", "m.qua").err)
        self.assertIn("1 texture, 1 alpha, 1 switch and 1 morph keys [keys-left-out]",
                      self.animc("build", "m.qua").err)


class Diff(support.TestCase):
    def diff(self, old, new, status):
        self.write("old.qua", qua_bytes(old))
        self.write("new.qua", qua_bytes(new))
        return self.animc("diff", "old.qua", "new.qua", status=status).out

    def test_it_names_the_bone_channel_and_frames(self):
        new = wave()
        new.bones["hip"][1].translation = (0, 8, 0)
        new.bones["arm"][1].rotation = turn("z", 60)
        text = self.diff(wave(), new, 1)
        self.assertIn("bone hip, translation, frames 1-19 (most on 10): "
                      "was (0, 5, 0), now (0, 8, 0)", text)
        self.assertIn("bone arm, rotation, frames 1-11 (most on 4)", text)

    def test_header_and_bones(self):
        new = wave()
        new.frames, new.loop, new.jump = 30, "jump", 4
        new.bones["leg"] = new.bones.pop("arm")
        text = self.diff(wave(), new, 1)
        for part in ("frames: was 20, now 30", "loop: was clamp, now jump:4", "bone arm",
                     "bone leg"):
            self.assertIn(part, text)
        self.assertNotIn("hip", text)

    def test_other_keys_for_the_same_poses_are_no_difference(self):
        new = wave()
        new.version = 10
        new.bones["arm"].append(Key(2, [-part for part in turn("z", 45)]))
        new.bones["hip"].append(Key(3, translation=(0, 1.5, 0)))
        new.extras = [("switch", "hip", 0, (1, 1))]
        text = self.diff(wave(), new, 0)
        self.assertIn("the poses agree", text)
        self.assertIn("morph keys differ", text)

    def test_a_half_turn_the_other_way_round_is_a_difference(self):
        old, new = (Motion(41, {0: [Key(0), Key(40, (1, 0, 0, w))]}) for w in (1e-7, -1e-7))
        self.assertIn("(most on 20)", self.diff(old, new, 1))

    def test_the_verdict_is_that_of_comparing_every_frame(self):
        verdicts = set()
        for seed in range(30 * support.SCALE):
            rng = random.Random(seed)
            old = reference.random_motion(rng, 4, [0, 1], curves=seed % 2 == 0)
            new = copy.deepcopy(old)
            key = rng.choice(new.bones[1])
            if rng.random() < 0.5:
                key.curved = not key.curved
            elif all(other.frame != key.frame - 1 for other in new.bones[1]):
                key.frame = max(0, key.frame - 1)
            error = max(reference.pose_error(a[2], b[2])
                        for a, b in zip(reference.trace(old), reference.trace(new)))
            if not 1e-9 < error < 0.001:
                verdicts.add(error > 1e-9)
                self.diff(old, new, int(error > 1e-9))
        self.assertEqual(verdicts, {False, True})


class Report(support.TestCase):
    def test_it_draws_the_joints_and_the_channels_that_move(self):
        motion = wave()
        motion.bones["<arm>"] = [Key(0, scale=(2, 2, 2))]
        self.write("m.qua", qua_bytes(motion))
        self.write("bones.csv", "name,parent,x,y,z\nhip,,0,9,0\narm,hip,2,14,0\n<arm>,arm,6,14,0\n")
        self.animc("report", "m.qua", "--bones", "bones.csv", "-o", "page.html")
        page = self.read("page.html")
        for part in ("Joints: x across", "frame 19", "hip: translation, 0 to 5", "<arm>",
                     "arm: rotation, 0 to 1", "constant"):
            self.assertIn(part, html.unescape(page))
        self.assertNotIn("hip: rotation", page)
        self.assertNotIn("<arm>", page)
