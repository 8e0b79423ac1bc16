"""Tokens, macros, modes and arithmetic, seen through `dump --expand`."""
import support
from gem_case import GemCase

FIXTURES = support.ROOT / "tests" / "gem" / "fixtures"


class Tokens(GemCase):
    def test_tokens_need_no_space(self):
        self.assert_expands('{a{b 1}}{c"x"0.1"y""z"}{ d=2;no\n3}',
                            '{a {b 1}} {c "x" 0.1 "y" "z"} {d 2 3}')

    def test_numbers_keep_their_spelling(self):
        text = "{n 5 5. -1 +1 8.6e-05 0xff2d2d37}"
        self.assert_expands(text, text)

    def test_strings_hide_comments_and_parentheses(self):
        text = r'{s ";)" "(" "20%" "" "\set\small" "a\"b\\" "\t\n\r" "\\n"}'
        self.assert_expands(text, text)

    def test_escapes_are_decoded(self):
        self.write("a.set", r'{a {anm "q\"\\\x\t"}}')
        self.assertIn(r'"q\"\\\\x\t"', self.animc("dump", "a.set", "--format", "json").out)

    def test_disabled_blocks_are_skipped_whole(self):
        self.assert_expands('{## a {b ("unknown") 1,5 "}"}} {c {##d} { ## e} f}', "{c f}")

    def test_any_extension(self):
        self.assert_expands("actor {a}", "actor {a}", name=".presets")

    def test_layout(self):
        self.assertEqual(self.expand('{a 1 {b {c}} 2 3}').out,
                         "{a 1\n\t{b\n\t\t{c}\n\t}\n\t2 3\n}\n")

    def test_files_as_people_save_them(self):
        text = '; \u0448\u0430\u0433\n{a\n\t{anm "\u0431\u0435\u0433"}\n}\n'
        expected = '{a {anm "\u0431\u0435\u0433"}}'
        for saved in (
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text.replace("\n", "\r").encode("cp1251") + b"\x1a",
            text.encode("utf-16"),
            text.replace(" ", "\u3000").replace("\t", "\xa0").encode(),
            b"; \x98\xff\n" + text.encode(),
        ):
            with self.subTest(saved):
                self.assert_expands(saved, expected)

    def test_stray_parenthesis_is_a_warning(self):
        outcome = self.expand("{a ) b}")
        self.assertEqual((outcome.out, outcome.codes()), ("{a b}\n", ["stray-parenthesis"]))


class Macros(GemCase):
    def test_positional_values(self):
        self.assert_expands('(define "m" {%0 %1 %2 %3}) ("m" args w 3 "x y" (+ 1 2))',
                            '{w 3 "x y" 3.0}')

    def test_named_values_are_raw_text(self):
        self.assert_expands('(define "m" {a %e %many %block}) ("m" e() many(1 "2") block({b {c}}))',
                            '{a 1 "2" {b {c}}}')
        self.assert_expands('(define "m" "%n") ("m" n(a(b;c))', '"a(b;c"')

    def test_substitution_comes_before_lexing(self):
        self.assert_expands('(define "m" peep_%0_in "x%0y" 1%1) ("m" args a 5)',
                            'peep_a_in "xay" 15')

    def test_longest_supplied_name_wins(self):
        self.assert_expands('(define "m" "%tag_open %c1 %c2 %c") ("m" c1(B) tag(t) c(A))',
                            '"t_open B A2 A"')
        self.assert_expands('(define "m" "fire_%02") ("m" args x)', '"fire_x2"')
        values = " ".join(f"v{i}" for i in range(21))
        self.assert_expands(f'(define "m" %10 %1 %20 %21) ("m" args {values})', "v10 v1 v20 v21")

    def test_values_are_not_substituted_again(self):
        self.assert_expands('(define "m" "%a") ("m" a(%b) b(x))', '"%b"')

    def test_unfilled_parameters_may_be_forwarded(self):
        self.write("a.set", '(define "i" {anm "x"}) (define "o" ("i" n(%n) args %0)) {a ("o")}')
        self.assertEqual(self.animc("check", "a.set").err, "")
        self.assert_expands('(define "m" {a %n x_%n}) ("m")', "{a %n x_%n}")

    def test_names_are_looked_up_late(self):
        self.assert_expands('(define "o" ("i")) {x (define "i" 1)} ("o") (define "i" 2) ("o")',
                            "{x} 1 2")

    def test_redefinition_is_silent_unless_asked(self):
        self.write("a.set", '(define "m" {anm "a"}) (define "m" {anm "b"}) {r ("m")}')
        self.assertEqual(self.animc("run", "a.set", input="r"), (0, 'r\t{anm "b" 1}\n', ""))
        outcome = self.animc("check", "a.set", "-Wredefined-macro")
        self.assertEqual(outcome.codes(), ["redefined-macro"])

    def test_a_macro_may_define_macros(self):
        self.assert_expands('(define "d" (define "%0" {%1 %n})) ("d" args p 1) ("d" args q 2)'
                            '("p" n(x)) ("q" n(y))', "{1 x} {2 y}")

    def test_a_macro_may_be_its_own_argument(self):
        self.assert_expands('(define "twice" (* 2 %0)) ("twice" args ("twice" args 3))', "12.0")

    def test_one_macro_may_close_the_block_of_another(self):
        self.assert_expands('(define "in" {a) (define "out" }) ("in") 1 ("out")', "{a 1}")

    def test_the_first_of_repeated_arguments_counts(self):
        outcome = self.expand('(define "m" %n) ("m" n(1) n(2))')
        self.assertEqual((outcome.out, outcome.codes()), ("1\n", ["repeated-argument"]))

    def test_keywords_fold_case_but_names_do_not(self):
        self.assert_expands('(DEFINE "m" %N %n) (Define "M" 2) ("m" n(1)) ("M")', "%N 1 2")


class OtherForms(GemCase):
    def test_modes(self):
        text = '(mod mp a) (mod "mp" b) (mod not_mp c) (mod not "mp" d (define "x" 1))'
        self.assert_expands(text, "a b", "--mode", "mp")
        self.assert_expands(text, "c d", "--mode", "sp")
        self.assert_expands(text + '("x")', "c d 1")
        self.assertEqual(self.expand(text + '("x")', "--mode", "mp", status=1).codes(),
                         ["unknown-macro"])

    def test_arithmetic_folds_from_the_left(self):
        self.assert_expands("(- 10 3 2) (/ 60 4 2) (* 0.5 (+ 1 5)) (+ 0x1f -0xA) (- 5) (* 0.8 3)",
                            "5.0 7.5 3.0 21.0 5.0 2.4")

    def test_arithmetic_never_gives_an_integer(self):
        self.write("a.set", '{a {switch_by_counter "c" {pick (+ 1 1) "x" "y"}}}')
        self.assertIn("2.0", self.animc("check", "a.set", status=1).err)

    def test_the_fixture_and_its_expansion_run_alike(self):
        fixture = FIXTURES / "set" / "macros.set"
        self.write("flat.set", self.animc("dump", "--expand", fixture).out)
        calls = 'guard\nguard: have_enemy\nguard: human_stuff holding "smg"\nmarch\ncreep\n'
        for path in (fixture, "flat.set"):
            trace = self.animc("run", path, input=calls).out
            self.assertEqual([line.split("\t")[1] for line in trace.splitlines()], [
                '{anm "doze" 1}', '{anm "look_left" 2}', '{anm "shoulder" -1}',
                '{anm "march_loop" 1.5}', '{anm "creep_loop" 0.5}'])
