"""`run`, and the harness of each layout, reproduce the traces of the original player."""

import csv

import support
from motion.hero_case import LAYOUTS

FOLDER = support.CORPUS / "moa"


def traces():
    with open(FOLDER / "traces" / "index.tsv", encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            options = ["--fill", row["fill"]] if row["fill_from"] == "caller" else []
            events = (FOLDER / "traces" / f"{row['name']}.events").read_bytes()
            expected = (FOLDER / "traces" / f"{row['name']}.expected").read_bytes().decode()
            yield row["name"], [FOLDER / row["moa"], *options], events, expected


@support.needs_corpus
class CorpusTest(support.TestCase):
    def test_run(self):
        for name, arguments, events, expected in traces():
            with self.subTest(name):
                self.assertEqual(self.animc("run", *arguments, input=events).out, expected)

    def test_harnesses(self):
        """All of them are one program, which also shows that generated files can be joined."""
        lines, calls, cases = [], [], []
        for at, (name, arguments, events, expected) in enumerate(traces()):
            for layout in LAYOUTS:
                prefix = f"{layout}{at}"
                self.animc("build", *arguments, "--name", prefix, "--dispatch", layout, "--harness")
                renamed = ("main", "next", "read_number")
                lines += [f'#include "{prefix}.c"']
                lines += [f"#define {word} {prefix}_harness_{word}" for word in renamed]
                lines += [f'#include "{prefix}_harness.c"', *(f"#undef {w}" for w in renamed)]
                calls += [f'if (!strcmp(argv[1], "{prefix}")) {{ return {prefix}_harness_main('
                          "argc - 1, argv + 1); }"]  # fmt: skip
                cases += [(f"{name} {layout}", prefix, events, expected)]
        lines += ["int main(int argc, char **argv) {", *calls, "return 9; }", ""]
        program = self.compile([self.write("all.c", "\n".join(lines))], "motion*")
        self.assertTrue(cases)
        for label, prefix, events, expected in cases:
            with self.subTest(label):
                self.assertEqual(self.command(program, prefix, input=events).out, expected)
