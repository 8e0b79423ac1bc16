"""Compiles models that have extras into one program, and reads what it shows of them."""
from typing import NamedTuple

from model.common import HERE, ModelTest

FRAME_MS = 1000 / 60


class Corner(NamedTuple):
    mesh: str
    material: str
    position: tuple
    normal: tuple
    uv: tuple
    colour: tuple


class Mesh(NamedTuple):
    triangles: int
    morphs: int
    shown: bool
    two_sided: bool


class Material(NamedTuple):
    texture: str
    alpha: float
    image: list  # its width, its height and its first texels


class Shown:
    """One model at one time. `corners` has three for each triangle that is shown."""

    def __init__(self, text):
        self.nodes, self.joints, self.clips, self.meshes, self.materials = {}, {}, {}, {}, {}
        self.corners = []
        for line in text.split("\n"):
            row, name, *fields = line.split("\t")
            if row == "vertex":
                values = tuple(map(float, [name, *fields]))
                self.vertices.append((values[:3], values[3:6], values[6:8], values[8:]))
            elif row == "range":
                self.corners += [Corner(self.mesh, name, *self.vertices[int(i)]) for i in fields]
            elif row == "mesh":
                self.meshes[name] = Mesh(*map(int, fields))
                self.mesh, self.vertices = name, []
            elif row == "material":
                self.materials[name] = Material(fields[0], float(fields[1]),
                                                list(map(int, fields[2:])))
            elif row == "clip":
                self.clips[name] = float(fields[0])
            else:
                (self.nodes if row == "node" else self.joints)[name] = tuple(map(float, fields))

    def positions(self, mesh=None):
        return [corner.position for corner in self.corners if mesh in (None, corner.mesh)]

    def box(self):
        axes = list(zip(*self.positions()))
        return [tuple(map(min, axes)), tuple(map(max, axes))]

    def mean(self, field, meshes=()):
        values = [getattr(corner, field) for corner in self.corners
                  if not meshes or corner.mesh in meshes]
        return [sum(axis) / len(values) for axis in zip(*values)]


class ShownTest(ModelTest):
    def link_shown(self, *builds):
        """Each build is the arguments that follow `animc build`; they become models 0, 1..."""
        text = '#include "show_models.h"\n'
        rows = ""
        for number, arguments in enumerate(builds):
            name = f"m{number}"
            self.animc("build", *arguments, "--name", name)
            text += f'#include "{name}.c"\n'
            joints = f"{name}_model_joints" if "_model_joints" in self.read(name + ".h") else "NULL"
            calls = ", ".join(f"{name}_{of}_name" for of in ("node", "mesh", "material", "clip"))
            rows += f"{{&{name}_extras, {joints}, M{number}_JOINT_COUNT, {calls}}},\n"
        self.write("all.c", text + "const ShownModel shown_models[] = {\n%s};\n" % rows)
        self.program = self.compile([HERE / "show_models.c", "all.c"], "[cm][lo][id]*",
                                    ("-O0", f"-I{HERE}"))

    def show(self, *requests):
        """For each (model, clip, milliseconds), a Shown."""
        asked = "".join("%d %d %r\n" % request for request in requests)
        answers = self.command(self.program, input=asked).out.split("\n\n")
        self.assertEqual(len(answers), len(requests) + 1)
        return [Shown(answer) for answer in answers[:-1]]
