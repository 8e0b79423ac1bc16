"""Writes .sig files of any version for the tests and the benchmark.

Bytes that a reader must skip are 0xFF, which as a float is a NaN and as a count is negative.
"""
from __future__ import annotations

import struct
from dataclasses import dataclass, field
from typing import Any, Sequence

ROOT, MORPH, JOINT, FOLDER = 4, 10, 11, 12
VERTEX_MESH, CORNER_MESH, DELETED, VOLUMES = 25, 26, 30, 31
A_RIGID, A_PADDED, A_UVS, A_WEIGHTS = 1, 2, 32, 128
B_FACINGS, B_LIST, B_VERTICES, B_PADDED, B_TOON, B_MATERIALS, B_LONG_JOINT = 1, 2, 4, 8, 16, 64, 128
C_OWN_PIVOTS, C_HIDDEN = 2, 4
Vectors = Sequence[Sequence[Any]]


def junk(size: int) -> bytes:
    return b"\xff" * size


def record(size: int, *fields: tuple[int, str, Any]) -> bytes:
    """Each field is its offset, its format for the struct module, and its value or values."""
    data = bytearray(junk(size))
    for at, form, value in fields:
        if isinstance(value, str):
            value = value.encode("cp932") + b"\0"
            form = f"{len(value)}s"
        struct.pack_into("<" + form, data, at, *(value if isinstance(value, tuple) else [value]))
    return bytes(data)


def array(code: str, rows: Sequence[Any]) -> bytes:
    values = [value for row in rows for value in (row if isinstance(row, (tuple, list)) else [row])]
    return struct.pack(f"<{len(values)}{code}", *values)


@dataclass
class Material:
    number: int
    name: str
    texture: str = ""
    alpha: float = 1
    transparency: int = 0
    blend: int = 0
    mapping: int = 5

    def pack(self, version: int) -> bytes:
        return record(
            1248 if version >= 12 else 1172, (0, "i", self.number), (8, "s", self.name),
            (1164 if version >= 14 else 264, "f", self.alpha), (296, "f", 5),
            (300, "s", self.texture),
            (812, "s", ""), (1104, "6f", (0, 0, 0, 0, 0, 0)),
            (1128, "3i", (self.transparency, self.mapping, self.blend)), (1148, "B", 1),
            (1152, "i", 1),
        ) + junk(512)


