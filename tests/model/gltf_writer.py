"""Writes glTF files for the tests and the benchmark."""
from __future__ import annotations

import base64
import json
import math
import struct
import zlib
from typing import Any, Sequence

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


def png(rows: Sequence[Sequence[Sequence[int]]]) -> bytes:
    """Rows of (red, green, blue, alpha)."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I",
                                                                        zlib.crc32(kind + data))

    pixels = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    size = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", size) + chunk(b"IDAT", zlib.compress(pixels))
            + chunk(b"IEND", b""))


def data_uri(data: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


class Gltf:
    """`json` is the file's tree, which a test may edit. Each `add` returns the item's index."""

    def __init__(self) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}}
        self.data = bytearray()

    def add(self, array: str, **item: Any) -> int:
        self.json.setdefault(array, []).append(item)
        return len(self.json[array]) - 1

    def view(self, data: bytes, **more: Any) -> int:
        self.data += bytes(-len(self.data) % 4) + data
        return self.add("bufferViews", buffer=0, byteOffset=len(self.data) - len(data),
                        byteLength=len(data), **more)

    def accessor(self, elements: Sequence[Any], code: str = "f", **more: Any) -> int:
        """`elements` are numbers or tuples; `code` is the struct module's for a component."""
        rows = [row if isinstance(row, (tuple, list)) else (row,) for row in elements]
        values = [value for row in rows for value in row]
        return self.add("accessors",
                        bufferView=self.view(struct.pack(f"<{len(values)}{code}", *values)),
                        componentType=COMPONENTS[code], count=len(rows), type=TYPES[len(rows[0])],
                        **more)

    def primitive(self, positions: Sequence[Any] = TRIANGLE, **more: Any) -> dict[str, Any]:
        """Capitals name attributes, as accessors or as their elements."""
        attributes = {name: value if isinstance(value, int) else self.accessor(value)
                      for name, value in {"POSITION": positions, **more}.items() if name.isupper()}
        return {"attributes": attributes, **{k: v for k, v in more.items() if not k.isupper()}}

    def mesh(self, *primitives: dict[str, Any], **more: Any) -> int:
        return self.add("meshes", primitives=list(primitives) or [self.primitive()], **more)

    def animation(self, *channels: tuple[int, str, Sequence[float], Sequence[Any], str],
                  **more: Any) -> int:
        """Each channel is a node, a path, the times, the values and the interpolation."""
        return self.add(
            "animations", **more,
            channels=[{"sampler": i, "target": {"node": channel[0], "path": channel[1]}}
                      for i, channel in enumerate(channels)],
            samplers=[{"input": self.accessor(times), "output": self.accessor(values),
                       "interpolation": way} for _, _, times, values, way in channels])

    def text(self, uri: str | None = None) -> str:
        buffer = {"byteLength": len(self.data), "uri": uri or data_uri(bytes(self.data))}
        return json.dumps({"buffers": [buffer], **self.json}, indent=1)

    def binary(self) -> bytes:
        text = json.dumps({"buffers": [{"byteLength": len(self.data)}], **self.json}).encode()
        text += b" " * (-len(text) % 4)
        data = bytes(self.data) + bytes(-len(self.data) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(data), b"BIN") + data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def tentacle(rings: int, keys: int = 2, clips: int = 1, bones: int = 16, weights: int = 2) -> Gltf:
    """A skinned tube of `rings` x 8 vertices with a morph, whose bones all sway in every clip."""
    file = Gltf()
    places = [(ring / (rings - 1) * (bones - weights), side * math.pi / 4)
              for ring in range(rings) for side in range(8)]
    normals = [(math.cos(angle), 0, math.sin(angle)) for _, angle in places]
    shares = [[1 + (i + k * k) % 5 if k < weights else 0 for k in range(4)]
              for i in range(len(places))]
    corners = [8 * (ring + up) + (side + on) % 8 for ring in range(rings - 1) for side in range(8)
               for up, on in ((0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1))]
    primitive = file.primitive(
        [(x, y, z) for (y, _), (x, _, z) in zip(places, normals)], NORMAL=normals,
        TEXCOORD_0=[(angle / 6, y / bones) for y, angle in places],
        JOINTS_0=file.accessor([[int(y) + k * (k < weights) for k in range(4)] for y, _ in places],
                               "H"),
        WEIGHTS_0=[[share / sum(row) for share in row] for row in shares],
        indices=file.accessor(corners, "I"), targets=[{"POSITION": file.accessor(normals)}])
    for bone in range(bones):
        file.add("nodes", name=f"bone{bone}", translation=[0, bone > 0 and 1 or 0, 0],
                 children=[bone + 1] * (bone + 1 < bones))
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -bone, 0, 1) for bone in range(bones)]
    skin = file.add("skins", joints=list(range(bones)), inverseBindMatrices=file.accessor(binds))
    node = file.add("nodes", name="tube", mesh=file.mesh(primitive, name="tube"), skin=skin)
    times = [key / 30 for key in range(keys)]
    for clip in range(clips):
        halves = [[0.1 * math.sin(bone + clip + 0.7 * key) for key in range(keys)]
                  for bone in range(bones)]
        file.animation(*[(bone, "rotation", times,
                          [(0, 0, math.sin(half), math.cos(half)) for half in halves[bone]],
                          "LINEAR")
                         for bone in range(bones)],
                       (node, "weights", times, halves[0], "LINEAR"), name=f"sway{clip}")
    return file
