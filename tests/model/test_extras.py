"""What goes beyond the first release's tables: textures, compact vertices, reviews, characters."""
import math
import re
import unittest

import support
from model.common import AT_REST, FIXTURES, ModelTest, dot, unit
from model.gltf_writer import Gltf, data_uri, png, tentacle
from model.samples import GREEN, RED, doll, flag, greeting, motion_bytes
from model.shown import FRAME_MS, ShownTest
from model.sig_writer import Material
from model.writers import SQUARE, X_HEADER, x_clip, x_frame, x_keys, x_mesh
from qua.qua_writer import Motion

BLACK = (0, 0, 0, 255)
PENGUIN = support.ROOT / "examples" / "penguin"
MOA = support.CORPUS / "moa"


class Tables(ShownTest):
    def test_textures_and_compact_vertices(self):
        model = doll()
        model.materials += [Material(6, "keyed", "art\\KEY.png", transparency=1),
                            Material(7, "twin", "twin.png")]
        self.write("m.sig", model.pack())
        for name in ("Cloth.PNG", "twin.png", "art/key.png"):
            self.write(name, png([[RED, BLACK], [GREEN, GREEN]]))
        self.write("torn.png", png([[GREEN]]))
        self.write("m.qua", motion_bytes(greeting()))
        self.write("t.glb", tentacle(9, keys=9, bones=7, weights=4).binary())
        doll_options = ["m.sig", "--add-clips", "m.qua", "--depfile", "m.d", "--textures"]
        self.link_shown([*doll_options, "rgba8"], [*doll_options, "argb1555"],
                        [FIXTURES / "flag.gltf", "--textures", "indexed"],
                        ["t.glb"], ["t.glb", "--vertices", "compact"],
                        [FIXTURES / "arm.x", "--vertices", "compact"])
        for rest, torn in (self.show((m, AT_REST, 0), (m, 0, 3 * FRAME_MS)) for m in (0, 1)):
            self.assertEqual(rest.materials["cloth"].image, [2, 2, 0xFFFF0000, 0xFF000000])
            self.assertEqual(rest.materials["keyed"].image, [2, 2, 0xFFFF0000, 0])
            self.assertEqual(torn.materials["cloth"].image, [1, 1, 0xFF00FF00])
        self.assertEqual(self.read("m0.c").count("ANIMC_TEXELS"), 3)  # the twin is stored once
        self.assertLessEqual({"Cloth.PNG", "torn.png", "art/key.png"},
                             set(self.read("m.d").replace("./", "").split()))
        self.assertEqual(self.show((2, AT_REST, 0))[0].materials["cloth"].image,
                         [2, 1, 0xFFFF0000, 0xFF00FF00])

        position, degrees, uv, weight = map(float, re.search(
            r"positions within (\S+), normals (\S+) degrees, uv (\S+), weights (\S+)\.",
            self.read("m4.h")).groups())
        self.assertTrue(position <= 3 / 65535 and degrees < 1 and uv < 1 / 65535
                        and weight < 1 / 255)
        exact, compact, exact_posed, compact_posed = self.show(
            (3, AT_REST, 0), (4, AT_REST, 0), (3, 0, 150), (4, 0, 150))
        for a, b in zip(exact.corners, compact.corners, strict=True):
            self.assert_near([a.position], [b.position], 2 * position)
            self.assert_near([a.uv], [b.uv], 2 * uv)
            self.assertGreater(dot(unit(a.normal), b.normal),
                               math.cos(math.radians(degrees)) - 1e-4)
        # In this pose no two bones take a vertex more than 1 apart.
        self.assert_near(compact_posed.positions(), exact_posed.positions(), 2 * weight)
        self.assertGreater(math.dist(exact.positions()[-1], exact_posed.positions()[-1]), 0.1)
        self.assert_near(self.show((5, AT_REST, 0))[0].box(),
                         self.dump(FIXTURES / "arm.x")["bounds"].values(), 1e-4)

    def test_compact_normals_in_every_direction(self):
        normals = [unit([math.sin(7 * i), math.cos(3 * i), math.sin(i) - 0.1]) for i in range(600)]
        normals[:6] = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
        file = Gltf()
        file.add("nodes", mesh=file.mesh(file.primitive(normals, NORMAL=normals)))
        vertices = self.dump(self.write("m.glb", file.binary()), "--vertices",
                             "compact")["meshes"][0]["vertices"]
        self.assert_near([vertex["normal"] for vertex in vertices], normals, math.radians(1))

    @support.needs("arm-none-eabi-gcc")
    def test_stats_are_the_size_on_a_32_bit_target(self):
        self.write("cloth.png", png([[RED] * 4]))
        self.write("torn.png", png([[GREEN] * 4]))
        self.write("m.sig", doll().pack())
        printed = self.animc("build", "m.sig", "--add-clips", FIXTURES / "doll_greet.qua",
                             "--stats",
                             "--vertices", "compact", "--textures", "rgba8")
        self.command("arm-none-eabi-gcc", "-O0", "-I", support.RUNTIME, "-c", "m.c")
        symbols = self.command("arm-none-eabi-nm", "-S", "m.o").out
        sizes = {name: int(size, 16) for size,
                 name in re.findall(r"(?m)^\w+ (\w+) [rR] (m_\w+)$", symbols)}
        self.assertEqual(sizes["m_vertices_SLEEVE"] + sizes["m_weights_SLEEVE"], 4 * 20)
        total = int(re.search(r"total +([\d,]+)", printed.out + printed.err)[1].replace(",", ""))
        self.assertEqual(total, sum(sizes.values()))

    def test_it_needs_no_library(self):
        self.animc("build", FIXTURES / "flag.gltf", "--vertices", "compact", "--textures", "rgba8")
        # Only the optimiser turns loops into calls of memcpy, so one level is enough.
        self.command(support.CC, "-O2", "-ffreestanding", "-nostdlib", "-fno-pic",
                     "-fno-stack-protector",
                     "-r", "-I", support.RUNTIME, "flag.c", *support.runtime_sources("model*"),
                     "-o", "all.o")
        needed = self.command("nm", "-u", "all.o").out.split()[1::2]
        self.assertEqual([name for name in needed if not name.startswith("animc_")], [])

    def test_what_cannot_be_compiled_in(self):
        self.write("m.sig", doll().pack())
        outcome = self.animc("build", "m.sig", "--textures", "rgba8", status=1)
        self.assertRegex(outcome.err, r"m.sig: error: at byte 940: .*cloth.png")
        self.write("t.glb", tentacle(600, bones=300).binary())
        self.assertIn("can have 256",
                      self.animc("check", "t.glb", "--vertices", "compact", status=1).err)

    def test_hundreds_of_meshes_share_their_arrays(self):
        frames = (x_frame(f"f{i}", x_mesh([(x + i, y, z) for x, y, z in SQUARE], [(0, 1, 2)]))
                  for i in range(257))
        self.link([self.write("m.x", X_HEADER + "".join(frames))])
        self.assertEqual(self.read("m0.c").count("static const struct {"), 3)
        corners, = self.corners((0, AT_REST, 0))
        self.assertEqual([corner.position[0] for corner in corners[::3]], list(range(257)))


