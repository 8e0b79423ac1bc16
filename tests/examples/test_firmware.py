"""examples/firmware on the emulated micro:bit."""
import re

import support
from example_project import ExampleProject

BOARD = ["qemu-system-arm", "-M", "microbit", "-display", "none", "-monitor", "none",
         "-serial", "stdio", "-no-reboot", "-kernel", "build/firmware.elf"]


class Firmware(ExampleProject):
    def test_generated_code_is_current(self):
        self.assert_generated_code_is_current("firmware")

    @support.needs("arm-none-eabi-gcc", "qemu-system-arm")
    def test_the_pet_lives_within_its_documented_memory(self):
        report = self.build("firmware", "--toolchain", "cortex-m0.cmake")
        # Stroked, fed, left in the dark, then woken, by when it is hungry.
        script = "ss." + "f" + "." * 11 + "l" + "." * 40 + "sl" + "." * 13 + "q"
        motions = self.command(*BOARD, input=script, timeout=60).out.split()
        self.assertEqual(motions, ["purr", "sit", "eat", "sit", "sleep", "hiss", "sit", "beg"])

        readme = (support.ROOT / "examples/firmware/README.md").read_text()
        for memory in ("Flash", "RAM"):
            used = int(re.search(rf"{memory.upper()}: +(\d+) B", report).group(1))
            documented = re.search(rf"\| {memory}[^|]*\| ([\d,]+) \|", readme).group(1)
            # Another version of GCC gives slightly other code.
            self.assertAlmostEqual(used, int(documented.replace(",", "")), delta=used * 0.15)
