"""The language server on character files and .moa graphs, and on the parts of a character."""
from client import EditorCase

MODEL = """xof 0303txt 0032
Frame hips { Frame hand { Mesh m { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; } } }
""" + "".join("AnimationSet %s { Animation { {hips} "
              "AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;1,0,0;;; } } }\n" % clip
              for clip in ("idle", "jab", "wave"))
HERO = """model "art/body.x"
include "shared.animc"
group calm = idle
from calm on punch if armed -> jab

motion idle {
    loop repeat
}

motion jab { # quick
    root hips
    cue swing at 3
    on end -> idle
}
"""
SHARED = "event punch\nflag armed\n"
MOA = """Motion Accelerator File ver6.0 type01
#TRUNK {
"stand","stand.qua","Idling0",0,0,0,0
"walk","walk.qua","Normal0",0,0,0,0
}
#BRANCH "stand" {
"walk",1,-1,0,0,0
}
#BRANCH "walk" {
"stand",2,-1,0,0,0
}
"""
CLIPS = "name,frames,loop\nstand,10,repeat\nwalk,20,repeat\n"


class Characters(EditorCase):
    def setUp(self):
        super().setUp()
        self.write("art/body.x", MODEL)
        self.write("hero.animc", HERO)
        self.write("shared.animc", SHARED)
        self.write("rival/rival.animc", 'include "../shared.animc"\n'
                   "motion a {\nframes 2\non punch if armed -> a restart\n}\n")
        self.ed = self.editor()
        self.ed.open("hero.animc")

    def save(self, texts):
        for name, text in texts.items():
            self.write(name, text)

    def test_a_fix_for_each_misspelt_name(self):
        self.assertEqual(self.ed.codes("hero.animc"), [])
        for right, wrong in (("-> idle", "-> idel"), ("on punch", "on pnuch"),
                             ("root hips", "root hisp"), ("loop repeat", "lop repeat")):
            self.ed.replace("hero.animc", right, wrong)
            problem, = self.ed.diagnostics("hero.animc")
            fix, = self.ed.at("codeAction", "hero.animc", None, range=problem["range"])
            self.assertEqual(self.ed.edited(fix["edit"]), {"hero.animc": HERO})
            self.ed.replace("hero.animc", wrong, right)

    def test_a_fault_in_the_art_shows_where_the_art_is_named(self):
        self.write("art/body.x", MODEL[:60])
        self.ed.tell("textDocument/didSave", self.ed.about("hero.animc"))
        problem, = self.ed.diagnostics("hero.animc")
        self.assertEqual(self.ed.covered("hero.animc", problem["range"]), '"art/body.x"')

    def test_definitions_also_in_a_file_with_errors(self):
        self.ed.replace("hero.animc", "loop repeat", "loop repeat ? (")
        for marked, place in (("-> j|ab", ("hero.animc", 10, "jab")),
                              ("on punch| ", ("shared.animc", 1, "punch")),
                              ("from |calm", ("hero.animc", 3, "calm")),
                              ("cue s|wing", ("hero.animc", 12, "swing")),
                              ("art/b|ody", ("art/body.x", 1, ""))):
            found = self.ed.at("definition", "hero.animc", marked)
            self.assertEqual(self.ed.places(found), [place])

    def test_completion_knows_clips_and_bones(self):
        for typed, wanted in (
                ("clip ", {"idle", "jab", "wave"}), ("root h", {"hips", "hand"}),
                ("box hit in 1..2 = ", {"hips", "hand"}), ("on ", {"punch", "none", "end"}),
                ("on punch,\n  ", {"punch", "none", "end"}), ("if not (", {"armed", "not"}),
                ("on punch ->", {"idle", "jab"}), ("cue ", {"swing"}), ("# on ", set()),
                ("loop ", {"once", "repeat", "roundtrip", "still"})):
            self.ed.open("hero.animc", HERO.replace("loop repeat", "frames 9\n" + typed))
            offered = self.ed.completions("hero.animc", "frames 9\n" + typed + "|")
            self.assertEqual(offered - {"m", "root"}, wanted, typed)
        for typed, wanted in (("", {"motion", "tolerance"}), ("from ", {"calm", "jab", "all"}),
                              ('animations "art/', {"body.x"}), ("motion ", {"wave"})):
            self.ed.open("hero.animc", HERO + "#\n" + typed)
            self.assertLessEqual(wanted, self.ed.completions("hero.animc", "#\n" + typed + "|"))

    def test_a_renamed_motion_keeps_its_clip(self):
        for opening in ("motion jab { # quick\n", "motion jab {\n",
                        "motion jab {}\nmotion wave {\n",
                        "motion jab { loop once }\nmotion wave {\n"):
            self.ed.open("hero.animc", HERO.replace("motion jab { # quick\n", opening))
            changes = self.ed.at("rename", "hero.animc", "-> j|ab", newName="left jab")
            self.save(self.ed.edited(changes))
            self.assertIn('-> "left jab"', self.read("hero.animc"))
            self.assertIn("clip jab", self.read("hero.animc"))
            self.assertIn("\tleft jab\t", self.animc("run", "hero.animc", input="+armed punch").out)

    def test_a_shared_name_is_renamed_in_the_whole_roster(self):
        self.save(self.ed.edited(self.ed.at("rename", "hero.animc", "if a|rmed", newName="ready")))
        for name in ("hero.animc", "shared.animc", "rival/rival.animc"):
            self.assertIn("ready", self.read(name))
        self.animc("check", "hero.animc", "rival/rival.animc")
        self.assertIn("exists", self.refusal(self.ed, "hero.animc", "-> j|ab", "calm"))
        self.assertIn("bone", self.refusal(self.ed, "hero.animc", "root h|ips", "pelvis"))

    def test_outline_hover_and_format(self):
        outline = self.ed.at("documentSymbol", "hero.animc", None)
        self.assertEqual([(each["name"], [inner["name"] for inner in each["children"]])
                          for each in outline], [("calm", []), ("idle", []), ("jab", ["swing"])])
        self.assertIn("cue swing at 3",
                      self.ed.at("hover", "hero.animc", "-> j|ab")["contents"]["value"])
        self.ed.replace("hero.animc", "    loop repeat", "loop    repeat")
        edits = self.ed.at("formatting", "hero.animc", None)
        formatted = self.ed.edited({"changes": {self.ed.uri("hero.animc"): edits}})
        self.assertIn("\n    loop repeat\n", formatted["hero.animc"])


