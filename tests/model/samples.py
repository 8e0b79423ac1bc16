"""Small models that several tests edit. Run it to write them to fixtures/, where they seed the
fuzzers and are played on the emulated machines."""
import struct

from model.common import FIXTURES
from model.gltf_writer import Gltf, data_uri, png, tentacle
from model.sig_writer import B_VERTICES, CORNER_MESH, JOINT, MORPH, VERTEX_MESH, Material, Part, Sig
from model.writers import x_binary, x_compressed
from qua.qua_writer import Key, Motion, qua_bytes, turn

HIP, ARM, HAND, FACE, SMILE = 9, 7, 8, 21, 22
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)


def doll(version=14):
    """An arm that hangs on three joints, and a face with one morph."""
    sleeve = Part(CORNER_MESH, 30, "sleeve", 2, b=B_VERTICES, switch=3, materials=[5, 5],
                  points=[(0, 10, 0), (0, 12, 0), (4, 12, 0), (4, 10, 0)],
                  uvs=[(0, 1), (0, 0), (1, 0), (1, 1)], triangles=[(0, 1, 2), (0, 2, 3)],
                  weights=[[(HIP, 1)], [(-1, 1)], [(HAND, 0.75), (HIP, 0.25)], [(HAND, 1)]])
    face = {"triangles": [(0, 1, 2)], "weights": [[(HIP, 1)]] * 3, "materials": [2]}
    return Sig([
        Part(JOINT, HIP, "腰", 2, place=(0, 5, 0)),
        Part(JOINT, ARM, "arm", 3, place=(0, 10, 0)),
        Part(JOINT, HAND, "hand", 4, place=(4, 10, 0)),
        sleeve,
        Part(MORPH, 20, "morph", 2, morph=(FACE, HIP, SMILE)),
        Part(VERTEX_MESH, FACE, "face", 3, points=[(0, 20, 0), (0, 22, 0), (2, 20, 0)],
             colours=[(200, 100, 0)] * 3, **face),
        Part(VERTEX_MESH, SMILE, "smile", 3, points=[(0, 20, 0), (0, 22, 0), (2, 24, 0)],
             colours=[(200, 100, 0)] * 2 + [(100, 200, 0)], **face),
    ], [Material(5, "cloth", "cloth.png"), Material(2, "skin", alpha=0.5)], version)


def motion_bytes(motion, meshes=((FACE, "face"), (SMILE, "smile"))):
    """Morph keys name the meshes by their place in `meshes`."""
    count = sum(extra[0] == "morph" for extra in motion.extras)
    index = struct.pack("<i", len(meshes)) + b"".join(
        struct.pack("<i256si", serial, name.encode(), i) for i, (serial, name) in enumerate(meshes))
    start = 304 + 9 * any(isinstance(bone, str) for bone in motion.bones)
    data = qua_bytes(motion)
    return data[:start] + index + data[start + 4 + 264 * count:]


def greeting():
    """The hand rises, the face smiles and fades, and the sleeve changes and then goes."""
    bones = {"腰": [], "hand": [Key(0), Key(10, turn("z", 90))]}
    return Motion(21, bones, version=11, name="greet", extras=[
        ("morph", "腰", 4, (0, 1, 0.5)), ("morph", "腰", 8, (0, 1, 1.5)),
        ("alpha", "hand", 10, ("skin", 1.0)), ("alpha", "hand", 20, ("skin", 0.0)),
        ("texture", "hand", 2, ("cloth", "torn.png")), ("texture", "hand", 6, ("cloth", "")),
        ("switch", "hand", 15, (3, 0)),
    ])


def flag():
    """A textured square with a morph, on a node that a clip moves along a curve."""
    file = Gltf()
    image = file.add("images", name="stripes", uri=data_uri(png([[RED, GREEN]])))
    cloth = file.add("materials", name="cloth", pbrMetallicRoughness={
        "baseColorTexture": {"index": file.add("textures", source=image)}})
    square = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    primitive = file.primitive(
        square, TEXCOORD_0=[(x, 1 - y) for x, y, _ in square], material=cloth,
        COLOR_0=[(1, 1, 0.5)] * 4, indices=file.accessor([0, 1, 2, 0, 2, 3], "B"),
        targets=[{"POSITION": file.accessor([(0, 0, 0), (0, 0, 1), (0, 0, 1), (0, 0, 0)])}])
    file.add("nodes", name="pole", children=[1])
    file.add("nodes", name="flag", translation=[0, 2, 0],
             mesh=file.mesh(primitive, name="flag", extras={"targetNames": ["gust"]}))
    file.animation((1, "weights", [0, 1], [0, 1], "LINEAR"),
                   (0, "translation", [0, 1], [(0, 0, 0)] * 4 + [(3, 0, 0), (0, 0, 0)],
                    "CUBICSPLINE"),
                   name="fly")
    return file


def fixtures():
    arm = (FIXTURES / "arm.x").read_text()
    small = doll(11)  # a fuzzer takes no more than 8 KiB
    small.parts = [small.parts[0], *small.parts[4:]]
    small.materials = []
    for part in small.parts:
        part.materials = ()
    computed = doll(4)
    computed.parts, computed.materials = computed.parts[:4], computed.materials[:1]
    computed.parts[3].weights, computed.parts[3].b = (), 0
    return {
        "doll.sig": doll().pack(), "doll_face.sig": small.pack(), "doll_arm.sig": computed.pack(),
        "doll_greet.qua": motion_bytes(greeting()),
        "flag.gltf": flag().text().encode(), "tentacle.glb": tentacle(2, bones=3).binary(),
        "arm_binary.x": x_binary(arm), "arm_compressed.x": x_compressed(x_binary(arm), 700),
    }


if __name__ == "__main__":
    for name, data in fixtures().items():
        (FIXTURES / name).write_bytes(data)
