"""What the commands make of a model: generated code, diff, dump, stats and the report."""
import difflib
import json
import re

import support
from draw.pictures import pictures_of_page
from model.common import AS_STORED, FIXTURES, TO_Y_UP, ModelTest
from model.writers import (SQUARE, X_HEADER, x_clip, x_frame, x_keys, x_material, x_material_list,
                           x_mesh)

ARM = (FIXTURES / "arm.x").read_text()
EXAMPLE = support.ROOT / "examples" / "windmill"
MODEL_RUNTIME = support.RUNTIME / "animc_model.c"


class GeneratedCode(ModelTest):
    def test_the_example(self):
        self.animc("build", EXAMPLE / "windmill.x", *TO_Y_UP, "--verify",
                   "-o", EXAMPLE / "generated")
        sources = [EXAMPLE / "main.c", EXAMPLE / "generated" / "windmill.c", MODEL_RUNTIME]
        program = self.compile(sources, "clip*", ["-I", str(EXAMPLE / "generated")])
        start, eighth, turn = (self.command(program, time).out for time in (0, 500, 4000))
        self.assertEqual(set(start), set(" :^#\n"))
        self.assertEqual(start, turn)
        self.assertNotEqual(start, eighth)

    def test_the_tables_hold_what_the_file_says(self):
        self.link([self.write("arm.x", ARM.replace("0.5;; 0.0; 0.0; 0.0;;", "0.75;; 1; 2; 3;;"))])
        skin = self.corners((0, AS_STORED, 0))[0][3:]
        self.assertEqual([corner.uv for corner in skin],
                         [(x / 2, 0.5 - 2 * y) for x, y, _ in (c.position for c in skin)])
        self.write("main.c", """#include "m0.h"
            #include <stdio.h>
            static void put(const float *values, int count) {
                for (int i = 0; i < count; i++) printf("%g ", (double)values[i]);
            }
            int main(void) {
                const animc_material *sleeve = &m0_model.materials[M0_MATERIAL_SLEEVE];
                put(sleeve->diffuse, 4), put(&sleeve->power, 1);
                put(sleeve->specular, 3), put(sleeve->emissive, 3);
                put(m0_model.bounds.least, 3), put(m0_model.bounds.most, 3);
                put(m0_model.meshes[M0_MESH_HAND].bounds.most, 3);
                printf("%s %d %d %d", m0_model.textures[sleeve->texture], M0_MAX_VERTICES,
                       M0_MAX_BINDINGS, m0_model.axes == ANIMC_AXES_LEFT_Y_UP);
            }\n""")
        self.assertEqual(self.command(self.compile(["main.c", "m0.c"], "none")).out,
                         "0.2 0.4 0.8 1 8 0.5 0.5 0.75 1 2 3 0 -0.25 0 2.5 0.25 0 0.5 0.25 0 "
                         "cloth\\sleeve.png 6 2 1")

    def test_freestanding(self):
        self.animc("build", FIXTURES / "arm.x")
        self.assert_freestanding(["arm.c", MODEL_RUNTIME], "clip*")

    def test_a_model_that_is_only_drawn_links_no_runtime(self):
        self.animc("build", FIXTURES / "arm.x")
        self.write("main.c", '#include "arm.h"\nint main(void) { return arm_model.mesh_count; }\n')
        self.command(self.compile(["main.c", "arm.c"], "none"), status=2)

    @support.needs("c++", "clang")
    def test_hostile_names(self):
        names = ["*/", "??/", "a\\", "int", "count", "Walk", "walk", "a-b", "a_b", "歩く", "%s$id",
                 "<script>", "1", "a#2", "a"]
        text = X_HEADER
        for name in names:
            quoted = f'"{name}"'
            materials = x_material_list([0], [x_material(quoted, texture=name)])
            text += x_frame(quoted, x_mesh(SQUARE, [(0, 1, 2)], materials, quoted))
            text += x_clip(quoted, {quoted: x_keys(2, [(0, (1, 2, 3))])})
        self.animc("build", self.write("h.x", text))
        self.write("main.c", """#include "h.h"
            #include <stdio.h>
            int main(void) {
                for (unsigned i = 0; i < H_NODE_COUNT; i++)
                    printf("%s %s %s %s %s\\n", h_node_name(i), h_mesh_name(i), h_material_name(i),
                           h_model.textures[i], h_clip_name(i));
                return h_node_name(H_NODE_COUNT) != NULL;
            }\n""")
        program = self.compile(["main.c", "h.c"], "none", compiler="clang")
        self.assertEqual(self.command(program).out.splitlines(), [" ".join([n] * 5) for n in names])
        self.command("c++", "-std=c++11", *support.STRICT, "-fsyntax-only", "-I", support.RUNTIME,
                     "-xc++", "h.h")
        self.assertEqual([node["name"] for node in self.dump("h.x")["nodes"]], names)
        self.animc("report", "h.x", "-o", "h.html")
        self.assertNotIn("<script>", self.read("h.html"))

    def test_moving_a_vertex_changes_few_lines(self):
        def lines(moved):
            grid = [(x, y, 0) for x in range(5) for y in range(5)]
            faces = [(i, i + 1, i + 6, i + 5) for i in range(19) if i % 5 < 4]
            other = [(2.5, 2, 0) if moved and point == (2, 2, 0) else point for point in grid]
            frames = [x_frame(f"f{i}", x_mesh(other if i == 3 else grid, faces)) for i in range(9)]
            self.animc("build", self.write("g.x", X_HEADER + "".join(frames)))
            return (self.read("g.h") + self.read("g.c")).splitlines()

        added = [line for line in difflib.unified_diff(lines(False), lines(True)) if line[0] == "+"]
        self.assertEqual(len(added[1:]), 3, "the vertex, and the fingerprint in each file")

    @support.needs("arm-none-eabi-gcc", "arm-none-eabi-size")
    def test_stats_are_the_size_on_a_32_bit_target(self):
        outcome = self.animc("build", FIXTURES / "arm.x", "--stats")
        total = int(re.search(r"total +(\d+)", outcome.out)[1])
        self.command("arm-none-eabi-gcc", "-Os", "-fdata-sections", "-nostdlib", "arm.c",
                     "-I", support.RUNTIME, "-Wl,--gc-sections,-e,arm_model", "-o", "arm.elf")
        size = int(self.command("arm-none-eabi-size", "arm.elf").out.split()[6])
        self.assertAlmostEqual(total, size, delta=8)