class Parts(EditorCase):
    def setUp(self):
        super().setUp()
        self.write("parts/a.moa", MOA)
        self.write("parts/a.set", '{go {if tired {anm "stand"}} {anm "walk"}}\n{run {anm "walk"}}')
        self.write("clips.csv", CLIPS)
        self.write("known.inc", "{condition tired}")
        self.write("a.animc", 'graph "parts/a.moa"\nclips "clips.csv"\n'
                   'selector "parts/a.set"\nconditions "known.inc"\n')
        self.ed = self.editor()

    def test_a_part_takes_its_settings_from_the_character(self):
        self.animc("check", "parts/a.moa", status=1)
        self.ed.open("parts/a.moa")
        self.assertEqual(self.ed.codes("parts/a.moa"), [])
        self.ed.open("parts/a.set")
        self.ed.replace("parts/a.set", "tired", "tierd")
        self.assertEqual(self.ed.codes("parts/a.set"), ["unknown-predicate"])
        self.ed.replace("parts/a.set", "tierd", "tired")
        self.ed.replace("parts/a.set", '"stand"', '"stnad"')
        self.assertEqual(self.ed.codes("parts/a.set"), ["unknown-animation"])
        self.assertEqual(self.ed.completions("parts/a.set", '"st|nad'), {"stand", "walk"})

    def test_a_motion_is_one_name_in_the_graph_the_table_and_the_selector(self):
        self.ed.open("parts/a.set")
        self.assertEqual(self.ed.places(self.ed.at("definition", "parts/a.set", 'run {anm "w|alk')),
                         [("parts/a.moa", 4, "walk")])
        texts = self.ed.edited(self.ed.at("rename", "parts/a.set", '"w|alk', newName="stroll"))
        self.assertEqual(texts, {
            "parts/a.moa": MOA.replace('"walk"', '"stroll"'),
            "clips.csv": CLIPS.replace("walk", "stroll"),
            "parts/a.set": self.read("parts/a.set").replace("walk", "stroll")})

    def test_a_graphs_motion_that_would_lose_its_clip_is_not_renamed(self):
        self.write("body.x", MODEL.replace("wave", "walk").replace("idle", "stand"))
        self.write("a.animc", 'graph "parts/a.moa"\nmodel "body.x"\n')
        self.ed.open("parts/a.moa")
        self.assertEqual(self.ed.codes("parts/a.moa"), [])
        self.assertIn("would lose", self.refusal(self.ed, "parts/a.moa", '"w|alk"', "stroll"))

    def test_a_graph_by_itself(self):
        editor = self.editor("--clips", "clips.csv")
        editor.open("b.moa", MOA.replace('"stand",2', '"stnad",2'))
        problem = editor.diagnostics("b.moa")[0]
        fix, = editor.at("codeAction", "b.moa", None, range=problem["range"])
        self.assertEqual(editor.edited(fix["edit"]), {"b.moa": MOA})
        self.assertEqual(editor.completions("b.moa", '"st|nad'), {"stand", "walk"})
        self.assertEqual([each["name"] for each in editor.at("documentSymbol", "b.moa", None)],
                         ["stand", "walk"])
        self.assertEqual([place[1] for place in editor.places(
            editor.at("references", "b.moa", 'H "w|alk')) if place[0] == "b.moa"], [4, 7, 9])

    def test_a_file_in_shift_jis_is_found_at_the_editors_columns(self):
        self.write("parts/a.moa", MOA.replace('"walk",', '"\u6b69\u304f",').replace(
            '"walk"', '"\u6b69\u304f"').encode("cp932"))
        self.ed.open("clips.csv", CLIPS.replace("walk", "\u6b69\u304f"))
        self.ed.open("parts/a.set", '{go {anm "\u6b69\u304f"}}')
        place, = self.ed.at("definition", "parts/a.set", "\u6b69|\u304f")
        self.assertEqual(place["range"], {"start": {"line": 3, "character": 1},
                                          "end": {"line": 3, "character": 3}})
