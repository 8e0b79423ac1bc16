"""What `build` writes, and what it leaves when the machine fails it."""
import os
import resource
import shutil
import subprocess
import unittest

import sample
import support

EDITED = sample.GRAPH.replace('"jump", 4, 9', '"jump", 4, 7')
BUILD = ("build", "hero.moa", "-o", "out")
LONG_AGO = 1_000_000_000


class Built(sample.TestCase):
    def setUp(self):
        super().setUp()
        self.write_graph()
        self.animc(*BUILD)
        self.before = self.snapshot()

    def built_from(self, text):
        self.write_graph("other", text)
        self.animc("build", "other/hero.moa", "-o", "other/out")
        return self.snapshot("other/out")


class Writing(Built):
    def test_only_what_changed_is_written(self):
        self.animc(*BUILD, "--stamp", "deep/stamp")
        files = [self.dir / name for name in ("out/hero.h", "out/hero.c", "deep/stamp")]
        for path in files:
            os.utime(path, (LONG_AGO, LONG_AGO))
        self.write("hero.moa", sample.GRAPH + "\n\n")
        self.animc(*BUILD, "--stamp", "deep/stamp")
        self.assertEqual([path.stat().st_mtime == LONG_AGO for path in files], [True, True, False])

    def test_verify(self):
        self.animc(*BUILD, "--verify")
        self.write("out/hero.c", self.before["hero.c"].replace(b"\n", b"\r\n"))
        self.animc(*BUILD, "--verify")
        self.assertIn("is missing", self.animc(*BUILD, "--verify", "--harness", status=1).err)
        self.write("out/hero.c", self.before["hero.c"] + b"\n")
        stale = self.snapshot()
        outcome = self.animc(*BUILD, "--verify", "--stamp", "out/s", "--depfile=out/d", status=1)
        self.assertIn("'out/hero.c' is stale", outcome.err)
        self.assertEqual(self.snapshot(), stale)

    def test_an_error_in_one_asset_writes_none(self):
        self.write("hero.moa", EDITED)
        self.write("bad.moa", "nonsense")
        self.animc(*BUILD, "bad.moa", "--stamp", "out/stamp", status=1)
        self.assertEqual(self.snapshot(), self.before)

    def test_a_link_is_written_through(self):
        (self.dir / "out/hero.c").rename(self.dir / "kept.c")
        (self.dir / "out/hero.c").symlink_to("../kept.c")
        self.write("hero.moa", EDITED)
        self.animc(*BUILD)
        self.assertEqual((self.dir / "kept.c").read_bytes(), self.built_from(EDITED)["hero.c"])

    @support.needs("make")
    def test_make_reads_the_depfile(self):
        self.write_graph("a $#: 表")
        build = ("build", "a $#: 表/hero.moa", "--depfile", "hero.deps", "--stamp", "stamp")
        self.animc(*build)
        self.write("Makefile", "stamp:\n\t@echo again\ninclude hero.deps\n")
        self.command("make", "-q")
        os.utime(self.dir / "a $#: 表/walk.qua", (2 * LONG_AGO, 4 * LONG_AGO))
        self.command("make", "-q", status=1)
        (self.dir / "a $#: 表/walk.qua").unlink()
        self.assertIn("again", self.command("make").out)
        self.animc(*BUILD, "--depfile", "hero.deps")
        self.assertTrue(self.read("hero.deps").startswith("out/hero.h out/hero.c: \\\n  hero.moa"))


class Clashes(Built):
    def refused(self, *arguments):
        self.write("hero.moa", EDITED)
        before = self.snapshot()
        self.assertEqual(set(self.animc(*arguments, status=2).codes()), {"output-clash"})
        self.assertEqual(self.snapshot(), before)
        self.assertEqual(self.read("hero.moa"), EDITED)

    def test_two_inputs_with_one_name(self):
        self.write_graph("b", name="HERO.moa")
        self.refused(*BUILD, "b/HERO.moa")
        self.refused(*BUILD, "--depfile", "./out/../out/hero.c")

    def test_an_input(self):
        (self.dir / "link").symlink_to("hero.moa")
        self.refused(*BUILD, "--depfile", "link")
        self.refused(*BUILD, "--stamp", "walk.qua")
        self.refused("report", "hero.moa", "-o", "hero.moa")

    def test_a_file_that_someone_wrote(self):
        self.write("out/Makefile", "all: hero\n")
        self.refused(*BUILD, "--depfile", "out/Makefile")
        self.write("out/hero.c", "int main(void) { return 0; }\n")
        self.refused(*BUILD)
        self.refused("report", "hero.moa", "-o", "out/hero.c")


