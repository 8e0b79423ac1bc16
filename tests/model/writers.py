"""Writes MX, DXF and DirectX files for the tests."""
import itertools
import re
import struct
import uuid
import zlib
from dataclasses import dataclass, field
from typing import Mapping, Optional, Sequence

Vector = Sequence[float]
Vectors = Sequence[Vector]
Faces = Sequence[Sequence[int]]

SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


@dataclass
class Part:
    first: int = 0
    count: int = 0
    child: int = 0
    sibling: int = 0
    root: int = 0
    move: Vector = (0, 0, 0)
    turn: Vector = (0, 0, 0)
    scale: Vector = (1, 1, 1)

    def pack(self) -> bytes:
        return struct.pack(
            "<12fhhihh", *self.move, 0, *self.turn, 0, *self.scale, 0,
            self.root, self.count, self.first, self.child, self.sibling,
        )


@dataclass
class Polygon:
    points: Vectors = field(default_factory=lambda: SQUARE)
    normal: Vector = (0, 0, -1)
    uvs: Vectors = field(default_factory=lambda: [(0, 0)] * 4)
    colour: int = 0xFFFFFF
    texture: int = -1
    attributes: int = 0

    def pack(self) -> bytes:
        corners = (list(self.points) + [self.points[-1]])[:4]
        floats = [value for point in corners for value in (*point, 1)] + [*self.normal, 0] * 4
        floats += [value for uv in self.uvs for value in uv]
        return struct.pack("<40fIhH", *floats, self.colour, self.texture, self.attributes)


def mx_material(shading: int, alpha: float) -> bytes:
    return struct.pack("<hbbii13f", 0, shading, 0, 0, 0, alpha, *[0] * 12)


def mx_bytes(parts: Sequence[Part], polygons: Sequence[Polygon], textures: Sequence[bytes] = (),
             materials: Sequence[bytes] = (), version: int = 0x100, flags: int = 0,
             texture_base: int = 0, scattered: bool = False) -> bytes:
    """With `scattered` the arrays come last to first, with junk between them."""
    arrays = [
        b"".join(part.pack() for part in parts),
        b"".join(polygon.pack() for polygon in polygons),
        b"".join(name.ljust(16, b"\0") for name in textures),
        b"".join(materials),
    ]
    start = 32 if version == 0x100 else 48
    body, places = b"", {}
    for number in (3, 2, 1, 0) if scattered else range(4):
        body += b"\xff" * 7 * scattered
        places[number] = struct.pack("<ii", len(arrays[number]), start + len(body))
        body += arrays[number]
    header = b"MXF\0" + struct.pack("<i", version) + places[0] + places[1] + places[2]
    if version != 0x100:
        header += struct.pack("<ihh", flags, texture_base, 0) + places[3]
    return header + body


def dxf_groups(*groups: tuple[int, object]) -> str:
    return "".join(f"{code:3}\n{value}\n" for code, value in groups)


def dxf_face(points: Vectors) -> str:
    """As CAD programs write it: a triangle repeats its third corner."""
    corners = (list(points) + [points[-1]])[:4]
    coordinates = [(10 * (a + 1) + i, p[a]) for i, p in enumerate(corners) for a in range(3)]
    return dxf_groups((0, "3DFACE"), (8, "walls"), *coordinates)


def dxf_section(name: str, body: str) -> str:
    return dxf_groups((0, "SECTION"), (2, name)) + body + dxf_groups((0, "ENDSEC"))


def dxf_text(faces: Sequence[Vectors]) -> str:
    return dxf_section("ENTITIES", "".join(map(dxf_face, faces))) + dxf_groups((0, "EOF"))


X_HEADER = "xof 0303txt 0032\n"
IDENTITY = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]


def x_list(rows: Sequence[str]) -> str:
    return f"{len(rows)};\n" + ",\n".join(rows) + ";\n" * bool(rows)


def x_vectors(vectors: Vectors) -> str:
    return x_list(["".join(f"{value!r};" for value in vector) for vector in vectors])


def x_faces(faces: Faces) -> str:
    return x_list([f"{len(face)};{','.join(map(str, face))};" for face in faces])


