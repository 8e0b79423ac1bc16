"""What the tests of motion graphs share."""

import json
import re

import support
from moa.moa_model import qua_bytes, write_graph

FIXTURES = support.ROOT / "tests" / "moa" / "fixtures"
LAYOUTS = ["table", "switch", "packed"]

IDLE = '"idle", "idle.qua", "Idling0", 0, 0, 0, 0'
WALK = '"walk", "walk.qua", "Normal0", 0, 0, 0, 0'
TO_WALK = '"walk", 1, -1, 0, 0, 0'


def chunk(head, *rows):
    return "".join([f"{head} {{\n", *(f"\t{row}\n" for row in rows), "}\n"])


def moa(*chunks, version="6.0"):
    return f"Motion Accelerator File ver{version} type01\n" + "".join(chunks)


def two_motions(trunk=WALK, branch=TO_WALK, more=""):
    """The TRUNK row of walk is on line 4, and the BRANCH row of idle on line 7."""
    return moa(chunk("#TRUNK", IDLE, trunk), chunk('#BRANCH "idle"', branch), more)


class MoaCase(support.TestCase):
    """The scratch folder holds idle.qua (30 frames, repeat) and walk.qua (20 frames, clamp)."""

    def setUp(self):
        super().setUp()
        self.write("idle.qua", qua_bytes(30, "repeat"))
        self.write("walk.qua", qua_bytes(20))

    def save(self, graph, name="a.moa", **options):
        write_graph(graph, self.dir / name, **options)
        return name

    def dump(self, text, *options):
        self.write("a.moa", text)
        return json.loads(self.animc("dump", "a.moa", "--format", "json", *options).out)

    def check(self, text, *options, status=0):
        self.write("a.moa", text)
        return self.animc("check", "a.moa", *options, status=status)

    def reports(self, text, *options, status=0):
        """Each diagnostic as "line:column code"."""
        found = re.findall(
            r"(?m)^a\.moa:(\d+:\d+): (?:error|warning): .* \[([a-z-]+)\]$",
            self.check(text, *options, status=status).err,
        )
        return [" ".join(report) for report in found]