class Review(ModelTest):
    def changes(self, old, new, *options, extension="glb"):
        self.write(f"old/m.{extension}", old)
        self.write(f"new/m.{extension}", new)
        outcome = self.animc("diff", f"old/m.{extension}", f"new/m.{extension}", *options,
                             status=None)
        lines = re.findall(r"(?m)^ *((?:clip|mesh|morph|material|image|node) .*)$", outcome.out)
        self.assertEqual(outcome.status, int(bool(lines)), outcome.out + outcome.err)
        return lines

    def test_diff_names_what_an_artist_changed(self):
        def keyed(times, weights, way="LINEAR"):
            return lambda file: file.json["animations"][0]["samplers"][0].update(
                input=file.accessor(times), output=file.accessor(weights), interpolation=way)

        def primitive(file):
            return file.json["meshes"][0]["primitives"][0]

        for edit, lines in [
            (lambda f: f.json["images"][0].update(uri=data_uri(png([[RED, RED]]))),
             [r"image stripes: was #00FF00 at \(1, 0\), now #FF0000"]),
            (lambda f: f.json["images"][0].update(uri=data_uri(b"junk")),
             ["image stripes: was .* embedded"]),
            (lambda f: f.json["materials"][0].update(doubleSided=True),
             ["material cloth: .* now .*two-sided"]),
            (lambda f: primitive(f)["attributes"].update(COLOR_0=f.accessor([(1, 0, 0)] * 4)),
             [r"mesh flag, vertex colours .* now \(255, 0, 0, 255\)"]),
            (lambda f: primitive(f)["targets"][0].update(POSITION=f.accessor([(0, 0, 1),
                                                                              (0, 0, 0)] * 2)),
             ["morph gust: was moves 2 vertices .* now as many, but other"]),
            (keyed([0, 1], [0, 0.5]),
             ["clip fly, morph gust: was 0.5 at 0.5 s, now 0.25 at 0.5 s"]),
            (keyed([0, 1], [0, 1], "STEP"),
             ["clip fly, morph gust: was 0.5 at 0.5 s, now 0 at 0.5 s"]),
            (keyed([0, 0.25, 1], [0, 0.25, 1]), []),
            (lambda f: f.json["animations"][0]["channels"].pop(),
             ["clip fly, translation of pole"]),
            (lambda f: f.json.update(extras={"note": 1}), []),
        ]:
            new = flag()
            edit(new)
            found = self.changes(flag().binary(), new.binary())
            self.assertEqual(len(found), len(lines), found)
            for line, pattern in zip(found, lines):
                self.assertRegex(line, pattern)

    def test_diff_compares_each_sides_own_images_and_keys(self):
        later = greeting()
        later.extras[-1] = ("switch", "hand", 16, (3, 0))
        for side, colour, motion in ("old", RED, greeting()), ("new", GREEN, later):
            self.write(f"{side}/cloth.png", png([[colour]]))
            self.write(f"{side}/torn.png", png([[BLACK]]))
            self.write(f"{side}/m.qua", motion_bytes(motion))
        lines = self.changes(doll().pack(), doll().pack(), "--textures", "rgb565", "--add-clips",
                             "m.qua", extension="sig")
        self.assertEqual(len(lines), 2, lines)
        self.assertEqual(lines[0], "clip m, switch 3: was 0 at frame 15, now 1 at frame 15")
        self.assertRegex(lines[1], "^image cloth.png: was #FF0000")

    def test_a_key_on_the_line_between_its_neighbours_is_no_change(self):
        def moving(*keys):
            return (X_HEADER + x_frame("f", x_mesh(SQUARE, [(0, 1, 2)]))
                    + x_clip("s", {"f": x_keys(2, [(tick, (x, 0, 0)) for tick, x in keys])}))

        old = moving((0, 0), (10, 1))
        self.assertEqual(self.changes(old, moving((0, 0), (3, 0.3), (10, 1)), extension="x"), [])
        self.assertEqual(len(self.changes(old, moving((0, 0), (3, 0.31), (10, 1)), extension="x")),
                         1)


