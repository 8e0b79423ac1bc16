"""Clips of one format on the skeleton, or in the graph, of another."""
import math
from dataclasses import replace

import support
from bvh.bvh_reference import Capture
from clip.captures import JOINTS, capture, write_graph
from qua.qua_reference import rotate
from qua.qua_writer import Key, Motion, qua_bytes, turn

# Prints where each bone's joint is, on a frame of a motion.
MAIN = """#include "hero.c"
#include <stdio.h>
int main(void) {
    animc_transform bones[HERO_BONE_COUNT];
    animc_matrix matrices[HERO_BONE_COUNT];
    hero_sample(MOTION, FRAME, bones);
    hero_skin(bones, matrices);
    printf("%u\\n", hero_motion_frames(MOTION));
    for (size_t i = 0; i < HERO_BONE_COUNT; i++) {
        const animc_joint *joint = &hero_skeleton.joints[i];
        printf("%s", hero_bone_name(joint->bone));
        for (int axis = 0; axis < 3; axis++) {
            const float *row = matrices[joint->bone].m[axis];
            const float *at = joint->place;
            printf(" %.9g", (double)(row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3]));
        }
        printf("\\n");
    }
    return 0;
}
"""


def rest_places():
    still = Capture([replace(joint, channels=[]) for joint in JOINTS], [[]])
    return {joint.name: place for joint, (_, place) in zip(JOINTS, still.world(0))}


class Graphs(support.TestCase):
    def play(self, motion, frame):
        self.write("main.c", MAIN.replace("MOTION", motion).replace("FRAME", str(frame)))
        program = self.compile(["main.c"], "[cm][lo][it]*", ["-O0", "-DANIMC_NO_SIMD"])
        length, *rows = (line.split() for line in self.command(program).out.splitlines())
        return int(length[0]), {name: [float(x) for x in place] for name, *place in rows}

    def assert_places(self, got, wanted):
        for joint, (_, place) in zip(JOINTS, wanted):
            self.assertLess(math.dist(got[joint.name], place), 0.02, joint.name)

    def write_walk(self):
        walk = capture(11, 0)
        walk.frame_time = 1 / 30
        self.write("walk.bvh", walk.text())
        return walk

    def test_a_clip_in_seconds_plays_at_sixty_ticks_or_is_stretched(self):
        walk = self.write_walk()
        graph = write_graph(self.dir, {"walk": "walk.bvh", "slow": "walk.bvh"})
        self.write("clips.csv", "name,frames\nslow,51\n")
        self.animc("build", graph, "--poses", "--clips", "clips.csv")
        for motion, length, frame in (("HERO_WALK", 21, 14), ("HERO_SLOW", 51, 35)):
            frames, places = self.play(motion, frame)
            self.assertEqual(frames, length)
            self.assert_places(places, walk.world(7))

    def test_local_frames_become_keys_about_the_pivots_of_a_bone_table(self):
        walk = self.write_walk()
        rows = [[joint.name, "" if joint.parent is None else JOINTS[joint.parent].name,
                 *map(str, rest_places()[joint.name])] for joint in reversed(JOINTS)]
        self.write("bones.csv", "\n".join(["name,parent,x,y,z", *map(",".join, rows)]))
        self.animc("build", write_graph(self.dir, {"walk": "walk.bvh"}), "--poses", "--bones",
                   "bones.csv", "--werror")
        self.assert_places(self.play("HERO_WALK", 6)[1], walk.world(3))

    def test_keys_about_pivots_move_a_skeleton_in_local_frames(self):
        self.write_walk()
        kick = Motion(20, {"thigh": [Key(0, turn("x", -90), (0, 0, 7))]})
        self.write("kick.qua", qua_bytes(kick))
        graph = write_graph(self.dir, {"kick": "kick.qua", "walk": "walk.bvh"})
        self.animc("build", graph, "--poses", "--werror")
        places, rest = self.play("HERO_KICK", 0)[1], rest_places()
        leg = rotate(turn("x", -90), [a - b for a, b in zip(rest["foot"], rest["thigh"])])
        wanted = [a + b + c for a, b, c in zip(rest["thigh"], leg, (0, 0, 7))]
        self.assertLess(math.dist(places["foot"], wanted), 0.02)
        self.assertLess(math.dist(places["hand"], rest["hand"]), 0.02)

    @support.needs_corpus
    def test_a_directx_file_is_a_motion(self):
        source = next(support.CORPUS.rglob("tamane2_w.x"))
        self.write(source.name, source.read_bytes())
        self.animc("build", write_graph(self.dir, {"walk": source.name}), "--poses")
        frames, first = self.play("HERO_WALK", 0)
        later = self.play("HERO_WALK", frames // 3)[1]
        self.assertGreater(max(math.dist(first[name], later[name]) for name in first), 0.1)


class Matching(support.TestCase):
    def add(self, text, status=0):
        self.write("walk.bvh", capture(2, 0).text())
        self.write("run.bvh", text)
        return self.animc("check", "walk.bvh", "--add-clips", "run.bvh", status=status)

    def test_bones_that_do_not_match_are_listed(self):
        outcome = self.add(capture(2, 1).text().replace("wheel", "whele").replace("tail", "cape"))
        self.assertEqual(outcome.codes(), ["unknown-bone"])
        self.assertIn("'whele', 'cape'; their keys are left out", outcome.err)
        self.assertIn("did you mean 'wheel'", outcome.err)

    def test_a_file_of_which_nothing_matches_is_an_error(self):
        other = Capture([replace(joint, name="rig:" + joint.name) for joint in JOINTS],
                        capture(2, 1).rows)
        self.assertEqual(self.add(other.text(), status=1).codes(), ["no-bone-matches"])

    def test_another_hierarchy_is_a_warning(self):
        text = capture(2, 1).text()
        swapped = text.replace("hat", "?").replace("foot", "hat").replace("?", "foot")
        self.assertIn("another parent for 'hat', 'foot'", self.add(swapped).err)

    def test_diff_compares_poses_and_not_keys(self):
        old = Capture(JOINTS[:1], [[0, 0, 0, 0, 0, 0], [8, 0, 0, 0, 0, 0], [16, 0, 0, 0, 0, 0]])
        self.write("old/a.bvh", old.text())
        old.rows[1][3] = 360
        self.write("new/a.bvh", old.text())
        self.animc("diff", "old/a.bvh", "new/a.bvh")
        old.rows[1][0] = 9
        self.write("new/a.bvh", old.text())
        self.assertIn("translation of hips: was (8, 0, 0) at tick 1, now (9, 0, 0) at tick 1",
                      self.animc("diff", "old/a.bvh", "new/a.bvh", status=1).out)
