"""A #TRUNK row may name any file that has clips."""

import json
import shutil

import support
from moa.moa_case import chunk, moa
from moa.moa_model import qua_bytes

WALK = support.CORPUS / "hgimg3" / "tamane2_w.x"

# Prints how many ticks of the second motion leave some bone turned otherwise than the tick before.
PROGRAM = r"""
#include "hero.h"
#include <stdio.h>
#include <string.h>
int main(void) {
    static animc_transform bones[HERO_BONE_COUNT], before[HERO_BONE_COUNT];
    hero_state state;
    hero_init(&state);
    unsigned moved = 0, ticks = 0;
    for (hero_tick(&state, 1); hero_pose(&state).motion == HERO_WALK && ticks < 999; ticks++) {
        hero_sample(HERO_WALK, (float)hero_pose(&state).frame, bones);
        moved += ticks > 0 && memcmp(bones, before, sizeof bones) != 0;
        memcpy(before, bones, sizeof bones);
        hero_tick(&state, 0);
    }
    printf("%u %u %u", (unsigned)HERO_BONE_COUNT, ticks, moved);
    return 0;
}
"""


def two_rows(idle, walk):
    return moa(chunk("#TRUNK", f'"idle", "{idle}", "Idling0", 0, 0, 0, 0',
                     f'"walk", "{walk}", "Normal0", 0, 1, 0, 1'))


class AnyClips(support.TestCase):
    def test_a_motion_from_a_directx_file_builds_with_poses_and_plays(self):
        if not WALK.exists():
            self.skipTest("the corpus is missing")
        shutil.copy(WALK, self.dir)
        self.write("hero.moa", two_rows(WALK.name, WALK.name))
        self.write("clips.csv", "name,loop\nwalk,clamp\n")
        self.animc("build", "hero.moa", "--poses", "--clips", "clips.csv")
        dump = self.animc("dump", "hero.moa", "--clips", "clips.csv", "--format", "json").out
        frames = json.loads(dump)["motions"][1]["frames"]
        self.write("main.c", PROGRAM)
        bones, ticks, moved = map(int, self.command(self.compile(
            ["main.c", "hero.c"], "[mc][ol][ti][ip]*")).out.split())
        self.assertGreater(bones, 1)
        self.assertGreater(frames, 10)
        self.assertEqual((ticks, moved), (frames, frames - 1))

    def test_a_file_of_an_unknown_kind_is_read_as_a_qua(self):
        self.write("idle.dat", qua_bytes(30, "repeat"))
        self.write("walk", qua_bytes(20))
        self.write("hero.moa", two_rows("idle.dat", "walk"))
        dump = json.loads(self.animc("dump", "hero.moa", "--format", "json").out)
        self.assertEqual([motion["frames"] for motion in dump["motions"]], [30, 20])

    def test_a_motion_takes_the_clip_of_its_name_or_else_the_first_with_a_warning(self):
        def clip(name, end):
            return (f"AnimationSet {name} {{ Animation {{ {{hip}} AnimationKey {{ 2; 2; "
                    f"0; 3; 0,0,0;;, {end}; 3; 1,0,0;;; }} }} }}\n")

        self.write("both.x", "xof 0303txt 0032\nAnimTicksPerSecond { 60; }\nFrame hip { }\n"
                   + clip("run", 10) + clip("walk", 20))
        self.write("hero.moa", two_rows("both.x", "both.x"))
        self.write("clips.csv", "name,loop\nidle,clamp\nwalk,clamp\n")
        dumped = self.animc("dump", "hero.moa", "--clips", "clips.csv", "--format", "json")
        motions = json.loads(dumped.out)["motions"]
        self.assertEqual([motion["frames"] for motion in motions], [11, 21])
        checked = self.animc("check", "hero.moa", "--clips", "clips.csv")
        self.assertEqual(checked.codes(), ["first-clip"])
