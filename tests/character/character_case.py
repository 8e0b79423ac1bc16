"""What the tests of character files share."""
import json
import re

import support
from qua.qua_writer import Key, Motion, qua_bytes, turn

STAND = "motion stand { frames 10 }\n"
BONES = "name,parent,y\nhips,,1\nchest,hips,2\nhead,chest,3\nleg,hips,1\n"


def keys(frames, loop="clamp", **bones):
    """A .qua in which each bone goes evenly from rest to a translation, or to so many degrees."""
    def last(value):
        if isinstance(value, tuple):
            return Key(frames - 1, translation=value)
        return Key(frames - 1, rotation=turn("z", value))
    return qua_bytes(Motion(frames, {name: [Key(0), last(value)] for name, value in bones.items()},
                            loop))


def sheet(*tags):
    """An exported sheet without pixels. Each tag is a name and the milliseconds of its cells."""
    frames, spans = [], []
    for name, *durations in tags:
        spans.append({"name": name, "from": len(frames), "to": len(frames) + len(durations) - 1,
                      "direction": "forward"})
        frames += [{"filename": "", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "rotated": False,
                    "trimmed": False, "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4},
                    "sourceSize": {"w": 4, "h": 4}, "duration": duration} for duration in durations]
    return json.dumps({"frames": frames, "meta": {
        "app": "https://www.aseprite.org/", "image": "sheet.png", "size": {"w": 4, "h": 4},
        "frameTags": spans}})


class CharacterCase(support.TestCase):
    def check(self, text, *options, status=0):
        self.write("a.animc", text)
        return self.animc("check", "a.animc", *options, status=status)

    def reports(self, text, *options, status=1):
        """Each diagnostic as "line:column code", after its file's name if that is another."""
        found = re.findall(r"(?m)^(\S+?):(\d+:\d+): (?:error|warning): .* \[([a-z-]+)\]$",
                           self.check(text, *options, status=status).err)
        return [f"{'' if name == 'a.animc' else name + ':'}{place} {code}"
                for name, place, code in found]

    def play(self, text, ticks, *options):
        """Each tick as "motion frame", with any further columns of --details."""
        self.write("a.animc", text)
        rows = [line.split("\t") for line in
                self.animc("run", "a.animc", *options, input=ticks).out.splitlines()]
        return [" ".join(row[1:3] + [cell for cell in row[4:] if cell != "-"]) for row in rows]

    def program(self, text, body, parts="*"):
        """Builds the character as `hero`, and returns the lines that `body` prints as main."""
        self.write("hero.animc", text)
        self.animc("build", "hero.animc")
        self.write("main.c", '#include "hero.h"\n#include <stdio.h>\n'
                             f"int main(void) {{\n{body}\n}}\n")
        return self.command(self.compile(["main.c", "hero.c"], parts)).out.splitlines()
