"""A plain reading of BVH, and a writer, that share nothing with the compiler."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Iterator, Sequence

from qua.qua_reference import product, rotate
from qua.qua_writer import turn

Numbers = Sequence[float]


@dataclass
class Joint:
    name: str
    parent: int | None
    offset: Numbers = (0, 0, 0)
    channels: list[str] = field(default_factory=list)
    tip: Numbers | None = None


@dataclass
class Capture:
    joints: list[Joint]  # each directly before those below it
    rows: list[list[float]]
    frame_time: float = 1 / 30

    def local(self, frame: int) -> Iterator[tuple[Numbers, Numbers]]:
        """Each joint's rotation and translation."""
        numbers = iter(self.rows[frame])
        for joint in self.joints:
            rotation, translation = [0.0, 0.0, 0.0, 1.0], list(joint.offset)
            for channel, number in zip(joint.channels, numbers):
                if channel.endswith("rotation"):
                    rotation = product(rotation, turn(channel[0].lower(), number))
                else:
                    translation["XYZ".index(channel[0])] = number
            yield rotation, translation

    def world(self, frame: int) -> list[tuple[Numbers, Numbers]]:
        """Each joint's rotation and place in the model's space."""
        placed: list[tuple[Numbers, Numbers]] = []
        for joint, (rotation, translation) in zip(self.joints, self.local(frame)):
            if joint.parent is not None:
                above, place = placed[joint.parent]
                translation = [a + b for a, b in zip(place, rotate(above, translation))]
                rotation = product(above, rotation)
            placed.append((rotation, translation))
        return placed

    def text(self) -> str:
        def block(number: int, indent: str) -> str:
            joint = self.joints[number]
            text = (f"{indent}{'ROOT' if joint.parent is None else 'JOINT'} {joint.name}\n"
                    f"{indent}{{\n{indent}\tOFFSET {spaced(joint.offset)}\n"
                    f"{indent}\tCHANNELS {len(joint.channels)} {' '.join(joint.channels)}\n")
            text += "".join(block(child, indent + "\t") for child, other in enumerate(self.joints)
                            if other.parent == number)
            if joint.tip is not None:
                text += f"{indent}\tEnd Site\n{indent}\t{{\n"
                text += f"{indent}\t\tOFFSET {spaced(joint.tip)}\n{indent}\t}}\n"
            return text + f"{indent}}}\n"

        return (f"HIERARCHY\n{block(0, '')}MOTION\nFrames: {len(self.rows)}\n"
                f"Frame Time: {self.frame_time:.7f}\n"
                + "".join(spaced(row) + "\n" for row in self.rows))


def spaced(numbers: Numbers) -> str:
    return " ".join(f"{number:.9g}" for number in numbers)


def read_capture(text: str) -> Capture:
    """For well-formed files whose names have no spaces."""
    words = iter(text.split())
    joints: list[Joint] = []
    opened: list[int | None] = []  # None for an End Site
    for word in words:
        if word in ("ROOT", "JOINT"):
            joints.append(Joint(next(words), opened[-1] if opened else None))
            opened.append(len(joints) - 1)
        elif word == "End":
            opened.append(None)
        elif word == "OFFSET":
            vector = [float(next(words)) for _ in range(3)]
            setattr(joints[-1], "tip" if opened[-1] is None else "offset", vector)
        elif word == "CHANNELS":
            joints[-1].channels = [next(words) for _ in range(int(next(words)))]
        elif word == "}":
            opened.pop()
        elif word == "Time:":
            break
    frame_time, *numbers = map(float, words)
    width = sum(len(joint.channels) for joint in joints)
    rows = [numbers[at:at + width] for at in range(0, len(numbers), width)]
    return Capture(joints, rows, frame_time)
