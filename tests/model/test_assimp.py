"""The .x and DXF readers against Assimp's, which also converts to right-handed axes with Y up."""
import json
import math
import random

import support
from model.common import (AT_REST, CORPUS, FIXTURES, TO_Y_UP, ModelTest, carry, compose, product,
                          sample, triangles_of)
from model.writers import IDENTITY, X_HEADER, dxf_text, x_frame, x_mesh


def rows_of(matrix):
    return [matrix[column::4] for column in range(4)]


def assimp_faces(scene, tick=None):
    """In the scene's space: as the nodes place them, or skinned at a tick of the first clip."""
    channels = {} if tick is None else {c["name"]: c for c in scene["animations"][0]["channels"]}
    world, placed, waiting = {}, [], [(scene["rootnode"], IDENTITY)]
    while waiting:
        node, above = waiting.pop()
        local = rows_of(node["transformation"])
        if keys := channels.get(node["name"]):
            local = compose(sample(keys["rotationkeys"], tick, True),
                            sample(keys["positionkeys"], tick), sample(keys["scalingkeys"], tick))
        matrix = world[node["name"]] = product(local, above)
        placed += [(scene["meshes"][number], matrix) for number in node.get("meshes", [])]
        waiting += [(child, matrix) for child in node.get("children", [])]
    faces = []
    for mesh, matrix in placed:
        stored = triangles_of(mesh["vertices"])
        points = [carry(point, matrix) if tick is None else [0, 0, 0] for point in stored]
        for bone in [] if tick is None else mesh["bones"]:
            skin = product(rows_of(bone["offsetmatrix"]), world[bone["name"]])
            for i, weight in bone["weights"]:
                points[i] = [p + weight * q for p, q in zip(points[i], carry(stored[i], skin))]
        faces += [[points[i] for i in face] for face in mesh["faces"]]
    return faces


def find(triangle, candidates, tolerance):
    turns = [triangle[i:] + triangle[:i] for i in range(3)]
    return next((candidate for candidate in candidates for turn in turns
                 if max(map(math.dist, candidate, turn)) < tolerance), None)


def random_triangles(rng, count):
    return [[[round(rng.uniform(-9, 9), 3) for _ in range(3)] for _ in range(3)]
            for _ in range(count)]


@support.needs("assimp")
class Assimp(ModelTest):
    def scene(self, path):
        self.command("assimp", "export", path, "scene.json", "-fassjson")
        return json.loads(self.read("scene.json"))

    def assert_same_triangles(self, corners, expected, tolerance):
        """In any order and with either diagonal of a quad, but with the same winding."""
        ours = triangles_of([corner.position for corner in corners])
        self.assertEqual(len(ours), sum(len(face) - 2 for face in expected))
        for face in expected:
            near = [t for t in ours if any(math.dist(t[0], point) < tolerance for point in face)]
            splits = [[face]] if len(face) == 3 else [
                [[face[(first + i) % 4] for i in half] for half in ((0, 1, 2), (0, 2, 3))]
                for first in (0, 1)]
            found = [[find(triangle, near, tolerance) for triangle in split] for split in splits]
            match = next(filter(all, found), None)
            self.assertIsNotNone(match, face)
            for triangle in match:
                ours.remove(triangle)

    def compare(self, paths):
        self.link(*[(path, *TO_Y_UP) for path in paths])
        for number, path in enumerate(paths):
            with self.subTest(path.name):
                expected = assimp_faces(self.scene(path))
                self.assert_same_triangles(self.corners((number, AT_REST, 0))[0], expected, 2e-3)
                axes = list(zip(*(point for face in expected for point in face)))
                self.assert_near(list(self.dump(path, *TO_Y_UP)["bounds"].values()),
                                 [list(map(min, axes)), list(map(max, axes))], 2e-3)

    def test_files_of_our_own(self):
        rng = random.Random(1)
        frames = ""
        for depth in range(4):
            points = sum(random_triangles(rng, 10), [])
            matrix = compose([rng.uniform(-1, 1) for _ in range(4)], (1, 2, depth), (1, 0.5, 1.5))
            mesh = x_mesh(points, triangles_of(range(30)), name=f"m{depth}")
            frames = x_frame(f"f{depth}", mesh + frames, matrix)
        self.compare([self.write("nest.x", X_HEADER + frames), FIXTURES / "tent.dxf",
                      self.write("heap.dxf", dxf_text(random_triangles(rng, 40)))])

    @support.needs_corpus
    def test_the_corpus(self):
        self.compare(sorted(CORPUS.glob("*.x")))

    @support.needs_corpus
    def test_the_corpus_in_motion(self):
        paths = [CORPUS / "tamane2_w.x", CORPUS / "tamane2_r.x"]
        self.link([paths[0], "--add-clips", paths[1], *TO_Y_UP])
        for clip, path in enumerate(paths):
            scene = self.scene(path)
            for tick in 3, 7.5, 16:
                # The figure is 243 units tall.
                self.assert_same_triangles(self.corners((0, clip, tick * 1000 / 60))[0],
                                           assimp_faces(scene, tick), 0.03)
