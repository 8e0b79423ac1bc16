"""Compiled .x models, posed and skinned by the runtime."""
import math
import random

import support
from model.common import (AT_REST, FIXTURES, TO_Y_UP, ModelTest, carry, compose, product,
                          sample, unit)
from model.writers import IDENTITY, SQUARE, X_HEADER, x_clip, x_frame, x_keys, x_mesh, x_skin

ARM, WAVE = FIXTURES / "arm.x", FIXTURES / "arm_wave.x"
FINGERTIP = 2
ROTATION, SCALE, POSITION, MATRIX = 0, 1, 2, 4


class Figure:
    """A random skeleton with a skin, a rigid triangle and a clip, and what it should look like."""

    def __init__(self, rng):
        def vector(least, most, size=3):
            return [round(rng.uniform(least, most), 5) for _ in range(size)]

        def transform():
            mirror = rng.choice([1, 1, -1])
            scale = vector(0.7, 1.3)
            return {ROTATION: unit(vector(-1, 1, 4)), POSITION: vector(-2, 2),
                    SCALE: [mirror * scale[0], *scale[1:]]}

        count = rng.randint(2, 7)
        self.parents = [rng.choice([None, *range(i), *range(i)]) for i in range(count)]
        self.rest = [transform() for _ in range(count)]
        self.offsets = [self.matrix(transform()) for _ in range(count)]
        self.keys = [{kind: [(t, transform()[kind]) for t in sorted(rng.sample(range(40), 3))]
                      for kind in (ROTATION, SCALE, POSITION) if rng.random() < 0.6}
                     for _ in range(count)]
        self.keys[0][POSITION] = [(0, vector(-1, 1)), (40, vector(-1, 1))]
        self.points = [vector(-1, 1) for _ in range(9)]
        self.weights = []
        for _ in self.points:
            bones = rng.sample(range(count), rng.randint(1, min(4, count)))
            shares = vector(0.1, 1, len(bones))
            self.weights.append({bone: s / sum(shares) for bone, s in zip(bones, shares)})
        self.carrier = rng.randrange(count)
        self.rate = rng.choice([24, 60, 4800])

    @staticmethod
    def matrix(transform):
        return compose(transform[ROTATION], transform[POSITION], transform[SCALE])

    def frames(self, parent):
        return "".join(
            x_frame(f"b{i}", x_mesh(SQUARE, [(0, 1, 2)]) * (i == self.carrier) + self.frames(i),
                    self.matrix(self.rest[i]))
            for i, above in enumerate(self.parents) if above == parent)

    def text(self):
        def stored(kind, value):
            return [value[0], *(-v for v in value[1:])] if kind == ROTATION else value

        skins = "".join(
            x_skin(f"b{i}", {p: w[i] for p, w in enumerate(self.weights) if i in w}, offset)
            for i, offset in enumerate(self.offsets))
        tracks = {f"b{i}": "".join(x_keys(kind, [(t, stored(kind, value)) for t, value in keys])
                                   for kind, keys in kinds.items())
                  for i, kinds in enumerate(self.keys)}
        return (X_HEADER + f"AnimTicksPerSecond {{ {self.rate}; }}\n" * (self.rate != 4800)
                + x_mesh(self.points, [(0, 1, 2), (3, 4, 5), (6, 7, 8)], skins)
                + self.frames(None) + x_clip("move", tracks))

    def corners(self, tick):
        world = []
        for parent, rest, kinds in zip(self.parents, self.rest, self.keys):
            now = {kind: sample(keys, tick, kind == ROTATION) for kind, keys in kinds.items()}
            world.append(product(self.matrix({**rest, **now}),
                                 IDENTITY if parent is None else world[parent]))
        corners = [carry(point, world[self.carrier]) for point in SQUARE[:3]]
        for point, weights in zip(self.points, self.weights):
            places = [[w * v for v in carry(carry(point, self.offsets[bone]), world[bone])]
                      for bone, w in weights.items()]
            corners.append([sum(values) for values in zip(*places)])
        return corners


