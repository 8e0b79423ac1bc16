"""Real graphs compile without a word, and the naive player matches the original's traces.

tests/motion holds `run` and the harnesses to the same traces.
"""

import csv
import re

import support
from moa.moa_case import LAYOUTS
from moa.moa_model import Graph, Motion, Row, parse_events, trace

FOLDER = support.CORPUS / "moa"
WITHOUT_FILES = FOLDER / "additiveik" / "B2_eng.fbx.moa"


def table(name):
    with open(FOLDER / "traces" / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_graph(name, fill):
    """Enough of a reader for files as the editor writes them."""
    text = (FOLDER / name).read_bytes().decode("cp932")
    clips = {row["motion"]: row for row in table("motions.tsv") if row["moa"] == name}
    graph = Graph([], "", fill)
    for owner, body in re.findall(r'#(?:TRUNK|BRANCH "(.*)") \{([^}]*)\}', text):
        for row in body.strip().splitlines():
            names = re.findall(r'"(.*?)"', row)
            numbers = [int(number) for number in re.findall(r"-?\d+", row.rsplit('"')[-1])]
            if owner:
                graph.motion(owner).rows.append(Row(names[0], *numbers))
                continue
            ev0idle, common, count, *rest = numbers
            clip = clips[names[0]]
            motion = Motion(names[0], int(clip["frames"]), clip["loop"], int(clip["jump"]))
            motion.ev0idle, motion.common = bool(ev0idle), common
            if "ver2.0" in text:
                motion.forbids = [1 << bit for bit in range(30) if count >> bit & 1]
            else:
                motion.forbids, motion.no_fill = rest[:count], bool(rest[count])
            graph.motions.append(motion)
            graph.idle = names[0] if names[2] == "Idling0" else graph.idle
    return graph


@support.needs_corpus
class Corpus(support.TestCase):
    def test_the_naive_player_matches_the_original(self):
        index = table("index.tsv")
        self.assertTrue(index)
        for row in index:
            with self.subTest(row["name"]):
                events = parse_events((FOLDER / "traces" / f"{row['name']}.events").read_text())
                expected = (FOLDER / "traces" / f"{row['name']}.expected").read_bytes().decode()
                self.assertEqual(trace(read_graph(row["moa"], int(row["fill"])), events), expected)

    def test_healthy_graphs_are_quiet(self):
        paths = [path for path in FOLDER.glob("*/*.moa") if path != WITHOUT_FILES]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                codes = self.animc("check", path).codes()
                self.assertEqual(bool(codes), path.name.startswith("edge-"), codes)

    def test_a_graph_without_qua_files_compiles_with_a_clip_table(self):
        names = re.findall(r'"(.*)", ".*\.qua"', WITHOUT_FILES.read_bytes().decode("cp932"))
        self.assertEqual(self.animc("check", WITHOUT_FILES, status=1).codes(), ["missing-qua"] * 22)
        self.write("clips.csv", "name,frames\n" + "".join(f"{name},30\n" for name in names))
        for layout in LAYOUTS:
            options = ["--clips", "clips.csv", "--dispatch", layout, "--name", layout]
            self.animc("build", WITHOUT_FILES, *options)
        self.compile([f"{layout}.c" for layout in LAYOUTS], "none", ["-fsyntax-only"])
