"""The language server on .set and .inc files, and its diagnostics for scripts."""
import support
from client import EditorCase

MACROS = '''; shared by every actor
(define "alert" {if have_enemy {anm %0}})
(define "never_called" ("alert" args "x"))
'''
GUARD = '''(include "parts/macros.inc")
{stand
    ("alert" args "aim")
    (include "parts/stance.inc")
    (mod mp ("alert" args "duck"))
    {anm "doze"}
}
{bored {idle {run "stand"} {state "calm"}}}
'''
STANCE = '("alert" args "kneel")\n{if human_stuff holding "smg" {anm "aim"}}\n'


class Selectors(EditorCase):
    def setUp(self):
        super().setUp()
        self.write("set/guard.set", GUARD)
        self.write("set/dog.set", '(include "parts/macros.inc") {sit ("alert" args "bark")}')
        self.write("set/parts/macros.inc", MACROS)
        self.write("set/parts/stance.inc", STANCE)
        self.ed = self.editor("-Wno-hidden-rule")

    def test_unsaved_text_is_checked_and_its_fix_mends_it(self):
        self.ed.open("set/guard.set")
        self.assertEqual(self.ed.codes("set/guard.set"), [])
        self.ed.replace("set/guard.set", '"alert"', '"alret"')
        problem, = self.ed.diagnostics("set/guard.set")
        self.assertEqual((problem["code"], problem["severity"]), ("unknown-macro", 1))
        fix, = self.ed.at("codeAction", "set/guard.set", None, range=problem["range"])
        self.assertEqual(self.ed.edited(fix["edit"]), {"set/guard.set": GUARD})
        self.ed.close("set/guard.set")
        self.assertEqual(self.ed.codes("set/guard.set"), [])

    def test_an_include_is_checked_through_the_file_that_includes_it(self):
        self.animc("check", "set/parts/stance.inc", status=1)
        self.ed.open("set/parts/stance.inc")
        self.assertEqual(self.ed.codes("set/parts/stance.inc"), [])
        self.ed.replace("set/parts/stance.inc", "{anm", "{amn")
        problem, = self.ed.diagnostics("set/parts/stance.inc")
        self.assertEqual(self.ed.places(note["location"] for note in problem["relatedInformation"]),
                         [("set/guard.set", 4, '"parts/stance.inc"')])
        echo, = self.ed.diagnostics("set/guard.set")
        self.assertEqual(echo["range"]["start"]["line"], 3)
        self.assertIn("stance.inc:2: unknown block", echo["message"])
        self.ed.replace("set/parts/stance.inc", "{amn", "{anm")
        self.assertEqual(self.ed.codes("set/guard.set"), [])

    def test_a_file_follows_when_it_is_included_or_no_longer(self):
        self.ed.open("set/parts/stance.inc")
        self.ed.open("set/guard.set")
        self.ed.replace("set/guard.set", '(include "parts/stance.inc")', "; gone")
        self.assertIn("unknown-macro", self.ed.codes("set/parts/stance.inc"))
        self.ed.replace("set/guard.set", "; gone", '(include "parts/stance.inc")')
        self.assertEqual(self.ed.codes("set/parts/stance.inc"), [])

    def test_a_missing_file_is_noticed_when_it_appears(self):
        self.ed.open("set/new.set", '(include "later.inc")')
        self.assertEqual(self.ed.codes("set/new.set"), ["missing-include"])
        self.write("set/later.inc", "")
        self.ed.tell("workspace/didChangeWatchedFiles",
                     {"changes": [{"uri": self.ed.uri("set/later.inc"), "type": 1}]})
        self.assertEqual(self.ed.codes("set/new.set"), [])

    def test_definitions(self):
        self.ed.open("set/guard.set")
        for marked, place in (('("al|ert"', ("set/parts/macros.inc", 2, "alert")),
                              ("parts/st|ance", ("set/parts/stance.inc", 1, "")),
                              ('run "st|and"', ("set/guard.set", 2, "stand"))):
            self.assertEqual(self.ed.places(self.ed.at("definition", "set/guard.set", marked)),
                             [place])

    def test_references_go_through_macros_includes_and_other_roots(self):
        self.ed.open("set/guard.set")
        found = self.ed.at("references", "set/guard.set", '"a|im"')
        self.assertEqual(self.ed.places(found),
                         [("set/guard.set", 3, "aim"), ("set/parts/stance.inc", 2, "aim")])
        found = self.ed.at("references", "set/guard.set", '"a|lert"',
                           context={"includeDeclaration": False})
        self.assertEqual([place[:2] for place in self.ed.places(found)],
                         [("set/dog.set", 1), ("set/guard.set", 3), ("set/guard.set", 5),
                          ("set/parts/macros.inc", 3), ("set/parts/stance.inc", 1)])

    def test_rename_changes_every_place_and_no_behaviour(self):
        self.ed.open("set/guard.set")
        texts = self.ed.edited(self.ed.at("rename", "set/guard.set", '"a|lert"', newName="warn"))
        self.assertEqual(texts, {name: self.read(name).replace('"alert"', '"warn"') for name in (
            "set/guard.set", "set/dog.set", "set/parts/macros.inc", "set/parts/stance.inc")})
        texts = self.ed.edited(self.ed.at("rename", "set/guard.set", "{st|and", newName="at ease"))
        self.assertEqual(texts, {"set/guard.set": GUARD.replace('"stand"', '"at ease"').replace(
            "{stand", '{"at ease"')})

    def test_a_rename_that_would_go_wrong_is_refused(self):
        self.ed.open("a.set", '(define "m" {anm "run_%0"}) {r ("m" args l)} {s {anm "run_l"}}'
                     '{t {if have_enemy {anm "b"}}} (define "n" {%0 {anm "%0_in"}}) ("n" args u)')
        for marked, name, phrase in (('"run_|l"', "x", "not written out"), ("{|s ", "r", "exists"),
                                     ("{|s ", 'a"b', "cannot be written"), ("{|s ", " ", "empty"),
                                     ("have_|enemy", "x", "predicate"),
                                     ("args |u", "x", "written")):
            self.assertIn(phrase, self.refusal(self.ed, "a.set", marked, name))

    def test_hover(self):
        self.ed.open("set/parts/stance.inc")
        for marked, phrase in (('"al|ert"', '(define "alert" {if have_enemy {anm %0}})'),
                               ("hol|ding", "holds if any of its values does")):
            self.assertIn(phrase,
                          self.ed.at("hover", "set/parts/stance.inc", marked)["contents"]["value"])

    def test_the_outline_survives_a_missing_or_surplus_brace(self):
        for text in ('{a {anm "x"}}\n{b {anm "y"}}', '{a {anm "x"}\n{b {anm "y"}}',
                     '{a {anm "x"}}}\n{b {anm "y"}}', '{a {anm 1,5}}\n{b {anm "y"}}'):
            self.ed.open("a.set", text.replace("{anm 1,5}", '{anm 1,5} {anm "x"}'))
            outline = self.ed.at("documentSymbol", "a.set", None)
            self.assertEqual([each["name"] for each in outline], ["a", "b"], text)
            self.assertEqual(self.ed.covered("a.set", outline[1]["range"]), '{b {anm "y"}}')
            self.assertLessEqual(len(self.ed.codes("a.set")), 1)

    def test_completion_while_the_text_is_unfinished(self):
        for typed, wanted, unwanted in (
                ("{", {"if", "anm", "random_select"}, "weight"),
                ("{random_select {we", {"weight"}, "if"),
                ('{anm "d', {"aim", "kneel", "doze"}, "d"),
                ("{anm ", {'"aim"'}, "aim"),
                ("{if ha", {"have_enemy", "human_stuff holding", "not"}, "ha"),
                ('{if human_stuff holding "smg" "', {"rifle"}, "road"),
                ('{if terrain_pp "', {"road"}, "rifle"),
                ('{if human_fsm_state "', {"calm"}, "aim"),
                ('{idle {run "', {"stand", "bored"}, "aim"),
                ('("', {"alert"}, "include"),
                ('(include "parts/', {"macros.inc"}, "dog.set"),
                ("{anm ; ", set(), '"aim"')):
            self.ed.open("set/guard.set", GUARD + "{new " + typed)
            offered = self.ed.completions("set/guard.set", "{new " + typed + "|")
            self.assertLessEqual(wanted, offered, typed)
            self.assertNotIn(unwanted, offered, typed)

    @support.needs_corpus
    def test_the_real_human_has_the_warnings_of_check(self):
        source = support.CORPUS / "gem/mow2/properties/animation_selector"
        for path in source.iterdir():
            self.write(f"properties/animation_selector/{path.name}", path.read_bytes())
        editor = self.editor()
        editor.open("properties/animation_selector/human_idle.inc")
        editor.call("$/wait")
        self.assertEqual(
            sorted(each["code"] for problems in editor.problems.values() for each in problems),
            sorted(self.animc("check", "properties/animation_selector/human.set").codes()))


class Scripts(EditorCase):
    def test_diagnostics(self):
        editor = self.editor()
        editor.open("a.hsp", '#include "hgimg3.as"\naddbox b, 2, 2\nregobj o, b\nrepeat 3\n')
        problem = editor.diagnostics("a.hsp")[0]
        self.assertEqual((problem["severity"], problem["range"]["start"]["line"]), (1, 3))
        editor.replace("a.hsp", "repeat 3\n", "")
        self.assertEqual(editor.codes("a.hsp"), [])
