"""The fighter: a pose places hips, shoulders, hands and feet, and limbs are shaded between them.

A place is a complex number, with its real part forward and its imaginary part up from the feet.
"""
from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, replace

from aseprite import Box, Cel, Frame, Pixel, bounds, sprite

SIZE, PIVOT = (76, 60), (40, 58)
COLOURS = [0x000000, 0x1B1426, 0xB0654F, 0xE39B72, 0xFAC9A0, 0x1F7A78, 0x35B8A0, 0x8FEBC4,
           0x7A3526, 0xB85C32, 0xC98A2B, 0xFFD04D, 0xFFF4B8, 0x2B2740, 0xFFFFFF, 0xA9D8FF]
OUTLINE, BELT, STREAK, FAINT_STREAK = 1, 13, 14, 15
# Each from shadow to light.
SKIN, CLOTH, GOLD = (2, 3, 4), (5, 6, 7), (10, 11, 12)
LIGHT = cmath.rect(1, math.radians(60))
Tones = tuple[int, int, int]

HEAD_INKS = {"h": 8, "H": 9, "b": 10, "B": 11, "d": 2, "s": 3, "S": 4, "o": OUTLINE, "w": 14}
HAIR = ["..h..hH.H..",
        ".hhhhHHHH.H",
        "hhhhhhHHHHh",
        ".hhhhhhhhh.",
        "hbbBBBBBBB."]
FACES = {"calm": [".hhdsoosoo.", ".hsdswoSwo.", "..dssSSSSS.", "..ddssSdd..", "...ddsss..."],
         "loud": [".hhdsoosoo.", ".hsdswoSwo.", "..dssSSSSS.", "..ddssooo..", "...ddsoos.."],
         "pain": [".hhdssSSSS.", ".hsdsooSoo.", "..dssSSSSS.", "..ddsowwo..", "...ddsss..."]}


@dataclass(frozen=True)
class Pose:
    hips: complex = -1 + 19j
    lean: float = 8  # degrees forward
    lead_hand: complex = 13 + 31j
    rear_hand: complex = 5 + 27j
    lead_foot: complex = 8 + 2j
    rear_foot: complex = -9 + 2j
    face: str = "calm"
    strikes: str = ""  # the hand or foot that has the hit box

    @property
    def up(self) -> complex:
        return cmath.rect(1, math.radians(90 - self.lean))


def pixel_of(place: complex) -> Pixel:
    return PIVOT[0] + math.floor(place.real), PIVOT[1] - 1 - math.floor(place.imag)


def bone(start: complex, end: complex, radii: tuple[float, float], tones: Tones,
         shade: float = 0) -> Cel:
    """A tapering capsule, lit from above and in front."""
    cel, length = {}, abs(end - start) or 1
    left, top, width, height = bounds([pixel_of(start), pixel_of(end)])
    margin = math.ceil(max(radii))
    for x in range(left - margin, left + width + margin):
        for y in range(top - margin, top + height + margin):
            place = complex(x - PIVOT[0] + 0.5, PIVOT[1] - y - 0.5)
            along = min(1, max(0, ((place - start) * (end - start).conjugate()).real / length**2))
            normal = (place - start - along * (end - start)) / (
                radii[0] + along * (radii[1] - radii[0]))
            if round(abs(normal), 6) <= 1:
                light = round((normal / LIGHT).real - shade, 6)
                cel[x, y] = tones[(light > -0.35) + (light > 0.35)]
    return cel


