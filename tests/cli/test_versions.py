"""Each version is compiled with its own files, and nothing is called the same unseen."""
import json

import sample

CLIPS = "name,frames\nidle,8\nwalk,20\njump,{}\n"
HIDDEN_ROW = '#BRANCH "jump" {\n"walk", 1, -1, 0, 0, 0\n"idle", 1, -1, 0, 0, 0\n}\n'


class Case(sample.TestCase):
    def assets(self, *arguments, status, **options):
        outcome = self.animc("diff", "--format=json", *arguments, status=status, **options)
        return {each["name"]: each for each in json.loads(outcome.out)["assets"]}

    def verdicts(self, *arguments, status):
        return {name: each["verdict"] for name,
                each in self.assets(*arguments, status=status).items()}


class Tables(Case):
    def setUp(self):
        super().setUp()
        for side, frames in (("old", 6), ("new", 7)):
            self.write(f"{side}/hero.moa", sample.GRAPH)
            self.write(f"{side}/clips.csv", CLIPS.format(frames))

    def test_an_asset_that_does_not_compile_is_not_the_same(self):
        self.assertEqual(self.verdicts("old", "new", status=2),
                         {"hero.moa": "error", "clips.csv": "undecided"})
        self.write("new/clips.csv", CLIPS.format(6))
        self.assertEqual(self.verdicts("old", "new", status=2), {"hero.moa": "error"})

    def test_a_changed_table_that_nothing_read(self):
        self.write_graph("old")
        self.write_graph("new")
        self.assertEqual(self.verdicts("old", "new", status=2)["clips.csv"], "undecided")
        self.assertNotIn("clips.csv", self.verdicts("old", "new", "--clips=clips.csv", status=1))

    def test_two_files_take_the_tables_beside_them(self):
        for table in ("clips.csv", "new/clips.csv", "old/clips.csv", self.dir / "new/clips.csv"):
            self.animc("diff", "old/hero.moa", "new/hero.moa", "--clips", table, status=1)
        self.animc("diff", "../old/hero.moa", "hero.moa", "--clips=clips.csv", status=1,
                   cwd=self.dir / "new")
        self.write("shared.csv", CLIPS.format(9))
        self.animc("diff", "old/hero.moa", "new/hero.moa", "--clips=shared.csv")

    def test_the_report_gives_the_old_version_its_table(self):
        for folder, arguments in (
            ("new", ["hero.moa", "--clips=clips.csv", "--old=../old"]),
            ("new", ["hero.moa", "--clips=clips.csv", "--old=../old/hero.moa"]),
            (".", ["new/hero.moa", "--clips=new/clips.csv", "--old=old"]),
        ):
            page = self.animc("report", *arguments, cwd=self.dir / folder, env={"PATH": "."}).out
            self.assertNotIn("behaves as the old", page)
            self.assertRegex(page, r"6 frames.*7 frames|>6<.*>7<")

    def test_a_table_given_twice(self):
        outcome = self.animc("check", "new/hero.moa", "--clips=old/clips.csv",
                             "--clips=new/clips.csv", status=2)
        self.assertIn("both 'old/clips.csv' and 'new/clips.csv'", outcome.err)

    def test_a_new_fingerprint_is_noted(self):
        for side, order in (("old", "ab"), ("new", "ba")):
            entries = " ".join(f'{{weight 1 "{name}"}}' for name in order)
            self.write(f"{side}.set", f"{{r {{random_select {entries}}}}}")
        found = self.assets("old.set", "new.set", status=0)["new.set"]
        self.assertTrue(found["same_but_for_fingerprint"])
        self.assertNotEqual(found["notes"], [])
        self.assertIn("fingerprint", self.animc("diff", "old.set", "new.set").out)


