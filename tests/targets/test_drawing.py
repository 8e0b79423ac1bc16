"""The rasteriser, and a whole drawn scene, give the host's pixels on every emulated machine."""
import re
import shutil
from pathlib import Path

import machines
import support
from draw.scenes import EVERYTHING, SCENE_PARTS, SHOW, SceneCase, one_unit

RASTER = Path(__file__).parent / "raster.c"


class SamePixels(SceneCase):
    def output(self, machine, sources, parts, *arguments):
        for program in (machine.compiler, *machine.emulator[:1]):
            if not shutil.which(program):
                self.skipTest(f"not installed: {program}")
        # As one unit, which also lets the compiler fuse whatever it can.
        runtime = self.write("runtime.c", one_unit(parts))
        own = ["-Dmain=program_main"] if machine is machines.AVR else []
        self.command(machine.compiler, *machine.flags, *machine.warnings, "-I.", *own,
                     "-I", support.RUNTIME, "-c", *sources)
        self.command(machine.compiler, *machine.flags, *machine.warnings, "-ffreestanding",
                     "-fno-stack-protector", "-c", runtime)
        # It may need the C compiler's own helpers, and nothing of the C library.
        self.assertEqual(re.findall(r"U ([^_]\S*)", self.command("nm", "-u", "runtime.o").out), [])
        objects = [f"{Path(source).stem}.o"
                   for source in (*sources, runtime) if str(source)[0] != "-"]
        if machine is machines.AVR:
            return self.output_of_avr(objects)
        self.command(machine.compiler, *machine.flags, *objects, *machine.link, "-o", "program")
        return self.command(*machine.command(self.dir / "program", *arguments)).out

    def output_of_avr(self, objects):
        self.write("given.c", 'const char board_input[] __attribute__((progmem)) = "";\n'
                              "char *board_arguments[] = {0};\n")
        self.command(machines.AVR.compiler, *machines.AVR.flags, *objects, "given.c",
                     *machines.AVR.link, "-o", "program.elf")
        printed = self.command(*machines.AVR.emulator, "program.elf").err
        digits = re.findall(r"(?m)^(?:\x1b\[\d+m)*([0-9a-f]{2})\.*$", printed)
        return bytes.fromhex("".join(digits)).decode().removesuffix("\nstatus 0")

    def checksums(self, machine, count):
        sources = [f"-DCOUNT={count * support.SCALE}", RASTER]
        return self.output(machine, sources, ["raster*", "draw"]).split()

    def test_random_lists(self):
        wanted = self.checksums(machines.HOST, 400)
        self.assertGreater(len(set(wanted)), 390)
        guests = {"SIMD": (machines.HOST._replace(flags=["-O0"]), 400),
                  "Cortex-M0": (machines.CORTEX_M0, 20), "Cortex-M4": (machines.CORTEX_M4, 100),
                  "PowerPC": (machines.POWERPC, 100), "AArch64": (machines.AARCH64, 100),
                  "AVR": (machines.AVR, 2)}
        for name, (machine, count) in guests.items():
            with self.subTest(name):
                self.assertEqual(self.checksums(machine, count), wanted[:count * support.SCALE])

    def test_a_scene(self):
        self.animc("build", self.write("all.hsp", EVERYTHING), "--draw", "--name", "asset")
        wanted = self.render("all.hsp", "--frame", 7).rgba
        # The big-endian one always, since optimising all this takes a while.
        guests = [machines.POWERPC._replace(flags=["-O0"])]
        guests += [machines.POWERPC, machines.CORTEX_M4, machines.AARCH64] * (support.SCALE > 1)
        for machine in guests:
            got = self.output(machine, [SHOW, "asset.c"], SCENE_PARTS, "picture", "7")
            self.assertTrue(bytes.fromhex(got) == wanted, machine.compiler)