class Characters(ModelTest):
    PARTS = "[cm][lo][idt]*"  # clip, model and motion

    def test_looks_through_a_blend(self):
        self.write("doll.sig", doll().pack())
        self.write("greet.qua", motion_bytes(greeting()))
        self.write("rest.qua", motion_bytes(Motion(9, {"hand": []}, name="rest")))
        self.write("c.animc",
                   'model "doll.sig"\nanimations "greet.qua", "rest.qua"\nblend 5\nevent go\n'
                   "motion greet {\n on go -> rest\n}\nmotion rest { loop repeat }\n")
        self.animc("build", "c.animc", "--werror")
        self.write("main.c", """#include "c.h"
            #include <stdio.h>
            int main(void) {
                static c_look look;
                c_state state;
                c_init(&state);
                for (int tick = 0; tick < 24; tick++) {
                    c_tick(&state, tick == 16 ? C_EVENT_GO : 0);
                    c_animate_look(&state, 0, &look);
                    c_animate_look(&state, 0, &look);
                    printf("%u %g %g %d\\n", (unsigned)c_pose(&state).frame,
                           look.slots[C_MORPH_SMILE],
                           animc_look_alpha(&c_extras, look.slots, C_MATERIAL_SKIN),
                           animc_look_shows(&c_extras, look.slots, C_MESH_SLEEVE));
                }
                return 0;
            }""")
        printed = self.command(self.compile(["main.c", "c.c"], self.PARTS)).out
        rows = [list(map(float, line.split())) for line in printed.splitlines()]
        frame, _, alpha, shown = rows[15]
        self.assertEqual((round(alpha, 4), shown), (round(2 - frame / 10, 4), 0))
        # The weight blends in five steps. The alpha and the switch keep their values until the end.
        self.assert_near([row[1:] for row in rows[16:22]],
                         [(1.5 * (1 - step / 4), alpha, 0) for step in range(5)] + [(0, 0.5, 1)])

    def test_the_penguin_from_blender(self):
        self.animc("build", PENGUIN / "penguin.animc", "--werror", "--verify", "-o",
                   PENGUIN / "generated")
        program = self.compile([PENGUIN / "main.c", PENGUIN / "generated" / "penguin.c"],
                               self.PARTS,
                               ["-O0", f"-I{PENGUIN}/generated"])
        cue, *rows = self.command(program).out.splitlines()
        self.assertRegex(cue, r"squawk, with the beak 9\d% open")
        poses = ["\n".join(row[at:at + 32] for row in rows) for at in (0, 32, 64)]
        self.assertEqual(len(set(poses)), 3)
        self.assertEqual({frozenset(pose) for pose in poses}, {frozenset("#.o \n")})

    @unittest.skipUnless(MOA.is_dir(), "no corpus")
    def test_a_real_graph_and_its_model_need_no_bone_table(self):
        self.write("c.animc", f'graph "{MOA}/poo/poo.moa"\nmodel "{MOA}/poo/poo.sig"\n')
        self.animc("build", "c.animc")
        table = (MOA / "models/poo-kick.expected").read_text(encoding="utf-8")
        kick = [line.split("\t") for line in table.splitlines()]
        wanted = [list(map(float, row[4:])) for row in kick if row[:2] == ["12", "joint"]]
        motion = re.search(r"C_KICK\w*", self.read("c.h"))[0]
        self.write("main.c", """#include "c.h"
            #include <stdio.h>
            int main(void) {
                animc_transform bones[C_NODE_COUNT];
                animc_matrix world[C_NODE_COUNT];
                c_sample(%s, 12, bones);
                animc_model_place(&c_model, bones, world);
                for (int i = 0; i < 3 * C_JOINT_COUNT; i++) {
                    const float *place = c_model_joints[i / 3].place;
                    const float *m = world[c_model_joints[i / 3].node].m[i %% 3];
                    printf("%%f ", m[0] * place[0] + m[1] * place[1] + m[2] * place[2] + m[3]);
                }
                return 0;
            }""" % motion)
        values = list(map(float,
                          self.command(self.compile(["main.c", "c.c"], self.PARTS)).out.split()))
        self.assert_near([values[i:i + 3] for i in range(0, len(values), 3)], wanted, 0.1)
