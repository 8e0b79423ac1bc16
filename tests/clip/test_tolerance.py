"""--tolerance: the bound holds for compiled code, by a measure that is made here."""
import math
import re

import support
from clip.captures import JOINTS, capture, write_character
from qua.qua_reference import rotate
from qua.qua_writer import Key, Motion, qua_bytes, turn

MAIN = """
#include <stdio.h>
static void print(const animc_skeleton *skeleton, const animc_clip *clip) {
    animc_transform bones[16];
    animc_matrix matrices[16];
    for (float frame = 0; frame <= clip->duration; frame++) {
        animc_clip_sample(skeleton, clip, frame, bones);
        animc_clip_matrices(skeleton, bones, matrices);
        for (size_t i = 0; i < 12 * skeleton->bone_count; i++) {
            printf("%.9g ", (double)matrices[i / 12].m[i % 12 / 4][i % 4]);
        }
    }
    printf("\\n");
}
"""
AXES = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]


def clip_rows(stats):
    """By name: bytes, form and error. The row for all has no form."""
    rows = re.findall(r"(?m)^ *(?:clip )?(\S+|all clips) +(\d+) bytes +(?:(.*?), )?error (\S+)",
                      stats)
    return {name: (int(size), form, float(error)) for name, size, form, error in rows}


def moved(matrix, point):
    return [sum(a * b for a, b in zip(matrix[row:row + 4], [*point, 1])) for row in (0, 4, 8)]


class Case(support.TestCase):
    def build(self, *arguments, name="hero"):
        return clip_rows(self.animc("build", *arguments, "--name", name, "--stats").out)

    def matrices(self, names):
        """For each asset, every bone's matrix on every frame of its first clip."""
        includes = "".join(f'#include "{name}.c"\n' for name in names)
        calls = "".join(f"print(&{name}_skeleton, {name}_clips);\n" for name in names)
        self.write("main.c", f"{includes}{MAIN}int main(void) {{\n{calls}return 0;\n}}\n")
        program = self.compile(["main.c"], "clip*", ["-O0", "-DANIMC_NO_SIMD"])
        for line in self.command(program).out.splitlines():
            numbers = [float(word) for word in line.split()]
            yield [numbers[at:at + 12] for at in range(0, len(numbers), 12)]


class Bounds(Case):
    def test_a_capture_stays_within_it_and_stats_say_by_how_much(self):
        walk = capture(60, 0)
        self.write("walk.bvh", walk.text())
        cases = [(0.001, "size"), (0.05, "size"), (2, "size"), (500, "size"), (0.05, "speed")]
        rows = [self.build("walk.bvh", "--tolerance", tolerance, "--reach", 3, "--prefer", wish,
                           name=f"c{n}")["walk"] for n, (tolerance, wish) in enumerate(cases)]
        world = [bone for frame in range(60) for bone in walk.world(frame)]
        points = [[3 * part for part in axis] for axis in AXES]
        played = self.matrices([f"c{n}" for n in range(len(cases))])
        for (tolerance, _), (_, _, stated), matrices in zip(cases, rows, played):
            self.assertEqual(len(matrices), 60 * len(JOINTS))
            error = max(math.dist(moved(matrix, point),
                                  [a + b for a, b in zip(place, rotate(rotation, point))])
                        for matrix, (rotation, place) in zip(matrices, world) for point in points)
            self.assertLessEqual(error, tolerance + 0.00003)
            self.assertAlmostEqual(stated, error, delta=0.00003 + error / 1000)
        sizes = [size for size, _, _ in rows[:4]]
        self.assertEqual(sizes, sorted(set(sizes), reverse=True))
        self.assertEqual([row[1] for row in rows[1::3]], ["splines", "flat frames"])

    def test_steps_scales_and_curves_about_pivots(self):
        self.write("bones.csv", "name,parent,x,y,z\nhip,,0,90,0\narm,hip,20,140,0\n")
        bones = {"hip": [Key(0, curved=True), Key(30, turn("y", 170), (40, 0, 5), (1, 2, 1))],
                 "arm": [Key(10, turn("z", 60)), Key(25, turn("x", -120), scale=(3, 1, 1))]}
        self.write("wave.qua", qua_bytes(Motion(31, bones)))
        arguments = ["wave.qua", "--bones", "bones.csv"]
        self.animc("build", *arguments, "--name", "exact")
        row = self.build(*arguments, "--tolerance", "0.5", "--reach", 10)["wave"]
        self.assertEqual(row[1], "short keys")
        exact, small = self.matrices(["exact", "hero"])
        joints = [(0, 90, 0), (20, 140, 0)] * 31
        error = max(math.dist(moved(a, point), moved(b, point))
                    for a, b, joint in zip(exact, small, joints)
                    for point in ([x + 10 * y for x, y in zip(joint, axis)] for axis in AXES))
        self.assertAlmostEqual(error, row[2], delta=0.02)
        self.assertLessEqual(row[2], 0.5)

    def test_the_default_reach_covers_a_bones_length(self):
        self.write("walk.bvh", capture(30, 0).text())
        self.build("walk.bvh", "--tolerance", "0.5")
        world = [bone for frame in range(30) for bone in capture(30, 0).world(frame)]
        matrices, = self.matrices(["hero"])
        for n, (matrix, (rotation, place)) in enumerate(zip(matrices, world)):
            length = math.hypot(*JOINTS[n % len(JOINTS)].offset) if n % len(JOINTS) else 0
            for direction in [(-1, 0, 0), (0, -0.6, 0.8), (0.6, 0.8, 0)]:
                point = [length * part for part in direction]
                wanted = [a + b for a, b in zip(place, rotate(rotation, point))]
                self.assertLessEqual(math.dist(moved(matrix, point), wanted), 0.5)


