"""The C for one .qua file: what it costs, what it needs, and that every build gives one result."""
import copy
import difflib
import platform
import random
import re
import shutil
from pathlib import Path

import support
from qua import qua_reference as reference
from qua.qua_writer import Key, Motion, qua_bytes, turn
from qua.write_fixtures import FIXTURES, fixtures

SKELETON = """name,number,parent,x,y,z
hand,2,arm,6,14,1
hip,0,,0,9,0
arm,1,hip,2,14,0
"""

# Prints transforms and matrices, sampled and blended at odd times, with every bit.
EVERY_BIT = r"""
#include "m.h"
#include <stdio.h>
static void print(const float *values, int count) {
    for (int i = 0; i < count; i++) {
        printf("%.9g ", (double)values[i]);
    }
}
int main(void) {
    static animc_transform bones[M_BONE_COUNT], other[M_BONE_COUNT];
    static animc_matrix matrices[M_BONE_COUNT];
    for (int eighth = 0; eighth < 8 * (int)M_FRAMES; eighth += 3) {
        m_sample((float)eighth / 8, bones);
        m_sample(5, other);
        animc_clip_blend(bones, other, 0.3125f, M_BONE_COUNT, bones);
        m_skin(bones, matrices);
        for (int bone = 0; bone < M_BONE_COUNT; bone++) {
            print(bones[bone].rotation, 4);
            print(bones[bone].translation, 3);
            print(bones[bone].scale, 3);
            for (int row = 0; row < 3; row++) {
                print(matrices[bone].m[row], 4);
            }
            printf("\n");
        }
    }
    return 0;
}
"""


class Case(support.TestCase):
    def build(self, motion, *options):
        self.outcome = self.animc("build", self.write("m.qua", qua_bytes(motion)), *options)
        return self.read("m.h") + self.read("m.c")

    def build_skinned(self):
        motion = reference.random_motion(random.Random(5), 4, [0, 1, 2], curves=False)
        self.build(motion, "--bones", self.write("bones.csv", SKELETON))
        self.write("main.c", EVERY_BIT)
        return motion


class Tables(Case):
    def plain(self):
        return Motion(40, {
            0: [Key(5, turn("x", 10)), Key(10, turn("x", 70), (1, 2, 3)), Key(20, turn("x", 70))],
            1: [Key(0, turn("y", 30), scale=(2, 2, 2))],
        })

    def test_spellings_of_one_motion_give_the_same_bytes(self):
        other = self.plain()
        other.version, other.name = 13, "another"
        other.bones[0] += [Key(30, turn("x", 70)), Key(39, turn("x", 430))]
        other.bones[0][1].rotation = [-4 * part for part in turn("x", 70)]
        other.bones[1] += [Key(n, turn("y", 390), (-0.0, 0, 0), (2, 2, 2)) for n in (7, 8, 9)]
        other.bones = {1: other.bones[1][::-1], 0: other.bones[0]}
        self.assertEqual(self.build(other), self.build(self.plain()))

    def test_constant_channels_and_repeated_keys_take_no_room(self):
        def cost(keys):
            self.build(Motion(40, {0: keys}), "--stats")
            return int(re.search(r"poses +(\d+) bytes", self.outcome.out + self.outcome.err)[1])

        bare = cost([])
        self.assertEqual(cost([Key(frame) for frame in range(40)]), bare)
        # A group of 3 words, the bone, the end mark, and one key of 8 bytes.
        self.assertEqual(cost([Key(frame, turn("x", 9)) for frame in range(40)]), bare + 18)
        # Where it leaves and reaches each of two poses: 4 times and 4 keys.
        plateau = [Key(frame, turn("x", 9 * (10 <= frame < 30))) for frame in range(40)]
        self.assertEqual(cost(plateau), bare + 10 + 4 * 4 + 4 * 8)

    def test_an_edit_of_one_key_changes_its_line_and_the_fingerprint(self):
        motion = reference.random_motion(random.Random(1), 4, list(range(30)), curves=False)
        motion.bones[9] = [Key(frame, turn("x", 9 * frame)) for frame in range(5)]
        edited = copy.deepcopy(motion)
        edited.bones[9][2].rotation = turn("y", 5)
        lines = difflib.unified_diff(*(self.build(m).splitlines() for m in (motion, edited)), n=0)
        added = [line for line in lines if re.match(r"\+[^+]", line)]
        self.assertEqual([("FINGERPRINT" in line, "#9 at 2" in line) for line in added],
                         [(True, False), (True, False), (False, True)])

    def test_the_fingerprint_follows_everything_that_is_compiled(self):
        edits = [self.plain() for _ in range(8)]
        edits[1].frames = 41
        edits[2].loop = edits[3].loop = "jump"
        edits[3].jump = 1
        edits[4].bones[0][0].frame = 6
        edits[5].bones[1][0].scale = (2, 2, 3)
        edits[6].bones[2] = edits[6].bones.pop(1)
        edits[7].bones[1][0].rotation = turn("y", 31)
        prints = {re.search(r"0x\w{16}", self.build(motion))[0] for motion in edits}
        self.assertEqual(len(prints), len(edits))

    def test_no_libc_no_libm_and_no_writable_data(self):
        self.build_skinned()
        self.assert_freestanding(["m.c"], "clip*")

    @support.needs("clang")
    def test_clang_calls_no_library_either(self):
        self.build_skinned()
        for flags in (["-O2"], ["-Os", "-DANIMC_NO_SIMD"]):
            linked = self.compile(["m.c"], "clip*", [*flags, "-r", "-nostdlib", "-fno-pic"],
                                  compiler="clang")
            self.assertEqual(self.command("nm", "-u", linked).out, "")

    @support.needs("arm-none-eabi-gcc")
    def test_it_links_for_cortex_m_with_only_the_compilers_helpers(self):
        self.build_skinned()
        runtime = sorted(support.RUNTIME.glob("animc_clip*.c"))
        for flags in (["-mcpu=cortex-m0", "-Os"], ["-mcpu=cortex-m4", "-mfloat-abi=hard", "-O2"]):
            self.command("arm-none-eabi-gcc", *flags, *support.STRICT, "-nostdlib",
                         "-e", "m_sample", "-I", support.RUNTIME, "m.c", *runtime, "-lgcc")
            self.assertNotIn("vfm", self.command("arm-none-eabi-objdump", "-d", "a.out").out)


