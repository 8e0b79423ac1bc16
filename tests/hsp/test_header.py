"""Every name of hgimg3.as is known, and does what the manual's tables say."""
import functools
import re
import unittest

import support
from hsp_case import HspCase

TABLE = support.CORPUS.parent / "formats" / "hgimg3-names.tsv"
GROUPS = "(?:pos|ang|scale|dir|efx|work|angr)"

# Something of each kind, with the id 0 or 2, and a selected group and a font to work on.
OPENING = """hgini : addbox model, 2, 2 : addxfile robot, "r.x" : newevent list : event_wait list, 1
regobj object, model : regobj other, model : setcoli object, 1 : setpos object, 3, 3, 3
newemit emitter, 2 : selpos object : fvset v, 1, 2, 3 : newevent shown : event_wait shown, 1
setpos 0, 7, 7, 7 : setang 0, 7, 7, 7 : setdir 0, 7, 7, 7 : setwork 0, 7, 7, 7
"""
AFTERWARDS = "\nobjadd3 9, 9, 9 : event_setpos shown, v.0, v.1, v.2"
# The others take "0, 2, 1, 1", or as many of these as they accept.
ARGUMENTS = {
    "new.*|reglight|add(spr|s?plate|box|mesh|line|eprim|dxf|obaq3d)": "made",
    "regobj": "made, model",
    "addx(file|anim)": 'robot, "s.x"',
    "dxfload": '"d.dxf"',
    "fv(?!div|min|max).*|obj...f?v": "v, 4, 1, 9",
    "fv(div|min|max)": "v, 2, 2, 2",
    "f(sin|cos|sqr|roti)": "v.0, 4.0",
    "obj(set|add)f?[12]r?": "1, 5",
    "sel(c|l).*": "",
    "selpos": "other",
    "event_jump": "list, 0",
    "setobjmode": "object, 1",
    "groupmod": "1, 0, 5",
    "setobjemit|setevent": "object, 0",
    "setborder": "1, 2, 3",
    "hgsetreq": "SYSREQ_MAXOBJ, 9",
}


def rows_of(*kinds):
    rows = [line.split("\t") for line in TABLE.read_text().splitlines() if line[0] != "#"]
    return [row for row in rows if row[0] in kinds]


@functools.cache
def documented():
    """For each heading under "Commands", a pattern of the names in its table's first column."""
    page = (support.ROOT / "docs" / "hsp.md").read_text()
    sections = re.findall(r"(?ms)^### (.*?)\n(.*?)(?=^##)", page.split("\n## Commands\n")[1])
    return {
        title: "|".join(
            name.replace("G", GROUPS).replace("N", "[123]")
            for cell in re.findall(r"(?m)^\| (.*?) \|", text)
            for name in re.findall(r"`([a-z_]\w*)`", cell)
        )
        for title, text in sections
    }


@unittest.skipUnless(TABLE.exists(), "needs the table of HGIMG3's names")
class Header(HspCase):
    def test_each_constant_has_its_value(self):
        constants = rows_of("constant")
        self.assertGreater(len(constants), 150)
        script = "".join(f"show {name}\n" for _, name, *_ in constants)
        self.assertEqual(dict(zip((row[1] for row in constants), self.shown(script))),
                         {name: int(value) for _, name, value, _ in constants})
        self.assertEqual(self.animc("check", "a.hsp").err, "")

    def commands_under(self, title):
        names = [row[1] for row in rows_of("command", "wrapper")]
        return [name for name in names if re.fullmatch(documented()[title], name)]

    def dump_with(self, statement, *options):
        return self.on("dump", OPENING + statement + AFTERWARDS, *options, status=None)

    def test_the_manual_places_each_command(self):
        patterns = documented()
        self.assertEqual(len(patterns), 4)
        for _, name, *_ in rows_of("command", "wrapper"):
            titles = [title for title in patterns if re.fullmatch(patterns[title], name)]
            self.assertEqual(len(titles), 1 + (name == "hgsetreq"), name)

    def test_each_compiled_command_changes_the_result(self):
        plain = self.dump_with("").out
        for name in self.commands_under("Compiled"):
            given = [text for pattern, text in ARGUMENTS.items() if re.fullmatch(pattern, name)]
            tries = given[:1] or ["0, 2, 1, 1", "0, 2, 1", "0, 2", "0"]
            outcomes = (self.dump_with(f"{name} {arguments}") for arguments in tries)
            with self.subTest(name):
                accepted = next(o for o in outcomes if o.status == 0 and "left-out" not in o.err)
                self.assertNotIn("unknown-command", accepted.err)
                self.assertNotEqual(accepted.out, plain)

    def test_the_others_change_nothing_and_say_so_if_they_should(self):
        self.write("r.x", "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }")
        plain = self.dump_with("")
        for title in ("No effect on the scene", "Compiled under `--draw`", "Left out"):
            for name in set(self.commands_under(title)) - {"hgdraw"}:
                with self.subTest(name):
                    outcome = self.dump_with(f"{name} 1")
                    self.assertEqual(outcome.out, plain.out)
                    if title == "Left out":
                        self.assertIn(f"'{name}' is left out", self.dump_with(name, "--draw").err)
                    else:
                        self.assertEqual(outcome.err, "")

    def test_a_known_command_writes_only_its_results(self):
        """An unknown one would be taken to write every variable that it is given."""
        names = self.commands_under("Compiled under `--draw`") + ["dmmdel", "objexist"]
        script = "".join(f"n = 3 : {name} n : show n\n" for name in names)
        self.assertEqual(self.shown(script), [3] * len(names))
