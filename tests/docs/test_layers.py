"""The code has the shape that docs/architecture.md and runtime/README.md describe."""
import collections
import re

import support

MANUAL = (support.ROOT / "docs/architecture.md").read_text()
SOURCES = [path.relative_to(support.ROOT) for folder in ("compiler", "gen", "grammar", "runtime")
           for path in (support.ROOT / folder).rglob("*") if path.suffix in (".c", ".h", ".re",
                                                                             ".y")]
MOST_FILES_IN_FOLDER = 22


def area_of(path):
    return path.parts[1] if path.parts[0] == "compiler" else path.parts[0]


def included_areas(path):
    """A name without a folder is the runtime's, or is made in the build folder."""
    names = re.findall(r'(?m)^#include "(.*)"', (support.ROOT / path).read_text())
    return {name.split("/")[0] for name in names if "/" in name}


class Layers(support.TestCase):
    def test_each_folder_includes_only_what_its_row_names(self):
        rows = dict(re.findall(r"(?m)^\| `(?:compiler/)?(\w+)/` \|.*\|(.*)\|$", MANUAL))
        self.assertEqual(set(rows), {area_of(path) for path in SOURCES})
        faults = []
        for path in SOURCES:
            area = area_of(path)
            allowed = set(rows) if "everything" in rows[area] else {
                area, "base", "runtime", *re.findall(r"`(\w+)`", rows[area])}
            allowed = set() if area == "runtime" else allowed
            faults += [f"{path} includes {other}/" for other in included_areas(path) - allowed]
        self.assertEqual(faults, [])

    def test_no_folder_but_the_flat_runtime_is_crowded(self):
        counts = collections.Counter(str(path.parent) for path in SOURCES if path.suffix == ".c")
        del counts["runtime"]
        self.assertEqual({name: n for name, n in counts.items() if n > MOST_FILES_IN_FOLDER}, {})

    def test_each_file_that_the_page_names_exists(self):
        names = re.findall(r"`([\w/]+\.(?:[ch]|py))`", MANUAL)
        known = [f"/{path}" for path in SOURCES] + [
            f"/{path.relative_to(support.ROOT)}" for path in support.ROOT.glob("tests/*/*.py")]
        self.assertGreater(len(names), 20)
        self.assertEqual([name for name in names if "NAME" not in name
                          and not any(path.endswith(f"/{name}") for path in known)], [])

    def test_the_map_of_the_runtime_has_each_file_once(self):
        rows = re.findall(r"(?m)^\|.*", (support.RUNTIME / "README.md").read_text())
        listed = re.findall(r"`(animc\w*\.[ch])`", "".join(rows))
        self.assertEqual(sorted(listed),
                         sorted(path.name for path in support.RUNTIME.glob("*.[ch]")))

    def test_the_runtime_compiles_as_one_unit_in_either_order(self):
        lines = [f'#include "{path}"\n' for path in sorted(support.RUNTIME.glob("*.c"))]
        for order in (lines, lines[::-1]):
            self.command(support.CC, "-std=c99", *support.STRICT, "-fsyntax-only",
                         self.write("all.c", "".join(order)))
