"""After any edit of any input file: if the generated code differs, `diff` has a change or a note,
and `check` reports all that `build` does. It holds for every language."""
import json
import random
import re
import shutil
import struct

import support

FIRST = support.ROOT / "tests/compat/first/assets"
MODELS = support.ROOT / "tests/model/fixtures"
EDITS = 12 * support.SCALE
# A folder, and the arguments that build one asset of it.
PROJECTS = [
    (FIRST, "graph.moa --clips clips.csv --events events.csv"),
    (FIRST, "keyed.moa --poses --bones bones.csv"),
    (FIRST, "actor.set"),
    (FIRST, "wader.set --conditions words.conditions"),
    (FIRST, "named13.qua"),
    (FIRST, "scene.hsp"),
    (FIRST, "arm.x"),
    (MODELS, "sign_v2.mx"),
    (MODELS, "tent.dxf"),
    (MODELS, "doll.sig --add-clips doll_greet.qua"),
    (MODELS, "flag.gltf --textures rgb565"),
    (MODELS, "tentacle.glb --tolerance 0.01"),
    (support.ROOT / "tests/cli/fixtures", "nod.bvh"),
    (support.ROOT / "tests/sprite/fixtures", "indexed.aseprite"),
    (support.ROOT / "tests/sprite/fixtures", "sheet.json"),
    (support.ROOT / "examples/stickman/assets", "stick.animc"),
    (support.ROOT / "examples/duel/assets", "fighter.animc"),
    (support.ROOT / "examples/opengl/assets", "parade.hsp --draw"),
]


def edit_text(data, rng):
    """Changes a number, puts one word for another, or drops or swaps lines."""
    kind = rng.randrange(4)
    if kind < 2:
        words = list(re.finditer(rb"\d+" if kind == 0 else rb"[A-Za-z_]\w*", data))
        if words:
            at = rng.choice(words)
            new = b"%d" % (int(at[0]) + 1) if kind == 0 else rng.choice(words)[0]
            return data[:at.start()] + new + data[at.end():]
    lines = data.splitlines(keepends=True)
    at = rng.randrange(len(lines))
    lines[at:at + 2] = lines[at + 1:at + 2] + (lines[at:at + 1] if kind == 3 else [])
    return b"".join(lines)


def edit_binary(data, rng):
    """Changes a word that is in use, as a float or by one bit."""
    at = rng.choice([at for at in range(0, len(data) - 3, 4) if any(data[at:at + 4])])
    word = struct.pack("<f", rng.uniform(-1, 1)) if rng.random() < 0.5 else bytes(
        [data[at] ^ 1, *data[at + 1:at + 4]])
    return data[:at] + word + data[at + 4:]


class Verdicts(support.TestCase):
    def build(self, side, arguments):
        shutil.rmtree(self.dir / "out", ignore_errors=True)
        outcome = self.animc("build", *arguments, "-o", "../out", "--name", "a", "--depfile",
                             "../a.d", "--no-empty-rules", cwd=self.dir / side, status=None)
        code = [self.read(f"out/a.{end}") for end in "ch"] if outcome.status == 0 else None
        return outcome, code

    def check_project(self, folder, arguments):
        for side in ("old", "new"):
            shutil.rmtree(self.dir / side, ignore_errors=True)
            shutil.copytree(folder, self.dir / side)
        outcome, before = self.build("old", arguments)
        self.assertEqual(outcome.status, 0, outcome.err)
        named = self.read("a.d").partition(":")[2].replace("\\\n", "").split()
        inputs = [self.dir / "new" / name for name in named if (self.dir / "new" / name).is_file()]
        rng = random.Random(arguments[0])
        asset, *options = arguments
        changed = 0
        for attempt in range(EDITS * 10):
            if attempt >= EDITS and changed != 0:
                return
            path = inputs[attempt % len(inputs)]
            data = path.read_bytes()
            path.write_bytes((edit_binary if b"\0" in data else edit_text)(data, rng))
            built, after = self.build("new", arguments)
            checked = self.animc("check", *arguments, cwd=self.dir / "new", status=built.status)
            self.assertEqual(checked.err, built.err)
            if after != before:
                changed += after is not None
                outcome = self.animc("diff", f"old/{asset}", f"new/{asset}", *options,
                                     "--format=json", status=None if after else 2)
                (found,) = json.loads(outcome.out)["assets"]
                self.assertTrue(found["verdict"] != "same" or found["notes"], (path.name, attempt))
            path.write_bytes(data)
        self.fail("no edit changed the code")

    def test_every_language(self):
        for folder, arguments in PROJECTS:
            with self.subTest(arguments):
                self.check_project(folder, arguments.split())

    def test_every_extension_that_builds_has_a_project(self):
        self.write("a.unknown", "")
        known = set(re.findall(r" (\.\w+)", self.animc("check", "a.unknown", status=2).err))
        tried = {re.search(r"\.\w+", arguments)[0] for _, arguments in PROJECTS}
        # These are other names for a format, or only ever included.
        self.assertEqual(known - tried, {".inc", ".ase"})