class Faults(Built):
    def setUp(self):
        super().setUp()
        self.write("hero.moa", EDITED)

    def test_a_write_that_stops_half_way(self):
        # The header fits and the source does not, as on a disk that fills up.
        sizes = sorted(len(content) for content in self.before.values())
        most = (sizes[0] + sizes[1]) // 2
        outcome = self.animc(
            *BUILD,
            status=2,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
        )
        self.assertEqual(outcome.codes(), ["cannot-write"])
        self.assertEqual(self.snapshot(), self.before)

    def test_a_full_standard_output(self):
        outcome = self.command("sh", "-c", '"$0" dump hero.moa >/dev/full', support.ANIMC, status=2)
        self.assertIn("No space left", outcome.err)

    def test_a_read_only_folder(self):
        program = shutil.copy(support.ANIMC, self.dir)
        self.dir.chmod(0o755)
        (self.dir / "out").chmod(0o555)
        self.addCleanup((self.dir / "out").chmod, 0o755)
        unprivileged = {"user": 65534} if os.geteuid() == 0 else {}
        outcome = self.command(program, *BUILD, status=2, **unprivileged)
        self.assertIn("Permission denied", outcome.err)
        self.assertEqual(self.snapshot(), self.before)

    def test_a_closed_pipe_ends_an_endless_trace(self):
        script = 'set -o pipefail; "$0" run hero.moa | head -n 1'
        outcome = self.command(
            "bash", "-c", script, support.ANIMC, input="0*2000000000", status=2, timeout=20
        )
        self.assertEqual((outcome.out, outcome.err), ("0\tidle\t0\tplay\n", ""))

    def with_fault(self, **fault):
        library = self.dir / "faults.so"
        if not library.exists():
            source = support.ROOT / "tests/cli/faults.c"
            self.command(support.CC, "-shared", "-fPIC", source, "-o", library, "-ldl")
        environment = {name.upper(): str(value) for name, value in fault.items()}
        environment["LD_PRELOAD"] = str(library)
        return support.run(support.ANIMC, *BUILD, cwd=self.dir, env=environment)

    def restore(self):
        for name, content in self.before.items():
            self.write(f"out/{name}", content)

    @unittest.skipIf(support.SANITIZED, "the sanitizer owns the allocator")
    def test_every_allocation_failing_in_turn(self):
        after = self.built_from(EDITED)
        refusals = 0
        for number in range(1, 1000):
            self.restore()
            outcome = self.with_fault(fail_allocation=number)
            if "never reached" in outcome.err:
                break
            self.assertIn(outcome.status, (0, 1, 2), f"allocation {number}: {outcome.err}")
            refusals += outcome.status != 0
            kept = {name: self.snapshot()[name] for name in self.before}
            self.assertEqual(kept, self.before if outcome.status else after, f"allocation {number}")
        self.assertGreater(refusals, 5)
        self.assertEqual(self.snapshot(), after)

    @unittest.skipIf(support.SANITIZED, "the sanitizer must be loaded first")
    def test_a_kill_at_every_step_of_writing(self):
        after = self.built_from(EDITED)
        self.write("main.c", '#include "out/hero.h"\nint main(void) { return 0; }\n')
        mismatches = 0
        for step in range(1, 5):
            self.restore()
            self.assertEqual(self.with_fault(kill_at_step=step).status, -9)
            left = self.snapshot()
            for name in after:
                self.assertIn(left[name], (self.before[name], after[name]))
            if (left["hero.h"] == after["hero.h"]) != (left["hero.c"] == after["hero.c"]):
                mismatches += 1
                refusal = support.run(
                    support.CC, "-c", "-I", support.RUNTIME, "out/hero.c", cwd=self.dir
                )
                self.assertIn("from another build", refusal.err)
            self.animc(*BUILD)
            self.assertEqual(self.snapshot(), after)
        self.assertEqual(mismatches, 1)

    def test_builds_that_race_leave_a_matching_pair(self):
        self.write("same.moa", sample.GRAPH)
        after = self.built_from(EDITED)
        for _ in range(10):
            builds = [
                subprocess.Popen(
                    [support.ANIMC, "build", name, "--name=hero", "-oout"], cwd=self.dir
                )
                for name in ("hero.moa", "same.moa") * 2
            ]
            self.assertEqual([build.wait() for build in builds], [0] * 4)
            self.assertIn(self.snapshot(), (self.before, after))
