"""What a Motion means, worked out plainly in doubles, and the comparison of traces with it."""
from __future__ import annotations

import math
import random
import struct
from typing import Sequence

from qua.qua_writer import CHANNELS, Key, Motion

Numbers = Sequence[float]
Pose = list[float]  # rotation, translation, scale
Row = tuple[int, str, Pose]

REST: Pose = [0, 0, 0, 1, 0, 0, 0, 1, 1, 1]
# cap, unit, top, steep
EASING = {"rotation": (15, 30, 1, 1), "translation": (15, 100, 2, 1), "scale": (5, 0.1, 1, 500)}


def product(a: Numbers, b: Numbers) -> list[float]:
    """The rotation b, then a."""
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return [aw * bx + ax * bw + ay * bz - az * by, aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw, aw * bw - ax * bx - ay * by - az * bz]


def rotate(q: Numbers, point: Numbers) -> list[float]:
    return product(product(q, [*point, 0]), [-q[0], -q[1], -q[2], q[3]])[:3]


def unit(q: Numbers) -> list[float]:
    return [part / math.hypot(*q) for part in q]


def blend(a: Numbers, b: Numbers, t: float) -> Pose:
    dot = sum(x * y for x, y in zip(a[:4], b[:4]))
    angle = math.acos(min(1, abs(dot)))
    start, end = 1.0, 0.0
    if angle > 1e-6:
        start, end = (math.sin(share * angle) / math.sin(angle) for share in (1 - t, t))
    rotation = [x * start + y * math.copysign(end, dot) for x, y in zip(a[:4], b[:4])]
    return rotation + [x + (y - x) * t for x, y in zip(a[4:], b[4:])]


def from_angles(angles: Numbers) -> list[float]:
    x, y, z = ([math.sin(half) * (i == axis) for i in range(3)] + [math.cos(half)]
               for axis, half in enumerate(math.radians(angle) / 2 for angle in angles))
    return product(y, product(x, z))