class Mods(Case):
    def setUp(self):
        super().setUp()
        self.write("game/set/a.set", '(include "parts/r.inc")\n{idle {anm "x"} {anm "stale"}}\n')
        self.write("game/set/b.set", '{run {anm "r"}}\n')
        self.write("game/set/parts/r.inc", '{die {anm "fall"}}\n')
        self.write("mod/set/Parts/R.inc", '{die {anm "burn"} {anm "unseen"}}\n')

    def test_a_mod_of_one_file_against_its_game(self):
        found = self.assets("game", "mod", "--base=game", status=1)
        self.assertEqual({name: each["verdict"] for name, each in found.items()},
                         {"set/a.set": "different", "set/b.set": "same"})
        (change,) = found["set/a.set"]["changes"]
        self.assertEqual((change["was"], change["now"]), ('{anm "fall" 1}', '{anm "burn" 1}'))

    def test_the_old_version_does_not_see_the_roots_over_it(self):
        page = self.animc("report", "game/set/a.set", "-Imod", "-Igame", "--old=game",
                          env={"PATH": "."}).out
        self.assertNotIn("behaves as the old", page)
        self.assertIn("fall", page)

    def test_only_the_warnings_that_a_mod_adds(self):
        every = self.animc("check", "mod", "--base=game").err
        self.assertEqual((every.count("warning:"), "stale" in every, "unseen" in every),
                         (2, True, True))
        added = self.animc("check", "mod", "--base=game", "--old=game", "--werror", status=1).err
        self.assertEqual(("stale" in added, "unseen" in added), (False, True))

    def test_a_selector_that_lacks_its_root_beside_a_changed_include(self):
        for side, name in (("old", "a"), ("new", "b")):
            self.write(f"{side}/x/actor.set", '(include "/lib/r.inc")\n')
            self.write(f"{side}/root/lib/r.inc", f'{{die {{anm "{name}"}}}}\n')
        self.assertEqual(self.verdicts("old", "new", status=2), {"x/actor.set": "undecided"})
        self.assertEqual(self.verdicts("old", "new", "-Iroot", status=1),
                         {"x/actor.set": "different"})


class Check(Case):
    def test_a_folder(self):
        self.write_graph("art/deep", sample.GRAPH + HIDDEN_ROW)
        self.write("art/part.inc", "(not whole)")
        self.write("art/.hidden/bad.moa", "nonsense")
        self.assertEqual(self.animc("check", "art/").codes(), ["hidden-branch"])
        self.write("art/bad.moa", "nonsense")
        self.assertIn("art/bad.moa:1:1: error", self.animc("check", "art", status=1).err)
        (self.dir / "empty").mkdir()
        self.animc("check", "empty", status=2)

    def test_moved_lines_make_no_warning_new(self):
        self.write_graph("old", sample.GRAPH + HIDDEN_ROW)
        self.write_graph("new", sample.GRAPH + "\n\n\n" + HIDDEN_ROW)
        self.assertEqual(self.animc("check", "new", "--old=old").err, "")
        self.assertEqual(self.animc("check", "new/hero.moa", "--old=old/hero.moa").err, "")
        self.write("new/hero.moa", sample.GRAPH + HIDDEN_ROW + HIDDEN_ROW.replace("jump", "idle")
                   .replace(", 1,", ", 7,"))
        self.assertEqual(self.animc("check", "new", "--old=old").codes(), ["hidden-branch"])

    def test_new_warnings_are_found_behind_many_old_ones(self):
        old = "".join(f'{{r{i} {{anm "a"}} {{anm "dead{i}"}}}}\n' for i in range(150))
        self.write("old/a.set", old)
        self.write("new/a.set", old + '{last {anm "a"} {anm "fresh"}}\n')
        outcome = self.animc("check", "new", "--old=old")
        self.assertEqual(len(outcome.codes()), 1)
        self.assertIn("fresh", outcome.err)


class Characters(Case):
    def setUp(self):
        super().setUp()
        for side, frames in (("old", 6), ("new", 7)):
            self.write(f"{side}/hero.animc", 'include "parts/all.animc"\n')
            self.write(f"{side}/parts/all.animc", 'graph "../hero.moa"\nclips "../clips.csv"\n')
            self.write(f"{side}/hero.moa", sample.GRAPH)
            self.write(f"{side}/clips.csv", CLIPS.format(frames))
            self.write(f"{side}/package.json", '{"name": "%s"}' % side)
            self.write(f"{side}/settings.set", "{volume %d}" % frames)

    def test_parts_and_files_of_other_kinds_are_not_judged_again(self):
        self.assertEqual(self.verdicts("old", "new", status=1), {"hero.animc": "different"})
        self.assertEqual(self.animc("check", "new").err, "")

    def test_files_that_only_include_each_other_are_still_judged(self):
        self.write("new/parts/all.animc", 'include "../hero.animc"\n')
        self.assertEqual(self.verdicts("old", "new", status=2)["hero.animc"], "error")