class Animation(ModelTest):
    def fingertips(self, *requests):
        return [corners[FINGERTIP].position for corners in self.corners(*requests)]

    def test_the_arm_bends_loops_and_takes_a_further_clip(self):
        self.link([ARM, "--add-clips", WAVE])
        half = 1.5 * math.sqrt(0.5)
        self.assert_near(
            self.fingertips((0, 0, 0), (0, 0, 500), (0, 0, 3500), (0, 0, -500), (0, 0, math.nan),
                            (0, 0, 1e30), (0, 2, 500), (0, AT_REST, 0)),
            [(2.5, 0, 0)] + [(1 + half, half, 0)] * 3 + [(2.5, 0, 0)] * 4, 1e-3)
        skin = self.corners((0, 0, 999.99))[0][-6:-3]
        self.assert_near([corner.position for corner in skin],
                         [(1.125, -0.125, 0), (0.875, 0.125, 0), (0.75, 1, 0)], 1e-3)
        # Matrix keys hold until the next.
        self.assert_near(self.fingertips((0, 1, 0), (0, 1, 499), (0, 1, 500), (0, 1, 999)),
                         [(1, 1.5, 0)] * 2 + [(1, -1.5, 0)] * 2, 1e-3)

    def test_random_figures_against_a_reference(self):
        for batch in range(support.SCALE):
            figures = [Figure(random.Random(10 * batch + i)) for i in range(10)]
            self.link(*[(self.write(f"f{i}.x", figure.text()), *TO_Y_UP * (i % 2))
                        for i, figure in enumerate(figures)])
            ticks = [0, 0.5, 7, 13.25, 21.5, 39.5]
            for i, figure in enumerate(figures):
                poses = self.corners(*[(i, 0, 1000 * tick / figure.rate) for tick in ticks])
                for tick, corners in zip(ticks, poses):
                    expected = figure.corners(tick)
                    if i % 2:
                        expected = [(x, y, -z) for at in range(0, 12, 3)
                                    for x, y, z in (expected[at + k] for k in (0, 2, 1))]
                    self.assert_near([c.position for c in corners], expected, 3e-3, f"{i} {tick}")

    def test_the_normals_of_a_skin_turn_with_its_bones(self):
        quarter_about_y = ARM.read_text().replace("0.0, 0.0, -0.707107", "0.0, -0.707107, 0.0")
        self.link([self.write("m.x", quarter_about_y)])
        skin = self.corners((0, 0, 999.99))[0][3:]
        self.assert_near([unit(skin[i].normal) for i in (0, 2, 8)],
                         [(0, 0, -1), unit((-1, 0, -1)), (-1, 0, 0)], 1e-3)

    def test_a_rate_holds_for_the_sets_after_it(self):
        sets = [x_clip(name, {}) for name in "abc"]
        text = "{}AnimTicksPerSecond {{ 24; }}{}AnimTicksPerSecond {{ 50; }}{}".format(*sets)
        clips = self.dump(self.write("m.x", X_HEADER + text))["clips"]
        self.assertEqual([clip["ticks_per_second"] for clip in clips], [24, 24, 50])

    def test_matrices_that_flatten_or_shear(self):
        rows = [[0, 1, 0, 0], [0, 0, 2, 0], [3, 0, 0, 0]]
        matrices = [[row if kept >> i & 1 else [0] * 4 for i, row in enumerate(rows)]
                    + [[1, 2, 3, 1]] for kept in range(8)]
        shear = [[1, 0, 0, 0], [1, 1, 0, 0], *IDENTITY[2:]]
        points = [(1, 2, 3), (3, 1, 2), (2, 3, 1)]
        frames = [x_frame(f"f{i}", x_mesh(points, [(0, 1, 2)]), matrix)
                  for i, matrix in enumerate([*matrices, shear])]
        self.link([self.write("m.x", X_HEADER + "".join(frames) + x_clip("still", {}))])
        self.assert_near([corner.position for corner in self.corners((0, 0, 5))[0]],
                         [carry(p, matrix) for matrix in [*matrices, shear] for p in points])
        self.assertEqual(self.animc("check", "m.x").codes(), [])
        keyed = x_clip("c", {"f8": x_keys(MATRIX, [(0, sum(shear, []))])})
        self.write("m.x", X_HEADER + frames[-1] + keyed)
        self.assertEqual(self.animc("check", "m.x").codes(), ["model-approximate"] * 2)

    def test_further_clips_are_named_for_their_files_where_sets_are_not_told_apart(self):
        wave = WAVE.read_text()
        self.write("point.x", wave.replace("AnimationSet wave", "AnimationSet bend"))
        self.write("rest.x", wave.replace("AnimationSet wave", "AnimationSet"))
        options = ["--add-clips", "point.x", "--add-clips", "rest.x"]
        self.assertEqual([clip["name"] for clip in self.dump(ARM, *options)["clips"]],
                         ["bend", "point", "rest"])
        self.animc("build", ARM, *options, "--depfile", "arm.d")
        self.assertIn("rest.x", self.read("arm.d"))

    def test_further_clips_need_the_same_skeleton(self):
        wave = WAVE.read_text()
        for model, text, code in [
            (ARM, wave.replace("Frame shoulder", "Frame body"), "model-skeleton"),
            (ARM, wave.replace("Frame shoulder", "Frame hip"), "model-skeleton"),
            (ARM, wave.replace("elbow", "knee"), "model-name"),
            (ARM, X_HEADER, "model-skeleton"),
            (FIXTURES / "tent.dxf", wave, "model-skeleton"),
        ]:
            outcome = self.animc("check", model, "--add-clips", self.write("c.x", text), status=1)
            self.assertEqual(outcome.codes(), [code])
