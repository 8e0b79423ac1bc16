"""An ATmega1284P under simavr, where an int has 16 bits and constants take up the 16 KB of RAM."""
import re
import tempfile
from pathlib import Path

import machine_checks
import machines
import support


def c_string(text):
    return '"' + "".join(f"\\{byte:03o}" for byte in str(text).encode()) + '"'


class Avr(machine_checks.MachineChecks):
    machine = machines.AVR

    def link(self, machine, main, parts, *flags):
        if machine is not self.machine:
            return super().link(machine, main, parts, *flags)
        folder = Path(tempfile.mkdtemp(dir=self.dir))
        self.command(machine.compiler, *machine.flags, *machine.warnings, *flags, "-I", self.dir,
                     "-I", support.RUNTIME, "-Dmain=program_main", "-c", self.dir / main,
                     self.dir / "asset.c", cwd=folder)
        objects = [*folder.glob("*.o"), *self.runtime(machine, parts)]

        def run(*arguments, input=""):
            words = ", ".join(map(c_string, ("program", *arguments)))
            (folder / "given.c").write_text(
                f"const char board_input[] __attribute__((progmem)) = {c_string(input)};\n"
                f"char *board_arguments[] = {{{words}, 0}};\n")
            self.command(machine.compiler, *machine.flags, *objects, "given.c", *machine.link,
                         "-o", "program.elf", cwd=folder)
            printed = self.command(*machine.emulator, folder / "program.elf", timeout=120).err
            digits = re.findall(r"(?m)^(?:\x1b\[\d+m)*([0-9a-f]{2})\.*$", printed)
            text, _, status = bytes.fromhex("".join(digits)).decode().rpartition("\nstatus ")
            self.assertEqual(status, "0", text[-2000:])
            return text

        return run

    # avr-libc cannot print a float to the last digit, so these compare saved states and bits.
    test_poses = None

    def test_a_script(self):
        self.generate(support.ROOT / "tests/hsp/fixtures/scene.hsp", "--objects", 8)
        host, guest = (self.link(machine, machine_checks.HERE / "exchange.c", ["scene"])
                       for machine in (machines.HOST, self.machine))
        self.assert_same(guest("save"), host("save"))
