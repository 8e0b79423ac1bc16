"""Real .sig and glTF files, compiled and run, against tables that other programs made of them."""
import csv
import json
import math
import unittest

import support
from model.common import AT_REST
from model.shown import FRAME_MS, ShownTest

MOA = support.CORPUS / "moa"
GLTF = support.CORPUS / "gltf"


def table(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def numbers(row, *columns):
    return [float(row[column]) for column in columns]


@unittest.skipUnless((MOA / "models").is_dir(), "no corpus")
class Sig(ShownTest):
    def check_totals(self, shown, kind, count):
        meshes = shown.meshes.values()
        totals = {"joints": len(shown.joints), "materials": len(shown.materials),
                  "meshes": sum(1 + mesh.morphs for mesh in meshes),
                  "triangles": sum(mesh.triangles * (1 + mesh.morphs) for mesh in meshes)}
        self.assertEqual(totals[kind], int(count), kind)

    def check_row(self, shown, kind, fields, tolerance):
        if kind == "shown":
            self.assertEqual(len(shown.corners), 3 * int(fields[0]))
        elif kind == "material":
            self.assertEqual(shown.materials[fields[0]].texture, fields[1])
            self.assertAlmostEqual(shown.materials[fields[0]].alpha, float(fields[2]), delta=1e-4)
        elif kind == "joint":
            name, place = list(shown.joints.items())[int(fields[0])]
            self.assertEqual(name.split("#")[0], fields[1])
            self.assert_near([place], [list(map(float, fields[2:]))], tolerance)
        else:
            values = list(map(float, fields))
            actual = {"box": shown.box(), "centroid": [shown.mean("position")]}[kind]
            self.assert_near(actual, [values[:3], values[3:]][:len(actual)], tolerance)

    def test_every_table(self):
        cases = table(MOA / "models" / "index.tsv")
        self.link_shown(*[[MOA / case["sig"]] + (["--add-clips", MOA / case["qua"]]
                                                 if case["qua"] != "-" else []) for case in cases])
        checked = 0
        for number, case in enumerate(cases):
            frames = [] if case["frames"] == "-" else case["frames"].split(",")
            # Just after the frame, so that rounding cannot fall short of a key that steps.
            times = [(number, 0, (int(frame) + 1e-4) * FRAME_MS) for frame in frames]
            shown = dict(zip(["rest", *frames], self.show((number, AT_REST, 0), *times)))
            tolerance = 0.001 * math.dist(*shown["rest"].box())
            text = (MOA / "models" / (case["name"] + ".expected")).read_text(encoding="utf-8")
            for line in text.splitlines():
                when, kind, *fields = line.split("\t")
                with self.subTest(case=case["name"], row=line):
                    if when == "model":
                        self.check_totals(shown["rest"], kind, *fields)
                    else:
                        self.check_row(shown[when], kind, fields, tolerance)
                    checked += 1
        self.assertGreater(checked, 900)


def node_names(path):
    """By the file's index, as the manual says that nodes are named. No file here repeats one."""
    data = path.read_bytes()
    text = data[20:20 + int.from_bytes(data[12:16], "little")] if data[:4] == b"glTF" else data
    return [node.get("name") or f"node{i}" for i, node in enumerate(json.loads(text)["nodes"])]


@unittest.skipUnless((GLTF / "expected").is_dir(), "no corpus")
class Gltf(ShownTest):
    def at(self, row):
        request = (self.files.index(row["file"]), AT_REST, 0)
        if row.get("clip", "-") != "-":
            request = (request[0], int(row["clip"]), 1000 * float(row["time"]))
        if request not in self.shown:
            self.shown[request], = self.show(request)
        return self.shown[request]

    def tolerance(self, row):
        return 0.0001 * math.dist(*self.at({"file": row["file"]}).box())

    def check_model(self, row):
        shown = self.at(row)
        self.assertEqual([len(shown.nodes), len(shown.joints), len(shown.corners) / 3,
                          len(shown.clips)], numbers(row, "nodes", "joints", "triangles", "clips"))
        uv = numbers(row, "mean_u", "mean_v") if row["mean_u"] != "-" else [0, 0]
        mapped = {corner.mesh for corner in shown.corners if any(corner.uv)}  # others have zeroes
        self.assert_near([shown.mean("uv", mapped)], [uv], 2e-5)
        colour = numbers(row, *("mean_" + c for c in "rgba")) if row["mean_r"] != "-" else [1] * 4
        self.assert_near([[level / 255 for level in shown.mean("colour")]], [colour], 2e-5)

    def check_clip(self, row):
        name, length = list(self.at({"file": row["file"]}).clips.items())[int(row["clip"])]
        self.assertEqual(name, row["name"] if row["name"] != "-" else "clip" + row["clip"])
        self.assertAlmostEqual(length / 1000, float(row["duration"]), delta=1e-5)
        # Until its first key a clip stands still.
        first = self.at({**row, "time": max(0, float(row["start"]) - 1e-5)})
        self.assertEqual(self.at({**row, "time": 0}).corners, first.corners)

    def check_joint(self, row):
        name = self.names[row["file"]][int(row["node"])]
        self.assert_near([self.at(row).nodes[name]], [numbers(row, *"xyz")], self.tolerance(row))

    def check_shape(self, row):
        shown = self.at(row)
        expected = [numbers(row, *(f"{of}_{axis}" for axis in "xyz"))
                    for of in ("min", "max", "mean")]
        self.assert_near([*shown.box(), shown.mean("position")], expected, self.tolerance(row))

    def test_every_table(self):
        self.files = [row["file"] for row in table(GLTF / "expected" / "models.tsv")]
        self.names = {file: node_names(GLTF / file) for file in self.files}
        self.shown = {}
        self.link_shown(*[[GLTF / file] for file in self.files])
        checks = {"models": self.check_model, "clips": self.check_clip,
                  "joints": self.check_joint, "shapes": self.check_shape}
        for name, check in checks.items():
            rows = table(GLTF / "expected" / f"{name}.tsv")
            self.assertGreater(len(rows), 10)
            for row in rows:
                with self.subTest(table=name, row=row):
                    check(row)