def outlined(*parts: Cel) -> Cel:
    inside = {pixel: ink for part in parts for pixel, ink in part.items()}
    edge = {(x + dx, y + dy): OUTLINE for x, y in inside
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    return edge | inside


def joint(root: complex, tip: complex, length: float, bend: int) -> complex:
    """The knee or elbow between two bones of this length."""
    half = (tip - root) / 2
    return root + half + bend * 1j * half / abs(half) * math.sqrt(max(0, length**2 - abs(half)**2))


def arm(shoulder: complex, hand: complex, shade: float) -> Cel:
    elbow = joint(shoulder, hand, 7.5, -1)
    return outlined(bone(shoulder, elbow, (2.6, 2.1), SKIN, shade),
                    bone(elbow, hand, (2.1, 1.8), SKIN, shade),
                    bone(shoulder, shoulder + (elbow - shoulder) / 5, (3, 2.8), CLOTH, shade),
                    bone(hand, hand, (2.8, 2.8), GOLD, shade))


def leg(hip: complex, foot: complex, shade: float) -> Cel:
    knee = joint(hip, foot, 10.3, 1)
    knee = complex(knee.real, max(knee.imag, 3.2))
    shin = (foot - knee) / abs(foot - knee)
    toes = 3.5 if foot.imag < 3 and abs(foot.real) < 15 else 3.5 * shin * cmath.rect(1, 0.9)
    return outlined(bone(foot, foot + toes, (1.9, 1.4), SKIN, shade),
                    bone(knee, foot - 3.5 * shin, (3.1, 2.7), CLOTH, shade),
                    bone(hip, knee, (3.8, 3.1), CLOTH, shade))


def head(pose: Pose, flutter: float) -> Cel:
    centre = pose.hips + 18.5 * pose.up + 1
    x, y = pixel_of(centre)
    is_lying = pose.lean < -60
    face = {(x + row - 5, y + 5 - column) if is_lying else (x + column - 5, y + row - 5):
            HEAD_INKS[ink] for row, inks in enumerate(HAIR + FACES[pose.face])
            for column, ink in enumerate(inks) if ink != "."}
    knot = centre - 5 + 1j
    tails = [bone(knot, knot - cmath.rect(length, droop + 0.25 * math.sin(flutter + droop)),
                  (0.9, 0.7), GOLD, 0.2) for length, droop in ((7, 0.1), (6, 0.8))]
    return outlined(*tails * (not is_lying), face)


def torso(pose: Pose) -> Cel:
    hips, up, forward = pose.hips, pose.up, pose.up * -1j
    jacket = bone(hips + up, hips + 9 * up, (4.2, 5.2), CLOTH)
    chest = bone(hips + 13 * up + 1.5 * forward, hips + 7 * up + 2.5 * forward, (2.2, 0.5), SKIN)
    knot = hips + 2 * up + 3 * forward
    belt = bone(knot - 9 * forward, knot + 3 * forward, (1.1, 1.1), (BELT,) * 3)
    return outlined(jacket, chest, {pixel: BELT for pixel in belt if pixel in jacket})


def belt_ends(pose: Pose) -> Cel:
    knot = pose.hips + 2 * pose.up + 2 * pose.up * -1j
    return bone(knot, knot - 5 * pose.up + 1.5, (0.9, 0.8), (BELT,) * 3)


def streak(root: complex, tip: complex) -> Cel:
    """Lines of speed along a limb."""
    way = (tip - root) / abs(tip - root)
    cel: Cel = {}
    for side, length, ink in ((5.5, 10, STREAK), (-5.5, 7, FAINT_STREAK)):
        start = tip + side * 1j * way
        cel |= bone(start - way, start - length * way, (0.6, 0.5), (ink,) * 3)
    return cel


def frame(milliseconds: int, pose: Pose, cue: str = "", flutter: float = 0) -> Frame:
    shoulders = pose.hips + 10.5 * pose.up
    twist = 3 if pose.strikes == "rear_hand" else -2.5
    far = arm(shoulders + 2.5, pose.lead_hand, 0.3) | leg(pose.hips + 1, pose.lead_foot, 0.25)
    body = leg(pose.hips - 1, pose.rear_foot, 0) | torso(pose) | belt_ends(pose)
    body |= head(pose, flutter)
    near = arm(shoulders + twist, pose.rear_hand, 0)
    crown, soles = pose.hips + 22 * pose.up, min(pose.lead_foot.imag, pose.rear_foot.imag) - 2
    ends = (pose.hips - 5 - 4j, pose.hips + 5, crown - 4, crown + 5, complex(pose.hips.real, soles))
    boxes: dict[str, Box] = {"body": bounds([pixel_of(end) for end in ends])}
    speed: Cel = {}
    if pose.strikes:
        tip = getattr(pose, pose.strikes)
        x, y = pixel_of(tip)
        boxes["hit"] = (x - 6, y - 4, 11, 8)
        speed = streak(shoulders if "hand" in pose.strikes else pose.hips, tip)
    cels = [{(x, y): ink for (x, y), ink in cel.items() if y <= PIVOT[1]}
            for cel in (speed, far, body, near)]
    return Frame(milliseconds, cels, boxes, cue)


def shifted(pose: Pose, by: complex) -> Pose:
    """The feet stay."""
    return replace(pose, hips=pose.hips + by, lead_hand=pose.lead_hand + by,
                   rear_hand=pose.rear_hand + by)


def stride(step: int) -> Pose:
    turn = cmath.rect(1, -step * math.tau / 6)
    lead, rear = (centre + 4 * way.real + 2j + 3j * max(0, way.imag)
                  for centre, way in ((5, turn), (-6, -turn)))
    return replace(shifted(Pose(), 1j * (step % 3 != 0)), lead_foot=lead, rear_foot=rear)


def draw() -> bytes:
    stand = Pose()
    crouch = Pose(-4 + 8j, 32, 15 + 18j, 8 + 14j, 8 + 2j, -8 + 2j)
    tuck = Pose(-1 + 22j, 18, 13 + 30j, 4 + 27j, 6 + 11j, -4 + 9j)
    jab = Pose(2 + 18j, 16, 23 + 31j, 7 + 27j, 10 + 2j, face="loud", strikes="lead_hand")
    cross = Pose(5 + 17j, 26, 11 + 30j, 27 + 29j, 12 + 2j, -10 + 2j, "loud", "rear_hand")
    chamber = Pose(1 + 21j, -8, 9 + 34j, 1 + 28j, 6 + 13j, -1 + 2j)
    kick = Pose(5 + 22j, -28, 7 + 37j, -6 + 23j, 26 + 30j, 0 + 2j, "loud", "lead_foot")
    sweep = Pose(3 + 7j, -14, 10 + 20j, -6 + 5j, 25 + 4j, -2 + 2j, "loud", "lead_foot")
    dive = Pose(0 + 21j, -16, 9 + 36j, -9 + 27j, 18 + 10j, -2 + 12j, "loud", "lead_foot")
    hurt = Pose(-3 + 19j, -24, 5 + 25j, -4 + 19j, 7 + 2j, -9 + 2j, "pain")
    lying = Pose(-10 + 5j, -88, -12 + 10j, -9 + 3j, 7 + 3j, 10 + 2j, "pain")
    cheer = Pose(-1 + 21j, -2, 9 + 46j, -2 + 22j, 6 + 2j, -7 + 2j, "loud")
    tags = {
        "stand": [frame(150, shifted(stand, -1j * dip), flutter=i * math.tau / 4)
                  for i, dip in enumerate((0, 1, 2, 1))],
        "walk": [frame(90, stride(i), "step" * (i % 3 == 0), i * math.tau / 6) for i in range(6)],
        "crouch": [frame(100, crouch)],
        "jump": [frame(150, Pose(-1 + 22j, 2, 11 + 38j, 2 + 26j, 4 + 6j, -4 + 2j), flutter=1),
                 frame(300, tuck)],
        "jab": [frame(50, replace(stand, lead_hand=11 + 29j, lean=4)),
                frame(70, jab, "swing", 4),
                frame(130, replace(jab, lead_hand=17 + 30j, face="calm", strikes=""))],
        "cross": [frame(70, replace(stand, rear_hand=-1 + 26j, lean=0)),
                  frame(80, cross, "swing", 4),
                  frame(120, replace(cross, rear_hand=21 + 27j, strikes=""), flutter=2),
                  frame(80, shifted(stand, 1))],
        "kick": [frame(120, chamber), frame(100, kick, "swing", 4),
                 frame(100, replace(kick, lead_foot=22 + 24j, strikes=""), flutter=2),
                 frame(150, chamber)],
        "sweep": [frame(100, replace(crouch, lean=10, lead_foot=3 + 2j)),
                  frame(100, sweep, "swing", 4),
                  frame(220, replace(sweep, lead_foot=19 + 3j, face="calm", strikes=""))],
        "dive": [frame(60, tuck), frame(200, dive, "swing", 4)],
        "guard": [frame(200, Pose(-3 + 18j, 2, 7 + 37j, 5 + 31j))],
        "hurt": [frame(150, hurt, flutter=1), frame(130, shifted(replace(hurt, lean=-8), 1))],
        "down": [frame(130, hurt, flutter=1),
                 frame(150, Pose(-7 + 16j, -55, -6 + 30j, -12 + 12j, 11 + 14j, 7 + 6j, "pain")),
                 frame(500, lying, "thud")],
        "win": [frame(250, shifted(cheer, -2j * dip), flutter=3 * dip) for dip in (0, 1)],
    }
    for fallen in tags["down"]:
        del fallen.boxes["body"]
    return sprite(SIZE, COLOURS, ["speed", "far limbs", "body", "near arm"], tags, PIVOT)