def to_angles(q: Numbers, previous: Numbers) -> list[float]:
    right, up, ahead = (rotate(q, axis) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    x, y, z = map(math.degrees, (math.asin(-ahead[1]), math.atan2(ahead[0], ahead[2]),
                                 math.atan2(right[1], up[1])))
    forms = [[a + 360 * round((p - a) / 360) for a, p in zip(form, previous)]
             for form in ((180 - x, y + 180, z + 180), (x, y, z))]
    return min(forms, key=lambda form: math.dist(form, previous))


def eased(keys: list[Key], values: Numbers, at: int, channel: str, axis: int, x: float) -> float:
    """One of the nine curves of the segment that starts at key `at`."""
    cap, step, top, steep = EASING[channel]
    x0, x1, y0, y1 = keys[at].frame, keys[at + 1].frame, values[at], values[at + 1]
    rise = y1 - y0
    ease = math.copysign(min(cap, 0.3 * (x1 - x0) * min(top, abs(rise) / step)), rise)
    flows_in = at > 0 and (y0 - values[at - 1]) * rise > 0
    flows_out = at + 2 < len(keys) and (values[at + 2] - y1) * rise > 0
    handles: Sequence[Numbers] = [(0.1, 0 if flows_in else -ease), (0.9, 0 if flows_out else ease)]
    if channel in keys[at].locked:
        handles = keys[at].locked[channel][axis::3]
    m = steep * rise / (x1 - x0)
    s, e = (complex(x0 + t * (x1 - x0), y0 + t * rise) + d * complex(-m, 1) / math.hypot(m, 1)
            for t, d in handles)
    middle = (s + e) / 2
    if x == middle.real:
        return middle.imag
    p, q, r = (complex(x0, y0), s, middle) if x < middle.real else (middle, e, complex(x1, y1))
    a, b, c = (p - 2 * q + r).real, 2 * (q - p).real, p.real - x
    u = 0.0
    if abs(a) < 1e-9:
        u = -c / b
    elif b * b >= 4 * a * c:
        u = (-b + math.sqrt(b * b - 4 * a * c)) / (2 * a)
    return ((1 - u) ** 2 * p + 2 * u * (1 - u) * q + u * u * r).imag


def key_pose(key: Key) -> Pose:
    return [*unit(key.rotation), *key.translation, *key.scale]


def bone_pose(keys: list[Key], frame: float) -> Pose:
    """`keys` are in order, on distinct frames."""
    at = sum(key.frame <= frame for key in keys) - 1
    if at < 0:
        return REST
    if at + 1 == len(keys) or keys[at].frame == frame:
        return key_pose(keys[at])
    if not keys[at].curved:
        share = (frame - keys[at].frame) / (keys[at + 1].frame - keys[at].frame)
        return blend(key_pose(keys[at]), key_pose(keys[at + 1]), share)
    angles = [[0.0, 0.0, 0.0]]
    for key in keys:
        angles.append(to_angles(unit(key.rotation), angles[-1]))
    pose: Pose = []
    for channel in CHANNELS:
        rows = angles[1:] if channel == "rotation" else [getattr(key, channel) for key in keys]
        three = [eased(keys, [row[i] for row in rows], at, channel, i, frame) for i in range(3)]
        pose += from_angles(three) if channel == "rotation" else three
    return pose


def trace(motion: Motion) -> list[Row]:
    bones = [bone for bone, keys in motion.bones.items() if keys]
    if all(isinstance(bone, int) for bone in bones):
        bones.sort()
    return [(frame, bone if isinstance(bone, str) else f"#{bone}",
             bone_pose(motion.bones[bone], frame))
            for frame in range(motion.frames) for bone in bones]


def parse_trace(text: str) -> list[Row]:
    rows = (line.split("\t") for line in text.split("\n") if line)
    return [(int(row[0]), row[1], [float(cell) for cell in row[2:]]) for row in rows]


def pose_error(got: Numbers, wanted: Numbers) -> float:
    """q and -q are one rotation, and values above 1 count relatively."""
    assert len(got) == len(wanted) == 10 and all(map(math.isfinite, got)), got
    turn = min(max(abs(a - sign * b) for a, b in zip(got[:4], wanted[:4])) for sign in (1, -1))
    return max(turn, *(abs(a - b) / max(1, abs(b)) for a, b in zip(got[4:], wanted[4:])))


def assert_traces_agree(got: list[Row], wanted: list[Row], tolerance: float) -> None:
    assert [row[:2] for row in got] == [row[:2] for row in wanted], "other frames or bones"
    for a, b in zip(got, wanted):
        assert pose_error(a[2], b[2]) <= tolerance, f"\ngot    {a}\nwanted {b}"


def _floats(rng: random.Random, count: int, least: float, most: float) -> Numbers:
    values = (rng.uniform(least, most) for _ in range(count))
    return struct.unpack(f"{count}f", struct.pack(f"{count}f", *values))


def random_motion(rng: random.Random, version: int, bones: Sequence[int | str],
                  curves: bool = True) -> Motion:
    """It uses all that the version can hold. Keys often repeat a channel of the key before."""
    motion = Motion(rng.randint(8, 30), {}, version=version)
    motion.has_scale = version >= 3 and rng.random() < 0.8
    all_curved = version == 1 or (version == 2 and curves and rng.random() < 0.5)
    for bone in bones:
        keys = motion.bones[bone] = []
        key = Key(0)
        for frame in sorted(rng.sample(range(motion.frames), rng.randint(1, 6))):
            key = Key(
                frame,
                rng.choice([key.rotation, _floats(rng, 4, -1, 1), _floats(rng, 4, -1, 1)]),
                rng.choice([key.translation, _floats(rng, 3, -30, 30)]),
                rng.choice([key.scale, _floats(rng, 3, 0.5, 2)]) if motion.has_scale else key.scale,
                all_curved or (version >= 3 and curves and rng.random() < 0.5),
            )
            if version >= 12 and rng.random() < 0.5:
                key.locked[rng.choice(CHANNELS)] = [
                    (*_floats(rng, 1, *along), *_floats(rng, 1, -0.4, 0.4))
                    for along in [(0.2, 0.4)] * 3 + [(0.6, 0.8)] * 3
                ]
            keys.append(key)
    extras: list[tuple[int, str, Sequence[object]]] = [
        (6, "texture", ("skin", "blush.png")), (7, "switch", (3, 1)), (10, "morph", (1, 2, 0.5)),
        (11, "alpha", ("cape", 0.25))]
    motion.extras = [(kind, rng.choice(bones), 2, values)
                     for first, kind, values in extras if version >= first]
    return motion
