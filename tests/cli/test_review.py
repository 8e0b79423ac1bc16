"""What `diff`, `graph` and `report` do alike for every language."""
import html.parser
import json
import os
import re

import sample
import support

EDITED = sample.GRAPH.replace('"jump", 4, 9', '"idle", 4, 9')
SELECTOR = '(include "/properties/parts.inc")\n'
HOSTILE = "<script>alert(1)</script>&amp;|`*_]-->\\"


class Folders(sample.TestCase):
    def verdicts(self, *arguments, status):
        outcome = self.animc("diff", "--format=json", *arguments, status=status)
        return {each["name"]: each["verdict"] for each in json.loads(outcome.out)["assets"]}

    def test_files(self):
        self.write_graph("old")
        self.write_graph("new", EDITED)
        self.write("old/spaced.moa", sample.GRAPH.replace("\n", "\r\n\r\n"))
        self.assertEqual(self.animc("diff", "old/hero.moa", "old/spaced.moa"), (0, "", ""))
        text = self.animc("diff", "old/hero.moa", "new/hero.moa", status=1).out
        self.assertIn("walk, event 4, frames 0-9: was jump, now idle\n", text)
        table = self.animc(
            "diff", "old/hero.moa", "new/hero.moa", "--format=markdown", status=1
        ).out
        self.assertIn("| walk, event 4, frames 0-9 | jump | idle | ", table)
        self.assertEqual(
            self.verdicts("/dev/null", "new/hero.moa", status=1), {"new/hero.moa": "added"}
        )
        self.write("bad.moa", "nonsense")
        self.assertIn("bad.moa:1:1: error", self.animc("diff", "bad.moa", "bad.moa", status=2).err)
        self.animc("diff", "old/hero.moa", "absent.moa", status=2)

    def test_every_asset_of_two_folders(self):
        for side in ("old", "new"):
            self.write_graph(f"{side}/a")
            self.write(f"{side}/settings.set", "{no {selector here")
            (self.dir / side / "a/up").symlink_to("..")
        self.assertEqual(set(self.verdicts("old", "new/", status=0).values()), {"same"})
        self.write("new/a/jump.qua", sample.qua(7))
        self.write("old/gone.set", '{r {anm "a"}}')
        self.write("new/come.set", '{r {anm "a"}}')
        self.write("new/part.inc", "(unknown)")
        found = self.verdicts("old", "new", status=1)
        self.assertEqual(
            {name: verdict for name, verdict in found.items() if verdict != "same"},
            {
                "a/hero.moa": "different",
                "a/jump.qua": "different",
                "come.set": "added",
                "gone.set": "removed",
            },
        )
        self.write("new/settings.set", "{still {none")
        self.assertEqual(self.verdicts("old", "new", status=2)["settings.set"], "error")

    def test_a_side_file_comes_from_each_folder(self):
        for side, frames in (("old", 6), ("new", 7)):
            self.write(f"{side}/hero.moa", sample.GRAPH)
            self.write(f"{side}/clips.csv", f"name,frames\nidle,8\nwalk,20\njump,{frames}\n")
        found = self.verdicts("old", "new", "--clips", "clips.csv", status=1)
        self.assertEqual(found, {"hero.moa": "different"})

    def git(self, *arguments):
        environment = {
            "PATH": f"{support.ANIMC.parent}{os.pathsep}{os.environ['PATH']}",
            "GIT_CONFIG_NOSYSTEM": "1",
            "HOME": str(self.dir),
        }
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        return self.command("git", *identity, *arguments, status=None, env=environment)

    @support.needs("git")
    def test_git_difftool_sees_through_unchanged_files(self):
        self.write_graph("art")
        self.write("mod/properties/deep/soldier.set", SELECTOR)
        self.write("mod/properties/parts.inc", '{stand {anm "calm"}}')
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "first")
        self.write("art/jump.qua", sample.qua(7))
        self.write("mod/properties/parts.inc", '{stand {anm "alert"}}')
        manual = (support.ROOT / "docs/review.md").read_text()
        self.git("config", *re.search(r"(?m)^git config (\S+) '(.*)'$", manual).groups())

        def check(*arguments):
            outcome = self.git("difftool", "--dir-diff", *arguments)
            self.assertIn("art/hero.moa: different", outcome.out, outcome.err)
            self.assertRegex(outcome.out, r"soldier.set: different\n.*calm.*alert")

        check("--tool=animc")
        self.git("commit", "-qam", "second")
        check("--tool=animc", "HEAD~", "HEAD")
        self.write("animc-diff", '#!/bin/sh\nexec animc diff "$@"\n').chmod(0o755)
        check(f"--extcmd={self.dir}/animc-diff", "HEAD~", "HEAD")


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


class Pictures(sample.TestCase):
    def setUp(self):
        super().setUp()
        self.write_graph(text=sample.GRAPH.replace('"jump"', f'"{HOSTILE}"'))

    @support.needs("dot")
    def test_graphviz_shows_a_hostile_name_as_it_is(self):
        svg = self.command("dot", "-Tsvg", input=self.animc("graph", "hero.moa").out)
        self.assertEqual(svg.err, "")
        self.assertIn(HOSTILE, Page(svg.out).text)

    def test_mermaid_has_names_only_in_quotes(self):
        lines = self.animc("graph", "hero.moa", "--format=mermaid").out.splitlines()
        self.assertEqual(lines[0], "flowchart LR")
        for line in lines[1:]:
            bare = re.sub(r'"(<br>|[^"<>`|\]])*"', "Q", line)
            self.assertRegex(
                bare, r"^    (n\d+[(\[{]+Q[)\]}]+|n\d+ -\.?->(\|Q\|)? n\d+|\w*tyle .*)$"
            )

    def report(self, *arguments, **options):
        self.animc("report", "hero.moa", "-o", "out/page.html", *arguments, **options)
        page = Page(self.read("out/page.html"))
        self.assertIn(HOSTILE, page.text)
        self.assertFalse({"script", "link", "img", "iframe"} & set(page.tags))
        self.assertEqual([link for link in page.links if not link.startswith("#")], [])
        return page

    @support.needs("dot")
    def test_the_page_has_every_part(self):
        self.write_graph("old")
        self.write("keys", "0*3 1 0*4 4 0*9")
        self.write("other.set", '{r {random_select {weight 1 "a"} {weight 3 "b"}}} {r2} {r2}')
        page = self.report("other.set", "--old", "old", "--input", "keys")
        for part in ("Changes", "Warnings", "Cost", "New: ", "75%", "walk (blending): 3 to 4"):
            self.assertIn(part, page.text)
        self.assertIn("polygon", page.tags)

    def test_the_page_without_graphviz(self):
        page = self.report(env={"PATH": str(self.dir)})
        self.assertIn("here are its arrows", page.text)
        self.assertNotIn("polygon", page.tags)
        self.assertEqual(
            self.animc("report", "hero.moa", env={"PATH": str(self.dir)}).out,
            self.read("out/page.html"),
        )