class Running(Case):
    def assert_harness_agrees(self, path):
        self.animc("build", path, "--name", "m", "--harness")
        trace = self.command(self.compile(["m.c", "m_harness.c"], "clip*")).out
        self.assertEqual(trace, self.animc("run", path).out)
        return trace

    def test_the_fixtures_play_as_they_were_written(self):
        for path, motion in fixtures().items():
            rows = reference.parse_trace(self.animc("run", path).out)
            reference.assert_traces_agree(rows, reference.trace(motion), 0.0002)
        self.assertNotEqual(self.assert_harness_agrees(FIXTURES / "named13.qua"), "")

    def test_a_motion_without_bones_compiles(self):
        path = self.write("m.qua", qua_bytes(Motion(3, {})))
        self.assertEqual(self.assert_harness_agrees(path), "")

    @support.needs("c++")
    def test_hostile_names_stay_text(self):
        names = ["", "count", "COUNT", "#1", "1", "%s$id", "a\nb", "*/", "??/", "end\\", '"', "int",
                 "Arm", "arm", "a-b", "a_b", "表" * 127]
        motion = Motion(3, {name: [Key(0), Key(2, turn("x", n), (n, 0, 0))]
                            for n, name in enumerate(names)})
        trace = self.assert_harness_agrees(self.write("m.qua", qua_bytes(motion)))
        self.write("names.cpp", '#include "m.h"\n#include <stdio.h>\nint main() {\n'
                   'for (unsigned i = 0; m_bone_name(i); i++) printf("%s\\t", m_bone_name(i));\n'
                   "return m_bone_hash(0) != 0x02CC5D05 || m_bone_hash(M_BONE_COUNT) != 0; }\n")
        self.command("c++", "-std=c++11", *support.STRICT, "-I", support.RUNTIME, "-c", "names.cpp")
        printed = self.command(self.compile(["m.c", "names.o"], "clip*")).out
        self.assertEqual(printed.split("\t")[:-1], names)
        self.assertIn("\t%s$id\t", trace)

    def test_matrices_move_a_vertex_about_each_joint_up_the_chain(self):
        motion = self.build_skinned()
        joints = {0: (0, 9, 0), 1: (2, 14, 0), 2: (6, 14, 1)}
        lines = self.command(self.compile(["main.c", "m.c"], "clip*")).out.splitlines()
        self.assertGreater(len(lines), 60)
        for index, line in enumerate(lines):
            numbers = [float(word) for word in line.split()]
            vertex = point = [index % 5, 7 - index % 11, 3]
            for bone in range([2, 0, 1][index % 3], -1, -1):
                keys, joint = motion.bones[bone], joints[bone]
                pose = reference.blend(reference.bone_pose(keys, index // 3 * 3 / 8),
                                       reference.bone_pose(keys, 5), 0.3125)
                scaled = [(p - j) * s for p, j, s in zip(point, joint, pose[7:])]
                point = [sum(parts) for parts in
                         zip(reference.rotate(pose[:4], scaled), joint, pose[4:7])]
            for row, wanted in zip((numbers[10:14], numbers[14:18], numbers[18:]), point):
                self.assertAlmostEqual(sum(a * b for a, b in zip(row, [*vertex, 1])), wanted,
                                       delta=0.01)

    def test_every_instruction_set_gives_the_same_bits(self):
        self.build_skinned()
        wanted = self.command(self.compile(["main.c", "m.c"], "clip*")).out
        fusing = ["-std=gnu99", "-O2", "-ffp-contract=fast"]
        builds = [(support.CC, [], [*fusing, "-DANIMC_NO_SIMD"])]
        cpu = Path("/proc/cpuinfo")
        if platform.machine() == "x86_64" and cpu.exists() and " fma " in cpu.read_text():
            builds = [("gcc", [], [*fusing, "-mfma"]), ("gcc", [], [*fusing, "-mfpmath=387"]),
                      ("clang", [], [*fusing, "-mfma", "-DANIMC_NO_SIMD"])]
        builds += [("aarch64-linux-gnu-gcc", ["qemu-aarch64"], [*fusing, "-static"]),
                   ("powerpc-linux-gnu-gcc", ["qemu-ppc"], [*fusing, "-static"])]
        for compiler, emulator, flags in builds:
            with self.subTest(compiler=compiler, flags=flags):
                if not all(map(shutil.which, [compiler, *emulator])):
                    self.skipTest("not installed")
                sources = ["main.c", "m.c", support.RUNTIME / "animc_clip_matrix.c"]
                program = self.compile(sources, "clip", flags, compiler=compiler)
                self.assertEqual(self.command(*emulator, program).out, wanted)
