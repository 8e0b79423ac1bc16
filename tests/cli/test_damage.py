"""Damaged files are named as such, in every format."""
import json
import os
import random
import re

import sample
import support

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 4096\n"
TEXTS = {
    "a.moa": sample.GRAPH,
    "a.set": '{stand {anm "calm"}}\n',
    "a.hsp": "newevent ev\nevent_wait ev, 3\n",
    "a.x": "xof 0303txt 0032\nFrame a {}\n",
    "a.dxf": "0\nSECTION\n2\nENTITIES\n0\nENDSEC\n0\nEOF\n",
}
CONFLICT = "<<<<<<< HEAD\n\n=======\n\n>>>>>>> topic\n"


class Damage(sample.TestCase):
    def extensions(self):
        self.write("a.unknown", "")
        return re.findall(r" (\.\w+)", self.animc("check", "a.unknown", status=2).err)

    def test_conflict_markers(self):
        self.write_graph()
        for name, text in TEXTS.items():
            with self.subTest(name):
                self.write(name, text + CONFLICT)
                err = self.animc("check", name, status=1).err
                self.assertRegex(err, rf"{name}:{text.count(chr(10)) + 1}:1: .*\[conflict-marker\]")
        self.write("t.csv", "name,frames\nidle,3\n" + CONFLICT)
        for option in ("--clips", "--events"):
            self.assertEqual(self.animc("check", "hero.moa", option, "t.csv", status=1).codes(),
                             ["conflict-marker"])

    def test_a_marker_left_over_counts_but_a_decoration_does_not(self):
        self.write("a.hsp", "newevent ev\n>>>>>>> topic\n")
        self.assertEqual(self.animc("check", "a.hsp", status=1).codes(), ["conflict-marker"])
        self.write("a.hsp", "/*\n>>>>>>> look here\n*/\n" + TEXTS["a.hsp"])
        self.animc("check", "a.hsp")

    def test_a_pointer_in_place_of_any_asset(self):
        self.assertIn(".moa", self.extensions())
        for extension in self.extensions():
            with self.subTest(extension):
                self.write(f"a{extension}", POINTER)
                self.assertEqual(self.animc("check", f"a{extension}", status=1).codes(),
                                 ["lfs-pointer"])
        self.write_graph()
        self.write("walk.qua", POINTER)
        self.assertEqual(self.animc("check", "hero.moa", status=1).codes(), ["lfs-pointer"])

    def test_binary_bytes(self):
        for name in ("a.moa", "a.set", "a.hsp"):
            for content in (bytes(300), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08",
                            bytes(byte for byte in random.Random(1).randbytes(900) if byte != 59)):
                self.write(name, content)
                self.assertEqual(self.animc("check", name, status=1).codes(), ["binary-file"])
        self.write("a.set", b"; \0\0\0\0\0\1\2\3\n" + TEXTS["a.set"].encode())
        self.animc("check", "a.set")


class Spelling(sample.TestCase):
    def test_a_decomposed_name_has_the_constant_of_its_composed_form(self):
        self.write_graph()
        constants = []
        for names in (("\u00e9lan", "\u30ac", "\ud55c"),
                      ("e\u0301lan", "\u30ab\u3099", "\u1112\u1161\u11ab")):
            self.write("events.csv", "name,number\n{},1\n{},4\n{},5\n".format(*names))
            self.animc("build", "hero.moa", "--events=events.csv")
            constants.append(re.findall(r"HERO_EVENT_\w+_[0-9A-F]{8}|HERO_EVENT_N\w{8}",
                                        self.read("hero.h")))
        self.assertEqual(len(set(constants[0])), 3)
        self.assertEqual(*constants)

    def test_sarif_doubles_braces(self):
        self.write("a.set", '{stand {anm "calm"}}}\n')
        text = self.animc("check", "a.set", "--format=json", status=1).out
        sarif = self.animc("check", "a.set", "--format=sarif", status=1).out
        message = json.loads(text)["diagnostics"][0]["message"]
        self.assertIn("}", message)
        self.assertIn(message.replace("{", "{{").replace("}", "}}"),
                      json.loads(sarif)["runs"][0]["results"][0]["message"]["text"])

    def test_a_suggestion_carries_its_replacement(self):
        self.write_graph(text=sample.GRAPH.replace('"walk", 1,', '"wlak", 1,'))
        found = json.loads(self.animc("check", "hero.moa", "--format=json", status=1).out)
        fix = found["diagnostics"][0]["fix"]
        self.assertEqual([fix[key] for key in ("text", "line", "column", "end_column")],
                         ["walk", 11, 2, 6])

    def test_a_picture_too_large_for_mermaid(self):
        rules = "".join(f'{{if fact{i} {{anm "a{i}"}}}}' for i in range(200))
        self.write("a.set", "".join(f"{{r{i} {rules}}}" for i in range(2)))
        self.assertIn("--focus", self.animc("graph", "a.set", "--format=mermaid", "-Wno-all").err)
        self.assertNotIn("--focus",
                         self.animc("graph", "a.set", "--format=mermaid", "--focus=r1").err)


class Builds(sample.TestCase):
    def test_the_depfile_names_the_folder_of_a_missing_file(self):
        self.write("art/hero.moa", sample.GRAPH)
        self.write("clips.csv", "name,frames\nidle,8\nwalk,20\njump,6\n")
        self.animc("build", "art/hero.moa", "--clips=clips.csv", "--depfile=d.d",
                   "--no-empty-rules")
        self.assertEqual(self.read("d.d").replace("\\\n", "").split(),
                         ["hero.h", "hero.c:", "clips.csv", "art/hero.moa", "art"])

    @support.needs("make")
    def test_make_notices_a_file_that_appears_beside_it(self):
        self.write("hero.moa", sample.GRAPH)
        self.write("clips.csv", "name,frames\nidle,8\nwalk,20\njump,6\n")
        self.write("Makefile", "done:\n\t@touch done\n-include d.d\n")
        self.animc("build", "hero.moa", "--clips=clips.csv", "--depfile=d.d", "--stamp=done")
        later = (self.dir / "done").stat().st_mtime + 5
        os.utime(self.dir, (later, later))
        self.command("make", "--question")
        os.utime(self.write("walk.qua", sample.qua(20)), (later, later))
        self.command("make", "--question", status=1)

    def test_a_path_that_a_depfile_cannot_spell(self):
        for folder in ("a;b", "a|b"):
            self.write_graph(folder)
            outcome = self.animc("build", f"{folder}/hero.moa", "--depfile=d.d", status=2)
            self.assertIn("no way to spell", outcome.err)

    def test_one_kind_of_asset_does_not_replace_another(self):
        self.write_graph()
        self.write("hero.set", TEXTS["a.set"])
        self.animc("build", "hero.moa", "-o", "out")
        before = self.snapshot()
        self.assertEqual(self.animc("build", "hero.set", "-o", "out", status=2).codes(),
                         ["output-clash"])
        self.assertEqual(self.snapshot(), before)
        self.animc("build", "hero.moa", "-o", "out", "--dispatch=packed")
