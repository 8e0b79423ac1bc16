"""Bytes and speed of poses beside the first release, which is built here from git."""
from __future__ import annotations

import functools
import json
import re
import subprocess
import time
from pathlib import Path
from typing import Iterator, NamedTuple, Sequence

import support
from bvh.bvh_reference import read_capture
from qua.qua_writer import Key, Motion, qua_bytes
from support import Argument
from support.measure import cortex_size, output_of, print_table

HERE = Path(__file__).resolve().parent
RELEASE = "00843ae"
TAKES = sorted((support.CORPUS / "bvh" / "takes").glob("*.bvh"))
# By tolerance in centimetres: the bytes of ACL 2.1.0 for the takes, without the skeleton.
ACL_BYTES = {0.008: 196_189, 0.1: 137_211, 0.5: 104_685}
PATHS: dict[str, list[str]] = {"AVX2": ["-mavx2"], "SSE2": [], "plain": ["-DANIMC_NO_SIMD"]}
MOA_HEAD = "Motion Accelerator File ver6.0 type01\n"


class Version(NamedTuple):
    animc: Path
    runtime: Path


TODAY = Version(support.ANIMC, support.RUNTIME)


def build_release() -> Version | None:
    """Kept in the build folder. None where the checkout lacks that commit."""
    folder = support.BUILD_DIR / f"release-{RELEASE}"
    release = Version(folder / "build" / "animc", folder / "runtime")
    if not release.animc.exists():
        archive = subprocess.run(["git", "-C", support.ROOT, "archive", RELEASE],
                                 capture_output=True, check=False)
        if archive.returncode != 0:
            return None
        folder.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        # Only what it generates is timed, so it need not be optimised.
        output_of("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja",
                  "-DCMAKE_BUILD_TYPE=None", "-DANIMC_BUILD_TESTS=OFF")
        output_of("cmake", "--build", folder / "build", "--target", "animc")
    return release


# ---- Inputs ----

def write_bone_table(path: Path, bones: Sequence[tuple[int | None, Sequence[float]]]) -> Path:
    """Each bone is a parent and an offset from it."""
    places: list[Sequence[float]] = []
    text = "name,number,parent,x,y,z\n"
    for number, (parent, offset) in enumerate(bones):
        above = (0, 0, 0) if parent is None else places[parent]
        places.append([a + b for a, b in zip(above, offset)])
        text += f"b{number},{number},{'' if parent is None else f'b{parent}'},"
        text += ",".join(map(str, places[-1])) + "\n"
    path.write_text(text)
    return path


def graph_arguments(folder: Path, name: str) -> list[Argument]:
    """A corpus character, with the joints of its model as a table that the release can read."""
    source = support.CORPUS / "moa" / name
    nodes = json.loads(output_of(TODAY.animc, "dump", source / f"{name}.sig", "--format", "json"))
    nodes = [node for node in nodes["nodes"] if node["name"] != "(root)"]
    numbers = {node["name"]: number for number, node in enumerate(nodes)}
    bones = [(numbers.get(node["parent"]), [row[3] for row in node["matrix"]]) for node in nodes]
    table = write_bone_table(folder / f"{name}.csv", bones)
    return [source / f"{name}.moa", "--poses", "--bones", table]


def takes_as_graph(folder: Path) -> list[Argument]:
    """The release reads no BVH, so it gets the same keys as .qua files."""
    rows = ""
    for path in TAKES:
        capture = read_capture(path.read_text())
        bones: dict[int, list[Key]] = {number: [] for number in range(len(capture.joints))}
        for frame in range(len(capture.rows)):
            for number, (rotation, place) in enumerate(capture.local(frame)):
                moved = [a - b for a, b in zip(place, capture.joints[number].offset)]
                bones[number].append(Key(frame, rotation, moved))
        (folder / f"{path.stem}.qua").write_bytes(qua_bytes(Motion(len(capture.rows), bones)))
        kind = "Idling0" if path == TAKES[0] else "Normal0"
        rows += f'"{path.stem}", "{path.stem}.qua", "{kind}", 0, 0, 0, 0\n'
    (folder / "takes.moa").write_text(f"{MOA_HEAD}#TRUNK {{\n{rows}}}\n")
    table = write_bone_table(folder / "takes.csv",
                             [(joint.parent, joint.offset) for joint in capture.joints])
    return [folder / "takes.moa", "--poses", "--bones", table]