def x_matrix(rows: Vectors) -> str:
    """With decimals, since Assimp takes "1,0" for one number."""
    return ",".join(repr(float(value)) for row in rows for value in row) + ";;\n"


def x_mesh(points: Vectors, faces: Faces, inside: str = "", name: str = "") -> str:
    return f"Mesh {name} {{\n{x_vectors(points)}{x_faces(faces)}{inside}}}\n"


def x_frame(name: str, inside: str = "", matrix: Optional[Vectors] = None) -> str:
    transform = f"FrameTransformMatrix {{\n{x_matrix(matrix)}}}\n" if matrix else ""
    return f"Frame {name} {{\n{transform}{inside}}}\n"


def x_material(name: str = "", red: float = 1.0, texture: str = "") -> str:
    inside = f'TextureFilename {{ "{texture}"; }}\n' if texture else ""
    return f"Material {name} {{\n{red};0;0;1;;\n0;\n0;0;0;;\n0;0;0;;\n{inside}}}\n"


def x_material_list(numbers: Sequence[int], materials: Sequence[str]) -> str:
    listed = x_list([str(number) for number in numbers])
    return f"MeshMaterialList {{\n{len(materials)};\n{listed}{''.join(materials)}}}\n"


def x_skin(frame: str, weights: Mapping[int, float], offset: Vectors = IDENTITY) -> str:
    """`weights` maps points to weights."""
    points = x_list([str(point) for point in weights])
    values = ",".join(map(repr, weights.values())) + ";" * bool(weights)
    return f'SkinWeights {{\n"{frame}";\n{points}{values}\n{x_matrix(offset)}}}\n'


def x_keys(kind: int, keys: Sequence[tuple[int, Vector]]) -> str:
    rows = [f"{tick};{len(values)};{','.join(map(repr, values))};;" for tick, values in keys]
    return f"AnimationKey {{\n{kind};\n{x_list(rows)}}}\n"


def x_clip(name: str, keys_by_frame: Mapping[str, str]) -> str:
    inside = "".join(f"Animation {{\n{{ {f} }}\n{keys}}}\n" for f, keys in keys_by_frame.items())
    return f"AnimationSet {name} {{\n{inside}}}\n"


def x_binary(text: str, bits: int = 32) -> bytes:
    """A text file's tokens in binary. Numbers that follow each other make one list, as long as
    they are of one kind, and whether one is a float goes by how it is written."""
    punctuation = dict(zip("{}()[]<>.,;", range(10, 21)))
    tokens = re.findall(r'"[^"]*"|<[^>]*>|[{}\[\]]|[^\s,;{}\[\]]+',
                        re.sub("(//|#).*", "", text[16:]))
    out = b"xof 0303bin %04d" % bits

    def kind(token: str) -> str:
        return "I" if token.isdigit() else "f" if re.fullmatch(r"-?[\d.]+(e.*)?", token) else ""

    for code, run in itertools.groupby(tokens, kind):
        words = list(run)
        if code:
            values = list(map(int if code == "I" else float, words))
            code = "d" if code == "f" and bits == 64 else code
            out += struct.pack(f"<HI{len(values)}{code}", 6 + (code != "I"), len(values), *values)
        for word in words * (not code):
            name = word.strip('"').replace("\\\\", "\\").encode("cp932")
            if word in punctuation or word == "template":
                out += struct.pack("<H", punctuation.get(word, 31))
            elif word[0] == "<":
                out += struct.pack("<H", 5) + uuid.UUID(word.strip("<>")).bytes_le
            else:
                quoted = word[0] == '"'
                out += struct.pack("<HI", 1 + quoted, len(name)) + name + b"\x14\0" * quoted
    return out


def x_compressed(file: bytes, block: int = 32768) -> bytes:
    """Each block may copy from those before it."""
    body = file[16:]
    out = file[:8] + (b"bzip" if file[8:12] == b"bin " else b"tzip") + file[12:16]
    out += struct.pack("<I", len(file))
    for at in range(0, len(body), block):
        packer = zlib.compressobj(wbits=-15, zdict=body[max(0, at - 32768):at] or b"\0")
        data = packer.compress(body[at:at + block]) + packer.flush()
        out += struct.pack("<HH", len(body[at:at + block]), len(data) + 2) + b"CK" + data
    return out
