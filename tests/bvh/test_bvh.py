"""BVH files: the corpus and made-up captures through compiled code, and what is refused."""
import csv
import json
import math
import random
from pathlib import Path

import support
from bvh.bvh_reference import Capture, Joint
from qua.qua_reference import rotate

ARM = (Path(__file__).parent / "fixtures" / "arm.bvh").read_text()

# Prints the counts, and then the place of each joint and tip on each frame that is asked for.
MAIN = """
#include <stdio.h>
static void print(const animc_model *model, const char *(*name)(unsigned), const float (*tips)[3],
                  const unsigned *frames, size_t count) {
    static animc_transform bones[64];
    static animc_matrix world[64];
    printf("%u\\t%u\\t%g\\t%.9g\\n", (unsigned)model->node_count, (unsigned)model->mesh_count,
           (double)model->clips[0].duration, (double)animc_model_milliseconds(model, 0));
    for (size_t i = 0; i < count; i++) {
        animc_clip_sample(model->skeleton, model->clips, (float)frames[i], bones);
        animc_model_place(model, bones, world);
        for (unsigned node = 0; node < 2u * model->node_count; node++) {
            const float *tip = tips[node / 2];
            printf("%u\\t%s%s", frames[i], name(node / 2), node % 2 ? "/End" : "");
            for (int axis = 0; axis < 3; axis++) {
                const float *row = world[node / 2].m[axis];
                float turned = row[0] * tip[0] + row[1] * tip[1] + row[2] * tip[2];
                printf("\\t%.9g", (double)(row[3] + (node % 2 ? turned : 0)));
            }
            printf("\\n");
        }
    }
    printf("\\n");
}
"""


class Playing(support.TestCase):
    def play(self, cases):
        """For each (path, frames): its counts, and the places by (frame, name)."""
        includes = calls = ""
        for n, (path, frames) in enumerate(cases):
            self.animc("build", path, "--name", f"c{n}", "--werror")
            includes += f'#include "c{n}.c"\n'
            calls += (f"print(&c{n}_model, c{n}_node_name, c{n}_tips, "
                      f"(const unsigned[]){{{', '.join(map(str, frames))}}}, {len(frames)});\n")
        self.write("main.c", f"{includes}{MAIN}int main(void) {{\n{calls}return 0;\n}}\n")
        program = self.compile(["main.c", *support.runtime_sources("model")], "clip*",
                               ["-O0", "-DANIMC_NO_SIMD"])
        for block in self.command(program).out.split("\n\n")[:-1]:
            head, *rows = (line.split("\t") for line in block.splitlines())
            yield ([float(cell) for cell in head],
                   {(int(row[0]), row[1]): [float(cell) for cell in row[2:]] for row in rows})

    @support.needs_corpus
    def test_the_corpus(self):
        def table(name):
            with open(support.CORPUS / "bvh" / "expected" / name, encoding="utf-8") as file:
                return list(csv.DictReader(file, delimiter="\t"))

        clips, joints = table("clips.tsv"), table("joints.tsv")
        wanted = [[row for row in joints if row["file"] == clip["file"]] for clip in clips]
        cases = [(support.CORPUS / "bvh" / clip["file"],
                  sorted({int(row["frame"]) for row in rows}))
                 for clip, rows in zip(clips, wanted)]
        played = list(self.play(cases))
        self.assertEqual(len(played), len(clips))
        for clip, rows, (counts, places) in zip(clips, wanted, played):
            last = int(clip["frames"]) - 1
            self.assertEqual(counts[:3], [int(clip["joints"]), 0, last])
            self.assertAlmostEqual(counts[3] / 1000, last * float(clip["frame_time"]), 4)
            for row in rows:
                got = places[int(row["frame"]), row["name"]]
                apart = max(abs(a - float(row[axis])) for a, axis in zip(got, "xyz"))
                self.assertLessEqual(apart, 0.002, row)

    def test_any_channels_in_any_order(self):
        rng = random.Random(1)
        names = [axis + kind for axis in "XYZ" for kind in ("position", "rotation")]
        joints = [Joint(f"rig:bone.{n} left", n - 1 - n // 5 if n else None,
                        [rng.uniform(-3, 3) for _ in range(3)], rng.sample(names, n % 7))
                  for n in range(7)]
        joints[0].channels = ["Zrotation", "Xrotation", "Zrotation"]
        joints[5].parent, joints[6].parent, joints[6].tip = 3, 5, (1, 2, 3)
        width = sum(len(joint.channels) for joint in joints)
        capture = Capture(joints, [[rng.uniform(-most, most) for _ in range(width)]
                                   for most in (400, 40, 400, 40)])
        (_, places), = self.play([(self.write("any.bvh", capture.text()), range(4))])
        for frame in range(4):
            world = capture.world(frame)
            for joint, (_, place) in zip(joints, world):
                self.assertLess(math.dist(places[frame, joint.name], place), 0.1)
            tip = [a + b for a, b in zip(world[6][1], rotate(world[6][0], joints[6].tip))]
            self.assertLess(math.dist(places[frame, joints[6].name + "/End"], tip), 0.1)


