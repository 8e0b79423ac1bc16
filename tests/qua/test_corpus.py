"""Real .qua files against their expected poses, and what they cost."""
import re

import support
from qua.qua_reference import assert_traces_agree, parse_trace

MOA = support.CORPUS / "moa"
EXPECTED = {
    "morph-yoko": "morph/yoko.qua",
    "my-shakehip": "my/shakehip.qua",
    "poo-mochiage": "poo/mochiage.qua",
    "qua-versions-ni_parts4_defense": "qua-versions/ni_parts4_defense.qua",
}


def expected(name):
    return parse_trace((MOA / "poses" / f"{name}.expected").read_text(encoding="utf-8"))


@support.needs_corpus
class Corpus(support.TestCase):
    def test_run_and_the_harness_give_the_expected_poses(self):
        for name, path in EXPECTED.items():
            with self.subTest(name):
                trace = self.animc("run", MOA / path).out
                assert_traces_agree(parse_trace(trace), expected(name), 0.0005)
                self.animc("build", MOA / path, "--name", "m", "--harness")
                harness = self.compile(["m.c", "m_harness.c"], "clip*")
                self.assertEqual(self.command(harness).out, trace)

    def test_every_file_reads_to_its_last_byte_without_a_warning(self):
        files = sorted(MOA.glob("*/*.qua"))
        self.assertGreater(len(files), 50)
        # As in a build, four files have keys that only a model can show.
        self.assertEqual(self.animc("check", *files).codes(), ["keys-left-out"] * 4)

    def test_all_of_my_fits_in_32_kb_with_the_sampler(self):
        files = sorted((MOA / "my").glob("*.qua"))
        self.assertGreater(sum(file.stat().st_size for file in files), 600_000)
        for number, file in enumerate(files):
            self.animc("build", file, "--name", f"m{number}")
        self.write("all.c", "".join(f'#include "m{n}.c"\n' for n in range(len(files))))
        roots = [f"-Wl,-u,m{n}_sample" for n in range(len(files))]
        flags = ["-Os", "-r", "-nostdlib", "-fno-pic", "-fno-asynchronous-unwind-tables",
                 "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", *roots]
        sizes = self.command("size", self.compile(["all.c"], "clip*", flags)).out
        total = int(re.findall(r"\d+", sizes)[3])
        self.assertTrue(10_000 < total <= 32_000, total)
