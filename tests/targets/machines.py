"""The machines that generated code is run on: how to compile for each, and how to emulate it."""
from pathlib import Path
from typing import NamedTuple

import support

BOARD = Path(__file__).parent / "board"


class Machine(NamedTuple):
    compiler: str
    flags: list
    link: list
    emulator: list
    warnings: list = support.STRICT

    def command(self, program, *arguments):
        if self.emulator[:1] != ["qemu-system-arm"]:
            return [*self.emulator, program, *arguments]
        words = "".join(f",arg={word}" for word in ("program", *arguments))
        return [*self.emulator, "-display", "none", "-serial", "none", "-monitor", "none",
                "-semihosting-config", f"enable=on,target=native{words}", "-kernel", program]


def cortex_m(flags, board, flash, ram):
    link = [BOARD / "hosted.c", f"-Wl,--defsym=flash_size={flash},--defsym=ram_size={ram}",
            "-Wl,--gc-sections", "-T", BOARD / "hosted.ld", "--specs=rdimon.specs"]
    return Machine("arm-none-eabi-gcc", ["-mthumb", *flags], link, ["qemu-system-arm", "-M", board])


# GCC's default dialect is kept, because it fuses multiplications and additions where it can.
CORTEX_M0 = cortex_m(["-mcpu=cortex-m0", "-Os"], "microbit", "256K", "16K")
CORTEX_M4 = cortex_m(["-mcpu=cortex-m4", "-mfloat-abi=hard", "-O2"], "mps2-an386", "4M", "4M")
POWERPC = Machine("powerpc-linux-gnu-gcc", ["-O2"], ["-static"], ["qemu-ppc"])
AARCH64 = Machine("aarch64-linux-gnu-gcc", ["-O2"], ["-static"], ["qemu-aarch64"])
AVR = Machine("avr-gcc", ["-mmcu=atmega1284p", "-std=c99", "-Os", "-ffunction-sections",
                          "-fdata-sections"],
              [BOARD / "avr.c", "-Wl,--gc-sections"], ["simavr", "-m", "atmega1284p", "-f", 10**7],
              # GCC 5 finds a narrowing conversion in every sum of two bytes.
              [flag for flag in support.STRICT if flag != "-Wconversion"])
# The reference for all of them.
HOST = Machine("cc", ["-O0", "-DANIMC_NO_SIMD"], [], [])
