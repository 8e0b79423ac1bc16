"""What the end-to-end tests share: the program, the corpus, a scratch folder and a C compiler."""
from __future__ import annotations

import functools
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any, Iterable, NamedTuple, Sequence, Union

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = ROOT / "runtime"
BUILD_DIR = Path(os.environ.get("ANIMC_BUILD_DIR", ROOT / "build" / "dev"))
ANIMC = Path(os.environ.get("ANIMC", BUILD_DIR / "animc"))
CORPUS = Path(os.environ.get("ANIMC_CORPUS", ROOT.parent / "shared" / "corpus"))
# Property tests multiply their number of seeds by this.
SCALE = int(os.environ.get("ANIMC_TEST_SCALE", "1"))
# Whether ANIMC runs under the sanitizers, which cannot live within a memory limit.
SANITIZED = os.environ.get("ANIMC_SANITIZED") == "1"
CC = os.environ.get("CC", "cc")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]

Argument = Union[str, int, Path]

needs_corpus = unittest.skipUnless(CORPUS.is_dir(), "the corpus is absent")


def needs(*programs: str) -> Any:
    """Skips a test or a class unless the programs are installed."""
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, "not installed: " + " ".join(missing))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def codes(self) -> list[str]:
        """The code of each error and warning, in order."""
        return re.findall(r"(?m)^.*?: (?:error|warning): .* \[([a-z0-9-]+)\]$", self.err)


def run(*command: Argument, input: str | bytes = b"", **options: Any) -> Outcome:
    """Runs a program. A sanitizer's report gives status 99, so that it cannot pass for an error."""
    environment = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
    environment.update(options.pop("env", os.environ))
    done = subprocess.run(
        [str(part) for part in command],
        input=input.encode() if isinstance(input, str) else input,
        capture_output=True,
        timeout=options.pop("timeout", 300),
        env=environment,
        **options,
    )
    return Outcome(
        done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    )


def runtime_sources(parts: str) -> list[Path]:
    return sorted(RUNTIME.glob(f"animc_{parts}.c"))


@functools.cache
def object_folder() -> Path:
    """Where the objects of this very runtime are kept. Those of earlier ones are dropped."""
    digest = hashlib.sha256(os.environ.get("ANIMC_COUNTS", "").encode())
    for path in sorted(RUNTIME.glob("*.[ch]")):
        digest.update(path.read_bytes())
    folder = BUILD_DIR / "test-objects" / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    for other in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    return folder


def runtime_object(source: Path, *command: Argument) -> Path:
    """Compiled once for all the tests, since that is most of a small program's build."""
    key = hashlib.sha256(repr(command).encode()).hexdigest()[:16]
    kept = object_folder() / f"{source.stem}-{key}.o"
    if not kept.exists():
        # Another test may be compiling it too.
        own = kept.with_suffix(f".{os.getpid()}.{threading.get_ident()}.o")
        outcome = run(*command, "-c", source, "-o", own)
        assert outcome.status == 0, outcome.err
        own.replace(kept)
    return kept


def runtime_objects(compiler: str, parts: str, flags: tuple[str, ...]) -> list[Path]:
    return [runtime_object(source, compiler, "-std=c99", *STRICT, *flags)
            for source in runtime_sources(parts)]


class TestCase(unittest.TestCase):
    """Each test gets a scratch folder, `self.dir`, in which its commands run."""

    maxDiff = 4000

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="animc-")
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def write(self, name: str | Path, content: str | bytes) -> Path:
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name: str | Path) -> str:
        return (self.dir / name).read_bytes().decode()

    def command(self, *command: Argument, status: int | None = 0, **options: Any) -> Outcome:
        """Runs a program and asserts its exit status; None accepts 0, 1 and 2."""
        outcome = run(*command, cwd=options.pop("cwd", self.dir), **options)
        expected = (0, 1, 2) if status is None else (status,)
        self.assertIn(outcome.status, expected, f"{command}\n{outcome.err[-6000:]}")
        return outcome

    def animc(self, *arguments: Argument, status: int | None = 0, **options: Any) -> Outcome:
        return self.command(ANIMC, *arguments, status=status, **options)

    def compile(
        self,
        sources: Iterable[Argument],
        parts: str = "*",
        flags: Sequence[str] = ("-O0",),
        output: str = "program",
        compiler: str = CC,
    ) -> Path:
        """Builds strict C99 with the runtime's files animc_`parts`.c; returns the program."""
        if all(str(flag)[:2] in ("-O", "-D", "-I", "-f", "-m", "-g", "-l") for flag in flags):
            own_flags = tuple(flag for flag in flags if flag[:2] not in ("-I", "-l"))
            runtime = runtime_objects(compiler, parts, own_flags)
        else:
            runtime = runtime_sources(parts)
        self.command(
            compiler, "-std=c99", *STRICT, *flags, "-I", RUNTIME, "-I.", *sources, *runtime,
            "-o", output,
        )
        return self.dir / output

    def assert_freestanding(self, sources: Iterable[Argument], parts: str) -> None:
        """The code needs no symbol from outside, has no writable data, and runs no constructor."""
        sources = list(sources)
        for level in ("-O0", "-O2", "-Os"):
            flags = [level, "-ffreestanding", "-nostdlib", "-fno-pic", "-fno-stack-protector", "-r"]
            linked = self.compile(sources, parts, flags, "freestanding.o")
            self.assertEqual(self.command("nm", "-u", linked).out, "", level)
            sections = self.command("size", "-A", linked).out
            writable = re.findall(r"(?m)^\.(?:t?data|t?bss|init_array|ctors)\S* +[1-9].*", sections)
            self.assertEqual(writable, [], level)
