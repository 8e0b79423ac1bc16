"""Models, rigs and animates the penguin in Blender, and exports it as an artist would.

    blender --background --factory-startup --python make_penguin.py -- penguin.glb
"""
import math
import sys
from typing import Any, Sequence

import bpy  # type: ignore[import]
import numpy

Vector = Sequence[float]

# Blender has Z up, and the penguin faces -Y. Each bone is its parent, its head and its tail.
BONES: dict[str, tuple[str, Vector, Vector]] = {
    "hips": ("", (0, 0, 0.1), (0, 0, 0.6)),
    "head": ("hips", (0, 0, 0.6), (0, 0, 1.1)),
    "flipper_l": ("hips", (0.3, 0, 0.7), (0.45, 0, 0.25)),
    "flipper_r": ("hips", (-0.3, 0, 0.7), (-0.45, 0, 0.25)),
}
COAT, BELLY, ORANGE = (0.13, 0.17, 0.3), (1.0, 0.98, 0.92), (1.0, 0.6, 0.1)
TEXELS = 32


def paint(x: int, y: int) -> Vector:
    """The texture is the penguin from the front. Its lowest row is for the beak and the feet."""
    across, up = abs(x - 15.5), y
    if up == 0:
        return ORANGE
    if math.hypot(across - 4, up - 25) < 1.2:
        return COAT
    in_belly = math.hypot(across / 10, (up - 11) / 10) < 1
    return BELLY if in_belly or math.hypot(across - 4, up - 25) < 3 else COAT


def make_material() -> Any:
    image = bpy.data.images.new("coat", TEXELS, TEXELS)
    image.pixels = [level for y in range(TEXELS) for x in range(TEXELS)
                    for level in (*paint(x, y), 1)]
    image.pack()
    material = bpy.data.materials.new("feathers")
    material.use_nodes = material.use_backface_culling = True
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def add_ball(centre: Vector, radii: Vector, bone: str, texel: Any = None, sides: int = 6) -> Any:
    """Without a `texel` the texture is projected on its front."""
    bpy.ops.mesh.primitive_uv_sphere_add(segments=sides, ring_count=sides // 2 + 1)
    bpy.ops.object.shade_smooth()
    ball = bpy.context.object
    groups = {name: ball.vertex_groups.new(name=name) for name in BONES}
    for vertex in ball.data.vertices:
        vertex.co = [c + r * v for c, r, v in zip(centre, radii, vertex.co)]
        on_head = min(max((vertex.co[2] - 0.5) / 0.3, 0), 1) if bone == "hips" else 0
        groups[bone].add([vertex.index], 1 - on_head, "ADD")
        groups["head"].add([vertex.index], on_head, "ADD")
    for face in ball.data.polygons:
        for corner in face.loop_indices:
            x, _, z = ball.data.vertices[ball.data.loops[corner].vertex_index].co
            on_front = (0.5 + x / 0.72, max(z / 1.15, 0.05)) if face.center.y < 0 else (0.02, 0.98)
            ball.data.uv_layers[0].data[corner].uv = texel or on_front
    return ball


def make_body() -> Any:
    orange, coat = (0.5, 0.01), (0.02, 0.98)
    parts = [add_ball((0, 0, 0.6), (0.35, 0.3, 0.55), "hips", sides=12),
             add_ball((0, -0.3, 0.8), (0.08, 0.13, 0.04), "head", orange, 4)]
    for side, name in (1, "flipper_l"), (-1, "flipper_r"):
        parts.append(add_ball((0.38 * side, 0, 0.47), (0.05, 0.12, 0.25), name, coat))
        parts.append(add_ball((0.15 * side, -0.13, 0.04), (0.1, 0.17, 0.04), "hips", orange, 4))
    for part in parts:
        part.select_set(True)
    bpy.ops.object.join()
    body = bpy.context.object
    body.name = body.data.name = "body"
    body.data.materials.append(make_material())
    body.shape_key_add(name="Basis")
    for point in body.shape_key_add(name="squawk").data:
        if point.co.y < -0.31 and point.co.z > 0.7:
            point.co.z = 0.8 + 3 * (point.co.z - 0.8)
    return body


def make_armature(body: Any) -> Any:
    bpy.ops.object.armature_add(enter_editmode=True)
    armature = bpy.context.object
    armature.name = "rig"
    bones = armature.data.edit_bones
    bones.remove(bones[0])
    for name, (parent, head, tail) in BONES.items():
        bone = bones.new(name)
        bone.head, bone.tail, bone.parent = head, tail, bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    body.parent = armature
    body.modifiers.new("skin", "ARMATURE").object = armature
    return armature


def push_down(owner: Any, name: str) -> None:
    """Actions on tracks of one name are exported as one clip."""
    action = owner.animation_data.action
    action.name = name
    track = owner.animation_data.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, action)
    owner.animation_data.action = None


def animate(armature: Any, name: str, tilts: dict[str, Sequence[float]]) -> None:
    """Each bone tilts sideways by these degrees, six frames apart."""
    for bone_name in BONES:
        bone = armature.pose.bones[bone_name]
        for step, degrees in enumerate(tilts.get(bone_name, [0])):
            half = math.radians(degrees) / 2
            bone.rotation_quaternion = (math.cos(half), 0, 0, -math.sin(half))
            bone.keyframe_insert("rotation_quaternion", frame=6 * step)
        bone.rotation_quaternion = (1, 0, 0, 0)
    push_down(armature, name)


def main(path: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_start = 0
    body = make_body()
    armature = make_armature(body)
    animate(armature, "waddle", {"hips": [0, 9, 0, -9, 0], "head": [0, -7, 0, 7, 0],
                                 "flipper_l": [10, 25, 10, 0, 10],
                                 "flipper_r": [-10, 0, -10, -25, -10]})
    animate(armature, "wave",
            {"flipper_l": [10, 140, 95, 140, 95, 10], "head": [0, 12, 12, 12, 6, 0]})
    squawk = body.data.shape_keys.key_blocks["squawk"]
    for frame, squawk.value in (0, 0), (9, 1), (21, 1), (30, 0):
        squawk.keyframe_insert("value", frame=frame)
    push_down(body.data.shape_keys, "wave")
    # The exporter of Blender 3.4 still uses a name that later versions of NumPy dropped.
    vars(numpy).setdefault("bool", bool)
    bpy.ops.export_scene.gltf(filepath=path, export_format="GLB")


if __name__ == "__main__":
    main(sys.argv[-1])