class Review(ModelTest):
    def changes(self, text):
        self.write("new.x", text)
        outcome = self.animc("diff", FIXTURES / "arm.x", "new.x", "--format", "json", status=None)
        subjects = re.findall(r'"subject": (".*?")', outcome.out)
        self.assertEqual(outcome.status, int(bool(subjects)), outcome.err)
        return [json.loads(subject).split(" (")[0] for subject in subjects]

    def test_diff_names_what_changed_and_the_fingerprint_follows(self):
        fingerprints = {self.dump(FIXTURES / "arm.x")["fingerprint"]}
        for old, new, subjects in [
            ("0.5; 0.0; 0.0;;", "0.75; 0.0; 0.0;;",
             ["bounds", "mesh hand, bounds", "mesh hand, positions"]),
            ("3; 0, 1, 2;;", "3; 0, 2, 1;;", ["mesh hand, positions"]),
            ("1;\n        3; 0, 1, 2;;", "2; 3; 0,1,2;, 3; 0,1,2;;", ["triangles", "mesh hand"]),
            ("0.0; 0.0; -1.0;;", "0.0; 0.6; -0.8;;", ["mesh arm, normals"]),
            ("0.5; 1.0;,", "0.5; 0.9;,", ["mesh arm, texture coordinates"]),
            ("0, 1;\n", "1, 0;\n", ["mesh arm, materials"]),
            ("1.0, 1.0, 0.5, 0.5;", "1.0, 1.0, 0.5, 0.25;", ["mesh arm, skin weights"]),
            ("sleeve.png", "cuff.png", ["material sleeve"]),
            ("8.0;", "8.000001;", ["material sleeve"]),
            ("Frame body {", "Frame hat {} Frame body {", ["node hat"]),
            ("Frame body {",
             "Frame body { FrameTransformMatrix { 2,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1 }",
             ["node body, translation", "node body, scale"]),
            ("0.707107, 0.0, 0.0,", "0.707107, 0.1, 0.0,", ["clip bend, rotation of elbow"]),
            ("{ 10; }", "{ 20; }", ["clip bend"]),
            ("Set bend", "Set flex", ["clip bend", "clip flex"]),
        ]:
            self.assertEqual(ARM.count(old), 1, old)
            self.assertEqual(self.changes(ARM.replace(old, new)), subjects)
            fingerprint = self.dump("new.x")["fingerprint"]
            self.assertNotIn(fingerprint, fingerprints, new)
            fingerprints.add(fingerprint)

    def test_diff_shows_the_first_value_that_differs(self):
        for old, new, line in [
            ("0.5; 0.0; 0.0;;", "0.5; 0.1; 0.0;;", "positions: was (0.5, 0, 0), now (0.5, 0.1, 0)"),
            ("0.5; 1.0;,", "0.5; 0.9;,", "(the first of 3 corners): was (0.5, 1), now (0.5, 0.9)"),
            ("1.0, 1.0, 0.5, 0.5;", "1.0, 1.0, 0.5, 0;",
             "was shoulder (0.5) + elbow (0.5), now elbow (1)"),
            ("-1,0,0,1;;", "-1,0,0.1,1;;", "another inverse bind matrix"),
            ("      0; 4;", "      2; 4;", "1) at tick 0, now (0, 0, 0, 1) at tick 2"),
            ("{ elbow }", "{ elbow } AnimationKey { 1; 1; 0; 3; 2,2,2;; }",
             "clip bend, scale of elbow: was no key, now (2, 2, 2) at tick 0"),
        ]:
            self.write("new.x", ARM.replace(old, new))
            self.assertIn(line, self.animc("diff", FIXTURES / "arm.x", "new.x", status=1).out)

    def test_diff_sees_through_order_and_idle_keys(self):
        idle = "{ elbow } AnimationKey { 1; 2; 0; 3; 1,1,1;;, 9; 3; 1,1,1;;; }"
        self.assertEqual(self.changes(ARM.replace("{ elbow }", idle)), [])
        self.assertEqual(self.changes(ARM), [])
        self.assertEqual(self.changes(ARM.replace("3; 0, 1, 2;;", "3; 1, 2, 0;;")), [])
        skeleton, body = ARM.index("Frame shoulder"), ARM.index("Frame body")
        self.assertEqual(self.changes(ARM[:skeleton] + ARM[body:] + ARM[skeleton:body]), [])

    def test_diff_of_a_new_parent(self):
        mesh = x_mesh(SQUARE, [(0, 1, 2)])
        self.write("a.x", X_HEADER + x_frame("a", mesh + x_frame("b")))
        self.write("b.x", X_HEADER + x_frame("a", mesh) + x_frame("b"))
        self.assertIn("node b, parent: was a, now (none)",
                      self.animc("diff", "a.x", "b.x", status=1).out)

    def test_dump(self):
        lines = self.animc("dump", FIXTURES / "arm.x").out.splitlines()
        for line in [
            "model (DirectX text): 4 nodes, 2 meshes, 9 vertices, 5 triangles, 3 materials, "
            "1 texture, 1 clip",
            "axes: left-handed, Y up, clockwise",
            "bounds: (0, -0.25, 0) to (2.5, 0.25, 0)",
            "node elbow in shoulder: at (1, 0, 0)",
            "mesh arm: 6 vertices, 4 triangles, on node body, skinned to 2 nodes",
            "clip bend: 10 ticks at 10 a second (1000 ms)",
            "    elbow: rotation 2 keys",
        ]:
            self.assertIn(line, lines)

    def figures(self, path):
        return pictures_of_page(self.animc("report", path).out)

    def test_the_report_draws_upright_views_without_back_faces_and_a_strip(self):
        figures = self.figures(EXAMPLE / "windmill.x")
        self.assertEqual(len(figures), 3 + 6)
        self.assertEqual(len(set(figures[3:6])), 3)  # four sails repeat after half a turn
        front = self.figures(self.write("s.x", X_HEADER + x_mesh(SQUARE, [(0, 3, 2, 1)])))[0]
        back = self.figures(self.write("s.x", X_HEADER + x_mesh(SQUARE, [(0, 1, 2, 3)])))[0]
        self.assertEqual((bool(front.covered()), bool(back.covered())), (True, False))
        # Seen from the side, the tent is narrow at the top and wide at the bottom.
        rows = [y for _, y in self.figures(FIXTURES / "tent.dxf")[1].covered()]
        self.assertLess(10 * rows.count(min(rows) + 3), max(map(rows.count, set(rows))))
        self.assertGreater(sum(rows) / len(rows), (min(rows) + max(rows)) / 2)