class Output(Case):
    def test_equal_clips_share_their_form_and_an_edit_touches_one_clip(self):
        graph = write_character(self.dir)
        self.write("copy.bvh", self.read("walk.bvh"))
        rows = self.build("walk.bvh", "--add-clips", "copy.bvh", "--tolerance", "0.1", name="twice")
        self.assertEqual(rows["copy"][:2], (0, "shared with walk"))

        def walk_tables():
            self.build(graph, "--poses", "--tolerance", "0.1")
            return re.findall(r"(?s)static const \w+ hero_coded_WALK_.*?};", self.read("hero.c"))

        before, fingerprint = walk_tables(), self.read("hero.h")
        self.write("lean.bvh", capture(3, 2).text())
        self.assertEqual((walk_tables(), len(before)), (before, 7))
        self.assertNotEqual(self.read("hero.h"), fingerprint)

    def test_a_program_needs_no_library_and_only_the_decoders_that_it_uses(self):
        self.write("walk.bvh", capture(40, 0).text())
        self.build("walk.bvh", "--tolerance", "0.1")
        sources = [support.RUNTIME / f"animc_clip{part}.c" for part in ("", "_spline")]
        self.command(support.CC, "-r", "-nostdlib", "-fno-pic", "-DANIMC_NO_SIMD", "-I",
                     support.RUNTIME, "hero.c", *sources, "-o", "linked.o")
        self.assertEqual(self.command("nm", "-u", "linked.o").out, "")

    def test_what_cannot_be_done_is_said(self):
        self.write("walk.bvh", capture(9, 0).text())
        self.write("bare.qua", qua_bytes(Motion(9, {0: [Key(0), Key(8, turn("x", 30))]})))
        for arguments, status, cause in [
            (["walk.bvh", "--tolerance", "1e-9"], 1, "no form keeps 'walk' within 1e-09"),
            (["walk.bvh", "--tolerance", "0"], 2, "a distance above 0"),
            (["walk.bvh", "--tolerance", "1mm"], 2, "in the model's units"),
            (["walk.bvh", "--tolerance", "1", "--reach", "nan"], 2, "--reach takes"),
            (["walk.bvh", "--reach", "3"], 2, "--reach needs --tolerance"),
            (["bare.qua", "--tolerance", "1"], 0, "give --reach"),
        ]:
            self.assertIn(cause, self.animc("check", *arguments, status=status).err)


@support.needs_corpus
class Sizes(Case):
    def test_captures_take_less_than_with_acl(self):
        first, *others = sorted((support.CORPUS / "bvh" / "takes").glob("*.bvh"))
        added = [word for path in others for word in ("--add-clips", path)]
        size, _, error = self.build(first, *added, "--tolerance", "0.1", "--reach", 3)["all clips"]
        self.assertLessEqual(error, 0.1)
        self.assertLess(size, 0.85 * 137_211)

    def test_motions_keyed_by_hand_take_half(self):
        folder = support.CORPUS / "moa" / "poo"
        added = [word for path in sorted(folder.glob("*.qua")) for word in ("--add-clips", path)]
        stats = self.animc("build", folder / "poo.sig", *added, "--tolerance", 1, "--stats").out
        as_keys = int(re.search(r"(\d+) bytes without --tolerance", stats)[1])
        self.assertLess(clip_rows(stats)["all clips"][0], as_keys / 2)
