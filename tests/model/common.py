"""What the model tests share: dumps, compiled models, and arithmetic on row vectors."""
import json
import math
import struct
from pathlib import Path
from typing import Any, NamedTuple, Sequence, TypeVar, Union

import support

HERE = Path(__file__).resolve().parent
FIXTURES = HERE / "fixtures"
CORPUS = support.CORPUS / "hgimg3"
AT_REST, AS_STORED = -1, -2
TO_Y_UP = ("--axes", "right-y-up")

Vector = Sequence[float]
Matrix = Sequence[Vector]
Item = TypeVar("Item")


class Corner(NamedTuple):
    material: int
    position: Vector
    normal: Vector
    uv: Vector


def binary32(value: float) -> float:
    return struct.unpack("<f", struct.pack("<f", value))[0]


def minus(a: Vector, b: Vector) -> Vector:
    return [x - y for x, y in zip(a, b)]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def area_vector(a: Vector, b: Vector, c: Vector) -> Vector:
    return cross(minus(b, a), minus(c, a))


def unit(vector: Vector) -> Vector:
    return [value / math.sqrt(dot(vector, vector)) for value in vector]


def product(a: Matrix, b: Matrix) -> Matrix:
    return [[dot(row, column) for column in zip(*b)] for row in a]


def carry(point: Vector, matrix: Matrix) -> Vector:
    return product([[*point, 1]], matrix)[0][:3]


def compose(rotation: Vector, move: Vector, scale: Vector) -> Matrix:
    """Scales, turns by the quaternion w, x, y, z as q v q*, and moves."""
    w, *axis = unit(rotation)
    rows = []
    for i in range(3):
        vector = [scale[i] * (i == k) for k in range(3)]
        once = cross(axis, vector)
        twice = cross(axis, once)
        rows.append([v + 2 * w * a + 2 * b for v, a, b in zip(vector, once, twice)] + [0])
    return rows + [[*move, 1]]


def sample(keys: Sequence[tuple[float, Vector]], time: float, spherical: bool = False) -> Vector:
    """The value of (time, values) keys."""
    later = [i for i, (at, _) in enumerate(keys) if at > time]
    if not later or later[0] == 0:
        return keys[0 if later else -1][1]
    (start, a), (end, b) = keys[later[0] - 1], keys[later[0]]
    part = (time - start) / (end - start)
    first, second = 1 - part, part
    if spherical:
        a, b = unit(a), unit(b)
        angle = math.acos(min(1, abs(dot(a, b))))
        if angle > 1e-6:
            first, second = math.sin(first * angle), math.sin(second * angle)
        second = math.copysign(second, dot(a, b))
    return [x * first + y * second for x, y in zip(a, b)]


def triangles_of(corners: Sequence[Item]) -> list[Sequence[Item]]:
    return [corners[i:i + 3] for i in range(0, len(corners), 3)]


class ModelTest(support.TestCase):
    def dump(self, path: support.Argument, *options: support.Argument) -> Any:
        return json.loads(self.animc("dump", path, "--format", "json", *options).out)

    def link(self, *builds: Sequence[support.Argument]) -> None:
        """Each build is the arguments that follow `animc build`; they become models 0, 1..."""
        names = [f"m{i}" for i in range(len(builds))]
        for name, arguments in zip(names, builds):
            self.animc("build", *arguments, "--name", name)
        self.write("all.c", "".join(f'#include "{name}.c"\n' for name in names) + (
            "const animc_model *const models[] = {%s};\n" % ", ".join(f"&{n}_model" for n in names)
        ))
        sources = [HERE / "print_models.c", self.dir / "all.c", support.RUNTIME / "animc_model.c"]
        self.program = self.compile(sources, "clip*")

    def corners(self, *requests: tuple[int, int, float]) -> list[list[Corner]]:
        """For each (model, clip, milliseconds), the corners of all triangles."""
        asked = "".join("%d %d %r\n" % request for request in requests)
        answers: list[list[Corner]] = [[]]
        for line in self.command(self.program, input=asked).out.splitlines():
            if line:
                material, *words = line.split()
                values = tuple(map(float.fromhex, words))
                answers[-1].append(Corner(int(material), values[:3], values[3:6], values[6:]))
            else:
                answers.append([])
        self.assertEqual(len(answers), len(requests) + 1)
        return answers[:-1]

    def assert_near(self, actual: Matrix, expected: Matrix, tolerance: float = 1e-5,
                    message: str = "") -> None:
        """Compares two lists of vectors."""
        self.assertEqual(len(actual), len(expected), message)
        for number, (a, b) in enumerate(zip(actual, expected)):
            if not math.dist(a, b) <= tolerance:
                self.fail(f"{message}: item {number} is {a}, not {b}")

    def assert_refused(self, name: str, content: Union[str, bytes], code: str,
                       place: Union[int, str], words: str) -> None:
        """`place` is a byte offset, or "line:column" or "line" as text."""
        self.write(name, content)
        outcome = self.animc("build", name, "-o", "refused", status=1)
        self.assertEqual(outcome.codes(), [code], outcome.err)
        where = f" error: at byte {place}" if isinstance(place, int) else place
        self.assertRegex(outcome.err, f"^{name}:{where}:.*{words}")
        self.assertEqual(list(self.dir.glob("refused/*")), [])
