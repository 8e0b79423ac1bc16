"""Writes .qua files of any version, with numbered or named bones.

    qua_bytes(Motion(frames=20, bones={"arm": [Key(0), Key(19, turn("z", 90))]}))

Bytes that no field covers are filled with a NaN pattern, as a reader must not look at them.
"""
from __future__ import annotations

import math
import struct
from dataclasses import dataclass, field
from typing import Any, Sequence, Union

Bone = Union[int, str]
Numbers = Sequence[float]

LOOPS = {"stop": 1, "clamp": 2, "repeat": 3, "roundtrip": 4, "jump": 5}
CHANNELS = ("rotation", "translation", "scale")
# For each kind of change list: the first version that has it, and where a bone header counts it.
CHANGES = {"texture": (6, 268), "alpha": (11, 284), "switch": (7, 272)}
FILLER = b"\xff"


@dataclass
class Key:
    frame: int
    rotation: Numbers = (0, 0, 0, 1)  # x, y, z, w
    translation: Numbers = (0, 0, 0)
    scale: Numbers = (1, 1, 1)
    curved: bool = False
    # By channel name: the (t, d) of six handles, start x, y, z and then end x, y, z.
    locked: dict[str, Sequence[Numbers]] = field(default_factory=dict)


@dataclass
class Motion:
    frames: int
    bones: dict[Any, list[Key]]  # all names or all numbers
    loop: str = "clamp"
    jump: int = 0
    version: int = 10
    has_scale: bool = True
    axis_type: int = 0
    name: str = "motion"
    # (kind, bone, frame, values): texture (material, texture), alpha (material, alpha),
    # switch (switch, value) or morph (base, target, weight).
    extras: list[tuple[str, Bone, int, Sequence[Any]]] = field(default_factory=list)


def turn(axis: str, degrees: float) -> tuple[float, ...]:
    """The rotation about "x", "y" or "z"."""
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * (axis == name) for name in "xyz"), math.cos(half))


def _ints(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def _floats(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def _name(text: str) -> bytes:
    return (text.encode("cp932") + b"\0").ljust(256, FILLER)


def _record(size: int, fields: dict[int, bytes]) -> bytes:
    record = bytearray(FILLER * size)
    for offset, value in fields.items():
        record[offset:offset + len(value)] = value
    return bytes(record[:size])


def _handles(motion: Motion, key: Key) -> bytes:
    fields = {}
    for group, channel in enumerate(CHANNELS):
        fields[236 * group + 220] = _ints(channel in key.locked)
        for index, handle in enumerate(key.locked.get(channel, ())):
            fields[236 * group + 36 * index] = _floats(*handle)
    return _record(724, fields) if motion.version >= 12 else b""


def _key(motion: Motion, bone: Bone, key: Key) -> bytes:
    x, y, z, w = key.rotation
    pose = _floats(*key.translation, w, x, y, z)
    scale = _floats(*key.scale) if motion.has_scale else b""
    if isinstance(bone, str):
        record = _record(148, {4: _ints(key.frame), 20: pose, 52: _ints(key.curved), 56: scale})
    else:
        fields = {0: _ints(bone), 8: _ints(key.frame), 24: pose}
        if motion.version >= 3:
            fields.update({76: _ints(key.curved), 80: scale})
        record = _record(112 if motion.version >= 3 else 60, fields)
    return record + _handles(motion, key)


def _changes(motion: Motion, kind: str, only: Bone | None = None) -> list[bytes]:
    lists = []
    for its_kind, bone, frame, values in motion.extras:
        if its_kind == kind and only in (None, bone):
            if kind == "switch":
                change = _ints(*values)
            else:
                last = _name(values[1]) if kind == "texture" else _floats(values[1])
                change = _name(values[0]) + last
            lists.append(_ints(bone if isinstance(bone, int) else 0, frame, 1) + change)
    return lists


def _morphs(motion: Motion, bone: Bone) -> bytes:
    records = [
        _ints(frame, *values[:2]) + _floats(values[2])
        for kind, its_bone, frame, values in motion.extras
        if kind == "morph" and its_bone == bone
    ]
    return b"".join(records) + _record(16, {0: _ints(-1)})


def _morph_index(motion: Motion) -> bytes:
    count = sum(extra[0] == "morph" for extra in motion.extras)
    return _ints(count) + FILLER * 264 * count if motion.version >= 10 else b""


def _numbered(motion: Motion) -> list[bytes]:
    parts = [_morph_index(motion)]
    parts += [_key(motion, bone, key) for bone, keys in motion.bones.items() for key in keys]
    parts.append(FILLER * len(_key(motion, 0, Key(0))))
    for kind, (first_version, _) in CHANGES.items():
        if motion.version >= first_version:
            parts += [*_changes(motion, kind), _ints(-1, -1, -1)]
    if motion.version >= 10:
        morphed = {int(extra[1]) for extra in motion.extras if extra[0] == "morph"}
        parts += [_ints(bone) + _morphs(motion, bone) for bone in sorted(morphed)] + [_ints(-1)]
    return parts


def _named(motion: Motion) -> list[bytes]:
    parts = ["名前基準\0".encode("cp932"), _morph_index(motion), FILLER * 4]
    for serial, (bone, keys) in enumerate(motion.bones.items()):
        changes = {at: _changes(motion, kind, bone) for kind, (_, at) in CHANGES.items()}
        fields = {0: _ints(serial), 4: _name(bone), 264: _ints(len(keys))}
        fields.update({at: _ints(len(lists)) for at, lists in changes.items()})
        parts += [_record(348, fields), *(_key(motion, bone, key) for key in keys)]
        parts += [one for lists in changes.values() for one in lists]
        if motion.version >= 10:
            parts.append(_morphs(motion, bone))
    return parts + [FILLER * 348]


def qua_bytes(motion: Motion) -> bytes:
    """Version 1 curves every key, and version 2 all of them if it curves any."""
    named = any(isinstance(bone, str) for bone in motion.bones)
    curved = any(key.curved for keys in motion.bones.values() for key in keys)
    header = _record(304 if motion.version > 1 else 268, {
        0: _ints(11222 + motion.version),
        4: _name(motion.name),
        260: _ints(motion.frames, LOOPS[motion.loop]),
        268: _ints(curved if motion.version == 2 else -1, motion.has_scale + 2 * named),
        276: _ints(motion.jump),
        284: bytes([motion.axis_type]),
    })
    return b"".join([header, *(_named if named else _numbered)(motion)])