def takes_as_model(*options: Argument) -> list[Argument]:
    arguments: list[Argument] = [TAKES[0], *options]
    for path in TAKES[1:]:
        arguments += ["--add-clips", path]
    return arguments


def generate(version: Version, folder: Path, arguments: Sequence[Argument]) -> str:
    """Writes hero.c and hero.h, and returns the statistics."""
    for name in ("hero.c", "hero.h"):
        (folder / name).unlink(missing_ok=True)
    return output_of(version.animc, "build", *arguments, "--name", "hero", "-o", folder, "--stats",
                     "-Wno-all")


# ---- Bytes ----

def clip_bytes(version: Version, folder: Path, arguments: Sequence[Argument]) -> tuple[int, str]:
    """What the clips and their table take in a Cortex-M0 program, and the error reached."""
    stats = generate(version, folder, arguments)
    (folder / "root.c").write_text('#include "hero.c"\n'
                                   "const void *root(void) { return hero_clips; }\n")
    decoders = [version.runtime / f"animc_clip_{form}.c" for form in ("short", "spline", "flat")
                if f"animc_{form}" in (folder / "hero.c").read_text(encoding="utf-8")]
    size = cortex_size(folder, ["-iquote", version.runtime, "root.c", *decoders], ["root"])
    error = re.search(r"all clips .*? error (\S+)", stats)
    return size.data, error[1] if error else ""


def take_rows(folder: Path, release: Version, as_graph: list[Argument]) -> Iterator[list[str]]:
    yield ["the release", f"{clip_bytes(release, folder, as_graph)[0]:,}", "", "", "", ""]
    cases = [(tolerance, "size") for tolerance in ACL_BYTES] + [(0.008, "speed")]
    for tolerance, wish in cases:
        arguments = takes_as_model("--tolerance", str(tolerance), "--reach", 3, "--prefer", wish)
        start = time.perf_counter()
        generate(TODAY, folder, arguments)
        seconds = time.perf_counter() - start
        size, error = clip_bytes(TODAY, folder, arguments)
        yield [f"{tolerance * 10:g} mm, for {wish}", f"{size:,}", f"{ACL_BYTES[tolerance]:,}",
               f"{size / ACL_BYTES[tolerance]:.2f}", f"{float(error) * 10:.3g}", f"{seconds:.1f}"]


def keyed_rows(folder: Path, release: Version) -> Iterator[list[str]]:
    for name in ("my", "poo"):
        arguments = graph_arguments(folder, name)
        old = clip_bytes(release, folder, arguments)[0]
        new = clip_bytes(TODAY, folder, arguments)[0]
        small, error = clip_bytes(TODAY, folder, [*arguments, "--tolerance", 1, "--reach", 30])
        yield [f"`{name}/`", f"{old:,}", f"{new:,}", f"{small:,}", f"{small / old:.2f}", error]


# ---- Speed ----

class Entrant(NamedTuple):
    version: Version
    arguments: Sequence[Argument]
    flags: Sequence[str]


@functools.cache
def compile_runtime(folder: Path, runtime: Path, path: str) -> Path:
    out = folder / f"{runtime.parent.name}-{path}.o"
    output_of(support.CC, "-O2", *PATHS[path], "-r", *runtime.glob("animc_clip*.c"),
              *runtime.glob("animc_motion*.c"), "-o", out)
    return out


def compile_side(folder: Path, side: str, work: str, entrant: Entrant, path: str) -> Path:
    generate(entrant.version, folder, entrant.arguments)
    runtime = entrant.version.runtime
    out = folder / f"{side}.o"
    output_of(support.CC, "-O2", *PATHS[path], *entrant.flags, f"-DSIDE={side}", "-I", runtime,
              "-I", folder, "-I", HERE, "-r", compile_runtime(folder, runtime, path),
              "-xc", HERE / f"{work}_side.c.in", "-o", out)
    output_of("objcopy", f"--keep-global-symbol={side}", out)
    return out


