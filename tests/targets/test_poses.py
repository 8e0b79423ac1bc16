"""Compressed clips, crowds, layers and IK give the host's bits on every path and machine."""
import shutil
import unittest
from pathlib import Path

import machines
import support
from clip.exercising import PARTS, parts_of, write_exercise

CPU = Path("/proc/cpuinfo")
HAS_AVX2 = CPU.exists() and " avx2 " in CPU.read_text() and " fma " in CPU.read_text()


class Poses(support.TestCase):
    expected = None

    def output(self, machine, *flags):
        for program in (machine.compiler, *machine.emulator[:1]):
            if not shutil.which(program):
                self.skipTest(f"not installed: {program}")
        if not (self.dir / "all.c").exists():
            write_exercise(self)
        self.command(machine.compiler, *machine.flags, *machine.warnings, *flags, "-I.", "-I",
                     support.RUNTIME, "all.c", *machine.link, "-o", "program")
        return self.command(*machine.command(self.dir / "program"), timeout=120).out

    def assert_as_on_the_host(self, machine, *flags, crowd=11):
        known = Poses.expected = Poses.expected or {}
        if crowd not in known:
            known[crowd] = self.output(machines.HOST, f"-DCROWD={crowd}")
            self.assertEqual(parts_of(known[crowd]), PARTS)
        self.assertEqual(self.output(machine, *flags, f"-DCROWD={crowd}"), known[crowd])

    def test_sse2(self):
        self.assert_as_on_the_host(machines.HOST._replace(flags=["-O0", "-fsanitize=address"]))

    @unittest.skipUnless(HAS_AVX2, "the processor lacks AVX2")
    def test_avx2_where_the_compiler_could_fuse(self):
        flags = ["-O1", "-fexpensive-optimizations", "-ffp-contract=fast", "-mavx2", "-mfma"]
        self.assert_as_on_the_host(machines.HOST._replace(flags=flags))

    def test_neon(self):
        self.assert_as_on_the_host(machines.AARCH64, "-O1", "-fexpensive-optimizations")

    def test_big_endian(self):
        self.assert_as_on_the_host(machines.POWERPC, "-O0")

    def test_software_floats(self):
        self.assert_as_on_the_host(machines.CORTEX_M0, crowd=2)
