"""CPU skinning beside the first release, and how the time to build a model grows with it."""
from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Iterator

import support
from model.gltf_writer import tentacle
from model.sig_writer import strip
from support import Argument
from support.measure import output_of, print_table, usage_of

HERE = Path(__file__).resolve().parent
RELEASE = "00843ae"
RELEASED_FILES = ["animc.h", "animc_clip.h", "animc_clip_lanes.h", "animc_model.h", "animc_model.c"]
RELEASED_FUNCTIONS = ["model_milliseconds", "model_sample", "model_place", "model_pose",
                      "mesh_palette", "mesh_deform", "mesh_index", "matrix_expand"]
BUILDS = {"SSE2 or NEON": ["-O2"], "native": ["-O2", "-march=native"],
          "no SIMD": ["-O2", "-DANIMC_NO_SIMD"]}


def skinning_subjects(folder: Path) -> dict[str, list[Argument]]:
    subjects: dict[str, list[Argument]] = {}
    for weights in (1, 2, 4):
        (folder / f"w{weights}.glb").write_bytes(tentacle(250, 30, weights=weights).binary())
        subjects[f"tube, {weights} a vertex"] = [folder / f"w{weights}.glb"]
    corpus = support.CORPUS
    real: dict[str, list[Argument]] = {
        "CesiumMan": [corpus / "gltf/cesium-man/CesiumMan.glb"],
        "poo": [corpus / "moa/poo/poo.sig", "--add-clips", corpus / "moa/poo/kick.qua"],
        "rigid boxes": [corpus / "gltf/embedded/box_animated.gltf"],
    }
    return {**subjects, **(real if corpus.is_dir() else {})}


def compile_both_runtimes(folder: Path, flags: list[str]) -> list[Path]:
    released = folder / "released"
    released.mkdir(exist_ok=True)
    for name in RELEASED_FILES:
        text = output_of("git", "show", f"{RELEASE}:runtime/{name}", cwd=support.ROOT)
        (released / name).write_text(text)
    objects = folder / "".join(flags)
    objects.mkdir()
    output_of(support.CC, *flags, *(f"-Danimc_{f}=released_{f}" for f in RELEASED_FUNCTIONS), "-c",
              released / "animc_model.c", "-o", objects / "released.o")
    output_of(support.CC, *flags, "-c", *support.runtime_sources("model*"),
              *support.runtime_sources("clip*"), cwd=objects)
    return sorted(objects.glob("*.o"))


def skinning_rows(folder: Path) -> Iterator[list[str]]:
    runtimes = [compile_both_runtimes(folder, flags) for flags in BUILDS.values()]
    for name, arguments in skinning_subjects(folder).items():
        output_of(support.ANIMC, "build", *arguments, "--name", "subject", "-o", folder)
        output_of(support.CC, "-O1", "-I", support.RUNTIME, "-I.", "-c", "subject.c",
                  HERE / "skinning.c", cwd=folder)
        row = [name]
        for objects in runtimes:
            output_of(support.CC, "subject.o", "skinning.o", *objects, "-o", "skinning", cwd=folder)
            before, now = map(float, output_of(folder / "skinning").split())
            row.append(f"{now:.1f} ({before / now:.1f}x)")
        yield row


def scaling_rows(folder: Path) -> Iterator[list[str]]:
    sizes = {
        "20,000 glTF vertices": ("glb", lambda n: tentacle(2500 * n).binary()),
        "20,000 .sig vertices": ("sig", lambda n: strip(20000 * n).pack()),
        "34,000 keys": ("glb", lambda n: tentacle(4, keys=2000 * n).binary()),
        "100 clips": ("glb", lambda n: tentacle(4, keys=20, clips=100 * n).binary()),
    }
    for name, (extension, make) in sizes.items():
        used = []
        for scale in (1, 10):
            path = folder / f"scaled.{extension}"
            path.write_bytes(make(scale))
            used.append(usage_of(support.ANIMC, "build", path, "-o", folder, rounds=3))
        yield [name, *(f"{1000 * use.seconds:.0f}" for use in used),
               f"{used[1].seconds / used[0].seconds:.1f}", f"{used[1].bytes >> 20}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table("CPU skinning: ns a vertex, and times as fast as the first release",
                    ["model, weights", *BUILDS], skinning_rows(Path(scratch)))
        print_table("Building a model, and one of ten times the size",
                    ["model", "ms", "ms at 10x", "ratio", "MiB at 10x"],
                    scaling_rows(Path(scratch)))


if __name__ == "__main__":
    main()
