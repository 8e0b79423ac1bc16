"""Stands in for an animation editor: writes assets/*.qua from the poses below.

A pose gives angles in degrees, counter-clockwise for a figure that faces right, and how far the
hips rise. Run it as `python3 draw_keys.py [FOLDER]`.
"""

import csv
import math
import struct
import sys
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
CLAMP, REPEAT = 2, 3
Pose = dict[str, float]


def pose(arms: tuple[float, ...] = (8, 12, -8, 12), legs: tuple[float, ...] = (6, -4, -6, -2),
         **others: float) -> Pose:
    names = ("near_arm", "near_forearm", "far_arm", "far_forearm",
             "near_thigh", "near_shin", "far_thigh", "far_shin")
    return {**dict(zip(names, arms + legs)), **others}


REST = pose()
STRIDE = pose((-30, 15, 30, 35), (28, -8, -22, -20), chest=-5, rise=-9)
SQUAT = pose((50, 60, 35, 70), (80, -125, 62, -120), chest=-30, head=20, rise=-48)
GUARD = pose((35, 110, 50, 100), (24, -20, -18, -8), chest=-5, rise=-6)
JAB = pose((105, 0, 10, 125), (34, -30, -28, -4), chest=-15, head=10, rise=-11)
REACH = pose((170, 10, 160, 15), chest=14, head=20)
BENT = pose((35, 5, 25, 10), (28, -36, 18, -30), chest=-55, head=20, rise=-6)

# Each motion has a loop type and its poses by frame. The last pose is on the last frame.
MOTIONS: dict[str, tuple[int, dict[int, Pose]]] = {
    "stand": (REPEAT, {0: REST, 45: pose((12, 16, -11, 16), chest=2, head=3), 89: REST}),
    "walk": (REPEAT, {
        0: STRIDE,
        10: pose((0, 20, 0, 20), (0, -4, 18, -60), chest=-5),
        20: pose((30, 35, -30, 15), (-22, -20, 28, -8), chest=-5, rise=-9),
        30: pose((0, 20, 0, 20), (18, -60, 0, -4), chest=-5),
        39: STRIDE,
    }),
    "crouch": (REPEAT, {0: SQUAT, 30: {**SQUAT, "chest": -34}, 59: SQUAT}),
    "jump": (CLAMP, {
        0: SQUAT,
        7: SQUAT,
        14: pose((150, 10, 140, 10), (0, 0, -10, -5), rise=55),
        24: pose((120, 30, 100, 40), (75, -115, 55, -105), chest=-12, rise=100),
        34: pose((80, 20, 70, 20), (25, -25, 10, -20), rise=50),
        41: SQUAT,
    }),
    "punch": (CLAMP, {0: GUARD, 7: GUARD, 11: JAB, 17: JAB, 25: GUARD}),
    "kick": (CLAMP, {
        0: GUARD,
        7: pose((30, 100, 45, 100), (85, -110, -4, -4), chest=12),
        13: pose((-35, 60, 60, 90), (108, 0, -4, -4), chest=32, head=-25),
        20: pose((-35, 60, 60, 90), (102, -4, -4, -4), chest=30, head=-25),
        31: GUARD,
    }),
    "wave": (CLAMP, {0: REST, **{frame: pose((125, 70 if frame % 24 else 10, -8, 12))
                                 for frame in range(12, 73, 12)}}),
    "stretch": (CLAMP, {0: REST, 30: REACH, 60: {**REACH, "chest": 22}, 89: REST}),
    "pant": (CLAMP, {frame: {**BENT, "chest": -48 if frame % 30 else -58}
                     for frame in range(0, 106, 15)}),
}


def key_record(bone: int, frame: int, degrees: float, rise: float) -> bytes:
    half = math.radians(degrees) / 2
    # Rounded, so that the files do not depend on the last bit of the host's sine.
    turn = (round(math.cos(half), 6), 0, 0, round(math.sin(half), 6))
    return struct.pack("<i4xi12x3f4f", bone, frame, 0, rise, 0, *turn).ljust(112, b"\0")


def motion_file(name: str, bones: dict[str, int]) -> bytes:
    loop, poses = MOTIONS[name]
    version_4 = 11226
    data = struct.pack("<i256sii36x", version_4, name.encode(), max(poses) + 1, loop)
    for bone, number in bones.items():
        for frame, angles in poses.items():
            rise = angles.get("rise", 0) if bone == "hips" else 0
            data += key_record(number, frame, angles.get(bone, 0), rise)
    return data + key_record(-1, 0, 0, 0)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ASSETS
    with open(ASSETS / "bones.csv", newline="") as table:
        bones = {row["name"]: int(row["number"]) for row in csv.DictReader(table)}
    for name in MOTIONS:
        (folder / f"{name}.qua").write_bytes(motion_file(name, bones))


if __name__ == "__main__":
    main()
