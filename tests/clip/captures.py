"""A made-up character with every kind of track that compression treats in its own way."""
from __future__ import annotations

import math
from pathlib import Path

from bvh.bvh_reference import Capture, Joint

PLACE = ["Xposition", "Yposition", "Zposition"]
TURN = ["Zrotation", "Xrotation", "Yrotation"]
# In centimetres. There are more turns than the widest vector holds.
JOINTS = [
    Joint("hips", None, (0, 90, 0), PLACE + TURN),
    Joint("thigh", 0, (9, -5, 0), TURN),
    Joint("shin", 1, (0, -42, 0), ["Xrotation"]),  # a hinge
    Joint("foot", 2, (0, -40, 0), TURN, (0, 0, 15)),
    Joint("spine", 0, (0, 12, 0), TURN),
    Joint("chest", 4, (0, 25, 0), TURN),
    Joint("arm", 5, (18, 10, 0), TURN),
    Joint("hand", 6, (50, 0, 0), ["Yrotation", "Zrotation"]),
    Joint("wheel", 7, (8, 0, 0), ["Xrotation"]),  # it spins on through several turns
    Joint("neck", 5, (0, 20, 0), TURN),
    Joint("hat", 9, (0, 20, 0), ["Zrotation"]),  # tilted, and never moving
    Joint("tail", 0, (0, 0, -10), ["Yposition", "Xrotation"]),
]


def capture(frames: int, seed: int) -> Capture:
    def value(joint: Joint, channel: str, column: int, frame: int) -> float:
        wave = math.sin(frame * (0.07 + 0.013 * ((column * 7 + seed) % 11)) + column + seed)
        if channel.endswith("position"):
            return joint.offset["XYZ".index(channel[0])] + 4 * wave + frame * (channel[0] == "Z")
        return {"wheel": 31.0 * frame, "hat": 20.0}.get(joint.name, 35 * wave)

    columns = [(joint, channel) for joint in JOINTS for channel in joint.channels]
    return Capture(JOINTS, [[value(*pair, column, frame) for column, pair in enumerate(columns)]
                            for frame in range(frames)], 1 / 60)


def write_graph(folder: Path, motions: dict[str, str]) -> Path:
    """Motion N, whose file is given by its name, follows event N. The first is the idle one."""
    rows = "".join(f'"{name}", "{file}", "{"Normal0" if n else "Idling0"}", 0, {n}, 0, 0\n'
                   for n, (name, file) in enumerate(motions.items()))
    path = folder / "hero.moa"
    path.write_text(f"Motion Accelerator File ver6.0 type01\n#TRUNK {{\n{rows}}}\n")
    return path


def write_character(folder: Path, frames: int = 40) -> Path:
    """A graph of a long capture, and of a pose whose few keys suit another form."""
    (folder / "walk.bvh").write_text(capture(frames, 0).text())
    slow = capture(3, 1)
    slow.frame_time = 0.25
    (folder / "lean.bvh").write_text(slow.text())
    return write_graph(folder, {"walk": "walk.bvh", "lean": "lean.bvh"})
