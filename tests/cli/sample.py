"""A small motion graph for the tests of what every language shares."""
import struct

import support

CLAMP, REPEAT = 2, 3

GRAPH = """Motion Accelerator File ver6.0 type01
#FULENG {
2
}
#TRUNK {
"idle", "idle.qua", "Idling0", 0, 0, 0, 0
"walk", "walk.qua", "Normal0", 0, 0, 0, 0
"jump", "jump.qua", "Normal0", 0, 0, 0, 0
}
#BRANCH "idle" {
"walk", 1, -1, 0, 0, 0
"jump", 4, -1, 0, 0, 0
}
#BRANCH "walk" {
"jump", 4, 9, 0, 0, 0
}
"""


def qua(frames, loop=CLAMP):
    """A version 2 header with no keys."""
    return struct.pack("<i256sii36x", 11224, b"", frames, loop)


class TestCase(support.TestCase):
    def write_graph(self, folder=".", text=GRAPH, name="hero.moa"):
        for motion, frames, loop in (("idle", 8, REPEAT), ("walk", 20, CLAMP), ("jump", 6, CLAMP)):
            self.write(f"{folder}/{motion}.qua", qua(frames, loop))
        return self.write(f"{folder}/{name}", text)

    def snapshot(self, folder="out"):
        """Every file in the folder, hidden ones too."""
        return {path.name: path.read_bytes() for path in (self.dir / folder).iterdir()}