def race(folder: Path, work: str, old: Entrant, new: Entrant, path: str, most: float) -> list[str]:
    sides = [compile_side(folder, "old_side", work, old, path),
             compile_side(folder, "new_side", work, new, path)]
    output_of(support.CC, "-O2", HERE / "race.c", *sides, "-lm", "-o", folder / "race")
    before, after, apart = map(float, output_of(folder / "race").split())
    if not apart <= most:
        raise SystemExit(f"{work}, {path}: the two versions differ by {apart}")
    return [f"{before:.1f}", f"{after:.1f}", f"{before / after:.1f}x"]


def usable_paths() -> list[str]:
    has_avx2 = "avx2" in Path("/proc/cpuinfo").read_text()
    return [path for path in PATHS if path != "AVX2" or has_avx2]


def crowd_rows(folder: Path, release: Version) -> Iterator[list[str]]:
    arguments = graph_arguments(folder, "my")
    graph = json.loads(output_of(TODAY.animc, "dump", arguments[0], "--format", "json", "-Wno-all"))
    events = ",".join(str(event["number"]) for event in graph["events"])
    cases: list[tuple[str, int, list[Argument], list[str]]] = [
        ("an event a second", 60, [], usable_paths()),
        ("an event on one tick in five", 5, [], usable_paths()[:-1]),
        ("an event a second, at 1 mm", 60, ["--tolerance", 1, "--reach", 30], usable_paths()[:1]),
    ]
    for name, quiet, options, paths in cases:
        flags = [f"-DEVENTS={events}", f"-DQUIET_TICKS={quiet}"]
        old = Entrant(release, arguments, flags)
        new = Entrant(TODAY, [*arguments, *options], [*flags, "-DHAS_ANIMATE_MANY"])
        for path in paths:
            most = 2 if options else 0.01
            yield [f"{name}, {path}", *race(folder, "crowd", old, new, path, most)]


def sample_rows(folder: Path, release: Version, as_graph: list[Argument]) -> Iterator[list[str]]:
    flags = [f"-DCLIPS={len(TAKES)}", "-DBONES=31"]
    within: list[Argument] = ["--tolerance", "0.008", "--reach", 3]
    cases: dict[str, tuple[list[Argument], list[str]]] = {
        "keys": ([], flags), "splines": (within, flags),
        "flat frames": ([*within, "--prefer", "speed"], flags),
        "blending two poses": ([], [*flags, "-DBLEND"])}
    for name, (options, own_flags) in cases.items():
        old = Entrant(release, as_graph, own_flags)
        new = Entrant(TODAY, takes_as_model(*options), own_flags)
        for path in usable_paths():
            yield [f"{name}, {path}", *race(folder, "sample", old, new, path, 0.05)]


def print_tables(folder: Path) -> None:
    release = build_release() if TAKES else None
    if release is None:
        print(f"\nBeside the release: skipped, as the corpus or commit {RELEASE} is absent.")
        return
    as_graph = takes_as_graph(folder)
    print_table(f"Bytes for the {len(TAKES)} captures of `takes/`, at a reach of 3 cm",
                ["tolerance", "bytes", "ACL", "of ACL's", "error, mm", "seconds to compile"],
                take_rows(folder, release, as_graph))
    print_table("Bytes for motions that were keyed by hand, at a reach of 3 cm",
                ["graph", "the release", "today", "at 1 mm", "of the release's", "error, mm"],
                keyed_rows(folder, release))
    head = ["the release", "today", "gain"]
    print_table("States to matrices for 256 characters of `my/`, ns for each bone",
                ["crowd", *head], crowd_rows(folder, release))
    print_table("Sampling `takes/` at random times, ns for each bone (compressed to 0.08 mm)",
                ["form", *head], sample_rows(folder, release, as_graph))
