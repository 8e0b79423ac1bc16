"""What the benchmarks share: running tools, timing them, Cortex-M builds, and Markdown tables."""
from __future__ import annotations

import os
import platform
import re
import subprocess
from pathlib import Path
from typing import Iterable, NamedTuple, Sequence

from support import CC, ROOT, RUNTIME, Argument

BOARD = ROOT / "tests" / "targets" / "board"
MACHINES = {"cortex-m0": "microbit", "cortex-m4": "mps2-an386"}


def output_of(*command: Argument, cwd: Path | None = None) -> str:
    return subprocess.run(
        [str(part) for part in command], check=True, stdout=subprocess.PIPE, cwd=cwd,
        encoding="utf-8",
    ).stdout


class Usage(NamedTuple):
    seconds: float  # of CPU time, user and system
    bytes: int  # peak resident


def usage_of(*command: Argument, rounds: int = 1, cwd: Path | None = None) -> Usage:
    """The least time in `rounds` runs. GNU time starts the command, as a child of this process
    would count Python's memory as its own."""
    found = []
    for _ in range(rounds):
        with subprocess.Popen(
            ["/usr/bin/time", "-f", "%M", *map(str, command)], cwd=cwd,
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
        ) as process:
            assert process.stderr is not None
            errors = process.stderr.read().decode(errors="replace")
            _, status, used = os.wait4(process.pid, 0)
            process.returncode = status
        if status != 0:
            raise RuntimeError(f"{command} failed:\n{errors[-2000:]}")
        found.append(Usage(used.ru_utime + used.ru_stime, 1024 * int(errors.split()[-1])))
    return min(found)


def cortex_flags(core: str, level: str) -> list[Argument]:
    return ["arm-none-eabi-gcc", f"-mcpu={core}", "-mthumb", "-std=c99", level, "-I", RUNTIME,
            "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]


class Size(NamedTuple):
    code: int
    data: int

    @property
    def total(self) -> int:
        return self.code + self.data


def cortex_size(folder: Path, arguments: Iterable[Argument], roots: Sequence[str]) -> Size:
    """Flash on a Cortex-M0 at -Os: the functions `roots`, and all that they need, with libgcc."""
    output_of(*cortex_flags("cortex-m0", "-Os"), "-ffreestanding", "-nostdlib", *arguments, "-lgcc",
              f"-Wl,-e,{roots[0]}", *(f"-Wl,--require-defined={root}" for root in roots),
              "-o", "size.elf", cwd=folder)
    listing = output_of("arm-none-eabi-size", "-A", "size.elf", cwd=folder)
    sizes = {name: int(size) for name, size in re.findall(r"(?m)^\.(\w+) +(\d+)", listing)}
    return Size(sizes["text"], sizes.get("rodata", 0) + sizes.get("data", 0))


def cortex_run(folder: Path, core: str, level: str, arguments: Iterable[Argument]) -> str:
    """What a program prints under QEMU, where each instruction takes 1024 ns."""
    output_of(*cortex_flags(core, level), *arguments, BOARD / "hosted.c", "--specs=rdimon.specs",
              "-Wl,--defsym=flash_size=256K,--defsym=ram_size=16K", "-T", BOARD / "hosted.ld",
              "-o", "run.elf", cwd=folder)
    return output_of("qemu-system-arm", "-M", MACHINES[core], "-display", "none", "-serial", "none",
                     "-monitor", "none", "-semihosting-config", "enable=on,target=native",
                     "-icount", "shift=10", "-kernel", "run.elf", cwd=folder)


def machine() -> str:
    """The processor and the C compiler, for the line above a table."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    compiler = output_of(CC, "--version").splitlines()[0]
    return f"{model[1] if model else platform.machine()}, {compiler}"


def print_table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [head, ["---"] + ["---:"] * (len(head) - 1), *rows]
    print(f"\n### {title}\n")
    print("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines), flush=True)