class Reading(support.TestCase):
    def fingerprint(self, text):
        self.write("arm.bvh", text)
        outcome = self.animc("dump", "arm.bvh", "--format", "json")
        self.assertEqual(outcome.err, "")
        return json.loads(outcome.out)["fingerprint"]

    def test_spellings_that_mean_the_same(self):
        wanted = self.fingerprint(ARM)
        for text in [
            ARM.replace("\n", "\r\n", 9), ARM.rstrip(), "\ufeff" + ARM, ARM.encode("utf-16"),
            ARM.replace("\t", "\u00a0"), ARM.replace("upper\n\t{", "upper {"),
            ARM.replace("JOINT", "Joint").replace("End Site", "End site").replace("Zrot", "ZROT"),
            ARM.replace("End Site", "End Site lower_end"), ARM.replace("Frames:", "Frames :\t"),
            ARM.replace("1 10 0 90", "1 10\n0 +90.0"), ARM + "\n\n",
            ARM.replace("OFFSET 3 0 0\n\t\t\tCHANNELS 1 Zrotation",
                        "CHANNELS 1 Zrotation OFFSET 3 0 0"),
        ]:
            self.assertEqual(self.fingerprint(text), wanted, text)
        self.assertNotEqual(self.fingerprint(ARM.replace(" 45", " 46")), wanted)

    def test_faults_have_their_place_and_cause(self):
        for old, new, place, cause in [
            ("HIERARCHY", "xof", "1:1", "expected HIERARCHY"),
            ("ROOT body", "ROOT", "3:1", "expected the joint's name"),
            ("OFFSET 2 4 0", "OFFSET 2 4", "9:3", "the three numbers of an OFFSET"),
            ("OFFSET 2 4 0", "OFFSET 2 4,5 0", "8:12", "not '4,5'"),
            ("CHANNELS 1", "CHANNELS 2", "13:13", "the count is 2, but 1 channel follows"),
            ("1 Zrotation", "1 Zscale", "13:15", "not 'Zscale'"),
            ("Yposition", "Xposition", "5:23", "already has this channel"),
            ("}\nMOTION", "MOTION", "20:1", "JOINT, End Site or '}'"),
            ("MOTION", "ROOT b { OFFSET 0 0 0 }\nMOTION", "21:1", "a second ROOT"),
            ("Frames: 3", "Frames: 4", "22:9", "ends after 3 of these 4 frames"),
            ("Frames: 3", "Frames: -1", "22:9", "whole number up to 65000"),
            ("Frames: 3", "Frames: 65001", "22:9", "whole number up to 65000"),
            (".0333333", "0", "23:13", "the frame time must be"),
            (" 45\n", "\n", "25:1", "this row has 9 numbers, but the joints have 10"),
            (" 45\n", "\n45 ", "25:1", "this row has 9 numbers"),
            (" 45\n", " nan\n", "25:21", "not a finite"),
            (" 45\n", " 1e39\n", "25:21", "not a finite"),
            (ARM[ARM.index("MOTION"):], "", "21:1", "the file ends early: expected MOTION"),
        ]:
            self.assertEqual(ARM.count(old), 1, old)
            self.write("arm.bvh", ARM.replace(old, new))
            self.assertRegex(self.animc("check", "arm.bvh", status=1).err.splitlines()[0],
                             f"^arm.bvh:{place}: error: .*{cause}")

    def test_nesting_has_a_limit(self):
        for depth, status in ((256, 0), (257, 1)):
            self.write("deep.bvh", "HIERARCHY\nROOT a { OFFSET 0 0 0\n"
                       + "".join(f"JOINT a{n} {{ OFFSET 0 1 0\n" for n in range(1, depth))
                       + "End Site x { OFFSET 0 1 0 }"
                       + "}" * depth + "MOTION Frames: 0 Frame Time: 1")
            self.assertEqual(self.animc("check", "deep.bvh", status=status).codes(),
                             ["limit"] * status)

    def test_guesses_and_losses_are_warnings(self):
        collapsed = ARM.replace("1 Zrotation", "1 Xposition").replace(" 45\n", " 0\n")
        for text, cause in [
            (ARM.replace("Frames: 3", "Frames: 2"), "those after these 2 frames are left out"),
            (ARM.replace("End Site", "End Site\n{ OFFSET 1 1 1 } End Site"), "already has an End"),
            (collapsed.replace("-90 90", "-90 0"), "they replace its OFFSET"),
        ]:
            self.write("arm.bvh", text)
            self.assertIn(cause, self.animc("check", "arm.bvh").err)
