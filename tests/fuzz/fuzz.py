"""Fuzzes the readers and the runtime with libFuzzer, under ASan and UBSan.

Each target keeps what it has learned in build/fuzz/corpus/. An input that fails lands in
build/fuzz/failures/; when the fault is fixed, put it in tests/fuzz/regressions/TARGET/.
"""
from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import readers
from support import ROOT, RUNTIME

BUILD = ROOT / "build" / "fuzz"
FLAGS = "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
# These have an entry of their own. The rest go through readers.c.
OWN_ENTRIES = {
    path.stem: path
    for pattern in ("reader_*.c", "runtime_*.c")
    for path in sorted(readers.HERE.glob(pattern))
}


def quietly(*command: str | Path, cwd: Path = ROOT) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)


def build_libraries() -> None:
    quietly(
        "cmake",
        "--preset",
        "dev",
        "-B",
        BUILD,
        "-DCMAKE_C_COMPILER=clang",
        "-DANIMC_BUILD_TESTS=OFF",
        f"-DCMAKE_C_FLAGS_DEBUG={FLAGS} -fsanitize=fuzzer-no-link",
        *["-DCMAKE_C_COMPILER_LAUNCHER=ccache"] * bool(shutil.which("ccache")),
    )
    quietly("cmake", "--build", BUILD)


def generate(source: Path, out: Path) -> list[Path]:
    """Builds the assets that a source's "Compiled against:" lines ask for."""
    for line in re.findall(r"Compiled against: animc (.*?)(?: \*/)?$", source.read_text(), re.M):
        quietly(BUILD / "animc", *shlex.split(line), "-o", out, cwd=source.parent)
    return sorted(out.glob("*.c"))


def link(target: str, scratch: Path) -> Path:
    source = OWN_ENTRIES.get(target, readers.HERE / "readers.c")
    generated = scratch / "generated"
    includes = [ROOT, ROOT / "compiler", RUNTIME, generated]
    quietly(
        "clang",
        *FLAGS.split(),
        "-fsanitize=fuzzer",
        *(f"-I{folder}" for folder in includes),
        source,
        *generate(source, generated),
        BUILD / "libanimc_compiler.a",
        BUILD / "libanimc_runtime.a",
        "-lm",
        "-lz",
        "-o",
        scratch / "fuzzer",
    )
    return scratch / "fuzzer"


def prepare_reader(target: str, scratch: Path, corpus: Path) -> dict[str, str]:
    reader = readers.ALL_READERS[target]
    if reader.commands:
        readers.furnish(scratch)
    (scratch / "words.dict").write_text(readers.dictionary(target))
    for number, seed in enumerate(readers.seeds(target)):
        shutil.copy(seed, corpus / f"seed-{number}")
    return {
        "ANIMC_FUZZ_FILE": reader.file,
        "ANIMC_FUZZ_COMMANDS": "\n".join("\t".join(words) for words in reader.command_words()),
    }


def fuzz(target: str, seconds: int) -> bool:
    corpus = BUILD / "corpus" / target
    failures = BUILD / "failures"
    log = BUILD / f"{target}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    failures.mkdir(exist_ok=True)
    # Each input is written to a file, which is quickest in memory.
    memory = "/dev/shm" if os.path.isdir("/dev/shm") else None
    with tempfile.TemporaryDirectory() as programs, tempfile.TemporaryDirectory(dir=memory) as work:
        is_reader = target in readers.ALL_READERS
        environment = prepare_reader(target, Path(work), corpus) if is_reader else {}
        # With no PATH to find it on, `report` does not wait for Graphviz.
        environment.update(PATH=work, ASAN_SYMBOLIZER_PATH=shutil.which("llvm-symbolizer") or "")
        longest = readers.ALL_READERS[target].longest_input if is_reader else 4096
        with log.open("w") as output:
            status = subprocess.call(
                [
                    link(target, Path(programs)),
                    corpus,
                    f"-max_total_time={seconds}",
                    f"-max_len={longest}",
                    *["-dict=words.dict"] * is_reader,
                    "-timeout=60",
                    "-rss_limit_mb=3072",
                    f"-artifact_prefix={failures}/{target}-",
                ],
                cwd=work,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
    last = re.findall(r"(?m)^(?:Done .*|SUMMARY: .*)$", log.read_text(errors="replace"))
    print(
        f"{target}: {'ok' if status == 0 else f'FAILED, see {log}'}: {' '.join(last)}", flush=True
    )
    return status == 0


def main() -> int:
    known = [*readers.READERS, *OWN_ENTRIES]
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of: {' '.join(known)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default: 600)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at a time")
    arguments = parser.parse_args()
    for target in set(arguments.targets) - set(known):
        parser.error(f"there is no target '{target}'")
    build_libraries()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(
            pool.map(lambda each: fuzz(each, arguments.seconds), arguments.targets or known)
        )
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
