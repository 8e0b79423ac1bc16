"""AArch64, where crowds and poses take the NEON paths."""
import re

import machine_checks
import machines


class AArch64(machine_checks.MachineChecks):
    machine = machines.AARCH64

    def test_the_neon_paths_are_the_ones_compiled(self):
        for part, lanes in (("motion", r"cmeq\s+v\d+\.(4s|8h)"), ("clip", r"fmul\s+v\d+\.4s")):
            code = self.command("aarch64-linux-gnu-objdump", "-d",
                                *self.runtime(self.machine, [part])).out
            self.assertTrue(re.search(lanes, code), part)