@dataclass
class Part:
    type: int
    serial: int
    name: str
    depth: int
    a: int = 0
    b: int = 0
    c: int = 0
    disabled: int = 0
    switch: int = 0
    sides: int = 2
    crease: float = 180
    texture: str = "0"
    alpha: float = 1
    extra_textures: int = 0
    wanted: Sequence[int] = ()
    ignored: Sequence[int] = ()
    place: Sequence[float] = (0, 0, 0)  # of a joint
    morph: Sequence[int] = ()  # its base, its joint and its targets
    volumes: Sequence[Part] = ()
    # A mesh of either type. `weights` has (serial, share) pairs for each point.
    points: Vectors = ()
    triangles: Vectors = ()
    uvs: Vectors = ()
    colours: Vectors = ()
    weights: Sequence[Vectors] = ()
    materials: Sequence[int] = ()
    # In a mesh of corners, these replace what the points and triangles imply.
    vertex_count: int | None = None
    links: Sequence[int] | None = None

    def header(self) -> bytes:
        return record(
            612, (0, "2i", (self.serial, self.type)), (8, "s", self.name),
            (268, "2i", (self.depth, self.sides)), (284, "s", self.texture), (548, "i", 0),
            (560, "f", self.alpha), (568, "2i", (5, self.disabled)),
            (576, "4i", (len(self.wanted), len(self.ignored), self.flags_a(),
                         len(self.volumes) or self.switch)),
            (595, "B", self.extra_textures), (606, "2B", (self.flags_b(), self.c)),
            (608, "f", self.crease - 180))

    def flags_a(self) -> int:
        return self.a | A_WEIGHTS * bool(self.weights) | A_UVS * bool(self.uvs)

    def flags_b(self) -> int:
        return self.b | B_MATERIALS * bool(self.materials)

    def pack_weights(self, version: int, order: Sequence[int]) -> bytes:
        return b"".join(
            record(16, (0, "i", len(self.weights[point]))) + b"".join(
                record(36, (0, "2i", (serial, -7) if version <= 4 and serial > 0 else (0, serial)),
                       (20, "f", share)) for serial, share in self.weights[point])
            for point in order if self.weights)

    def vertex_arrays(self, version: int) -> bytes:
        m = len(self.points)
        colours = [(0.5, *(level / 255 for level in rgb)) for rgb in self.colours
                   or [[255] * 3] * m]
        return (array("f", self.points) + array("i", self.triangles) + array("f", colours)
                + junk(m * (32 + 20 * (version >= 4) + 4 * bool(self.a & A_PADDED)))
                + array("f", self.uvs) + self.pack_weights(version, range(m)))

    def corner_arrays(self, version: int) -> bytes:
        corners = [point for triangle in self.triangles for point in triangle]
        order = list(dict.fromkeys(corners))
        links = [max((k for k in range(i) if corners[k] == point), default=-1)
                 for i, point in enumerate(corners)]
        k = len(order) if self.vertex_count is None else self.vertex_count
        colours = [(*self.colours[point][::-1], 7) for point in order if self.colours]
        return (array("f", [self.points[point] for point in corners])
                + array("i", self.links or links)
                + array("i", [order.index(point) for point in corners if self.b & B_VERTICES])
                + junk(4 * len(corners) * bool(self.b & B_PADDED))
                + array("f", [self.uvs[point] if self.uvs else (0, 0) for point in corners])
                + bytes(12 * len(corners))
                + array("f", [(0, 0, 1) for _ in corners if self.b & B_FACINGS])
                + array("i", [k]) + (array("B", colours) or junk(4 * k))
                + junk(20 * k + (4 * len(corners) + 20 * k) * (version >= 4))
                + junk(4 * len(corners) * bool(self.a & A_PADDED))
                + self.pack_weights(version, order)
                + (array("i", [2]) + junk(32)) * bool(self.b & B_LIST))

    def mesh_body(self, version: int) -> bytes:
        arrays = self.vertex_arrays if self.type == VERTEX_MESH else self.corner_arrays
        toon = array("i", [1]) + junk((184 if version >= 13 else 128) + 4 * len(self.triangles))
        return (record(68, (4, "2i", (len(self.points), len(self.triangles)))) + arrays(version)
                + toon * bool(self.b & B_TOON) + array("i", self.materials))

    def body(self, version: int) -> bytes:
        if self.type in (VERTEX_MESH, CORNER_MESH):
            return self.mesh_body(version)
        if self.type in (JOINT, FOLDER):
            return junk(68) + array("f", self.place) + junk(
                52 * bool(self.b & B_LONG_JOINT) + 4 * (version >= 7) + 16 * (version >= 9)
                + 48 * (version >= 10))
        if self.type == MORPH:
            named = [*self.morph[:2], len(self.morph) - 2, *self.morph[2:]]
            return junk(68) + array("i", named) * (version >= 11)
        return b"".join(volume.header() + volume.body(version) for volume in self.volumes)

    def pack(self, version: int) -> bytes:
        return (self.header() + array("i", [*self.wanted, *self.ignored])
                + junk(256 * self.extra_textures) + self.body(version))


@dataclass
class Sig:
    parts: list[Part]  # after the root, whose depth is 1
    materials: list[Material] = field(default_factory=list)
    version: int = 14
    c: int = 0

    def start(self) -> bytes:
        table = array("i", [len(self.materials)]) + b"".join(m.pack(self.version)
                                                             for m in self.materials)
        return (record(612, (0, "i", 10203 + self.version),
                       (606, "2B", (B_MATERIALS * bool(self.materials), self.c)))
                + junk(24 * (self.version >= 4)) + table * bool(self.materials)
                + Part(ROOT, 1, "root", 1).pack(self.version))

    def offset_of(self, part: int) -> int:
        return len(self.start()) + sum(len(p.pack(self.version)) for p in self.parts[:part])

    def pack(self) -> bytes:
        return (self.start() + b"".join(part.pack(self.version) for part in self.parts)
                + record(612, (4, "i", -1)))


def strip(vertices: int) -> Sig:
    """A long ribbon on a chain of 16 joints, whose weights are left to be computed."""
    joints = [Part(JOINT, 2 + i, f"joint{i}", 2 + i, place=(i * vertices / 32, 0, 0))
              for i in range(16)]
    ribbon = Part(VERTEX_MESH, 50, "ribbon", 2,
                  points=[(i // 2, i % 2, i % 7) for i in range(vertices)],
                  triangles=[(i, i + 1 + i % 2, i + 2 - i % 2) for i in range(vertices - 2)])
    return Sig([*joints, ribbon])
