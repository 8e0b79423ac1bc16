"""Each slip gets one message, with its place and its real cause."""
import random
import re

import support
from gem_case import GemCase

# The text, where the error is, its code, and what the message must say.
SLIPS = [
    ('{a {anm "x" 1,5}}', "1:13", "decimal-comma", "decimal comma"),
    ('{a {anm "x" .5}}', "1:13", "bad-number", "before the point"),
    ('{a {anm "x" -.5}}', "1:13", "bad-number", "before the point"),
    ('{a {anm "x" 1.5f}}', "1:13", "bad-number", "suffix"),
    ('{a {anm "x" 1e999}}', "1:13", "bad-number", "too large"),
    ('{a {anm "x", 2}}', "1:12", "stray-character", "spaces alone"),
    ('{a {anm "x" \u22121}}', "1:13", "stray-character", "minus"),
    ('{a {anm "x" [}}', "1:13", "stray-character", "'['"),
    ('{a {anm "x" \u200b}}', "1:13", "stray-character", "U+200B"),
    ('{a {anm \u201cx\u201d}}', "1:9", "wrong-quotes", "typographic"),
    ('{a {anm \xabx y z\xbb}}', "1:9", "wrong-quotes", "typographic"),
    ("{a {anm 'x'}}", "1:9", "wrong-quotes", "single"),
    ('{a {anm "x\u201d}}', "1:9", "unterminated-string", "typographic"),
    ('{a\n{anm "x}\n}\n{b {anm "y"}}', "2:6", "unterminated-string", "end of its line"),
    ('{a {anm "x\\"}}', "1:9", "unterminated-string", "backslash"),
    ('(define "m" {anm "x})\n{a ("m")}', "1:18", "unterminated-string", "unterminated"),
    (b'\xef\xbb\xbf{a {anm "\xff"}}', "1:9", "bad-encoding", "--encoding"),
    ('// old {\n{a {anm "x"}}', "1:1", "foreign-comment", "';'"),
    ('{half-mast {anm "x"}}', "1:2", "bad-word", "quotes"),
    ('{a {if h\u0430ve_enemy {anm "x"}}}', "1:8", "bad-word", "ASCII"),
    ('(define "legs") {a ("lgs")}', "1:21", "unknown-macro", "did you mean"),
    ('{a ("m")} (define "m")', "1:5", "unknown-macro", "no define comes before"),
    ('(inclde "x")', "1:2", "unknown-form", "did you mean"),
    ('(define "m") (m)', "1:15", "unknown-form", "in quotes"),
    ('{a {if (have_enemy or linked) {anm "x"}}}', "1:9", "unknown-form", "never group"),
    ("(include x)", "1:10", "bad-form", "in quotes"),
    ("(define m 1)", "1:9", "bad-form", "in quotes"),
    ("(mod)", "1:5", "bad-form", "game mode"),
    ('{a {anm "x" (-5 3)}}', "1:14", "bad-form", "a space"),
    ('(define "m") ("m" 3)', "1:19", "bad-form", "'args'"),
    ('(define "m") ("m" ARGS 3)', "1:19", "bad-form", "lower case"),
    ('(define "m") ("m" args 3 n(1))', "1:26", "bad-form", "before 'args'"),
    ('(define "m") ("m" args *)', "1:24", "bad-form", "name(value)"),
    ('(define "m") ("m" args {b {c})', "1:24", "unbalanced-brace", "before its call ends"),
    ('(define "m") ("m" args 1,5)', "1:24", "decimal-comma", "1,5"),
    ('(define "m") ("m" n((* 2 3)))', "1:19", "nested-argument", "first ')'"),
    ('(define "m" {anm "x" %n}) {a ("m" n (2))}', "1:35", "space-before-parenthesis", "space"),
    ('(define "i" {anm "x" %n}) (define "o" ("i")) {a ("o" n(2))}', "1:22", "unfilled-parameter",
     "inherit no arguments; forward it in the call of \"i\" with n(%n)"),
    ('(define "m" {anm "x" %1}) {a ("m" args 2)}', "1:22", "unfilled-parameter", "no argument 1"),
    ('(define "m" {anm "x"}\n{a ("m")}', "1:1", "unclosed-parenthesis", "never closed"),
    ('(define "m") {a ("m"}', "1:17", "unclosed-parenthesis", "never closed"),
    ('(define "m") {a ("m" n(2}', "1:23", "unclosed-parenthesis", "never closed"),
    ('{a {anm "x" (* 2 3}}', "1:13", "unclosed-parenthesis", "never closed"),
    ("(mod mp {a}", "1:1", "unclosed-parenthesis", "never closed"),
    ("(mod not mp {a}", "1:1", "unclosed-parenthesis", "never closed"),
    ("(mod mp (mod sp))", "1:10", "nested-mod", "inside another"),
    ("(mod not mp (mod sp))", "1:14", "nested-mod", "inside another"),
    ('{a {anm "x" (/ 1 0)}}', "1:18", "bad-arithmetic", "zero"),
    ('{a {anm "x" (+ 1 "2")}}', "1:18", "bad-arithmetic", "takes numbers"),
    ('{a {anm "x" (+)}}', "1:13", "bad-arithmetic", "no operands"),
    ('{a {anm "x" (* 1e300 1e300)}}', "1:13", "bad-arithmetic", "too large"),
    ('(define "a" ("b")) (define "b" ("a")) {r ("a")}', "1:33", "macro-cycle", '"a" -> "b" -> "a"'),
    ('(define "a" ("a" args %0)) {r ("a" args 1)}', "1:14", "macro-cycle", '"a" -> "a"'),
    ("{## a {b}", "1:1", "unbalanced-brace", "never closed"),
    ('(define "in" {) (define "out" }) ("out")', "1:31", "unbalanced-brace", "no '{'"),
    ('(define "in" {a) ("in") ("in") }', "1:14", "unbalanced-brace", "never closed"),
    ('{a {random_select {weight 0,5 "x"}}}', "1:27", "decimal-comma", "0,5"),
]


class Slips(GemCase):
    def test_each_slip(self):
        for text, place, code, phrase in SLIPS:
            with self.subTest(text):
                self.refuse(text, place, code, phrase)

    def test_a_token_is_quoted_up_to_60_characters(self):
        for word in ("half-mast", "a-" + "b" * 99):
            self.write("a.set", '{%s {anm "x"}}' % word)
            message = self.animc("check", "a.set", status=1).err.splitlines()[0]
            self.assertIn(f"'{word[:60]}'", message)

    def test_independent_errors_come_together(self):
        self.write("a.set",
                   '{a {anm "x" 1,5}}\n{b ("m")}\n{c {anm "y}}\n(include "no")\n{d {anim}}')
        self.assertEqual(self.animc("check", "a.set", status=1).codes()[:4],
                         ["decimal-comma", "unknown-macro", "unterminated-string",
                          "missing-include"])
        self.assertIn("a.set:5:", self.animc("check", "a.set", status=1).err)

    def test_a_caret_follows_substituted_text(self):
        macros = '(define "i" {anm "%0%0" %n ?})\n(define "o" ("i" n(%m) args long_name))\n'
        self.refuse(macros + '{a ("o" m(1))}', "1:28", "stray-character")
        self.refuse(macros.replace("?", "") + '{a ("o" m(  1,5))}', "3:13", "decimal-comma")
        self.refuse('(define "d" (define "e" {anm %0 1,5}))\n("d" args "abc") {a ("e")}',
                    "1:33", "decimal-comma")

    def test_an_unfilled_parameter_in_a_string_is_a_warning(self):
        self.write("a.set", '(define "m" {anm "run_%0 20%"}) {a ("m")} {b {anm "%s"}}')
        self.assertEqual(self.animc("check", "a.set").codes(), ["unfilled-in-string"])


def random_lines(rng, depth=0):
    """Well indented blocks, as a list of lines."""
    lines = []
    for _ in range(rng.randint(2, 4)):
        if depth < 3 and (depth == 0 or rng.random() < 0.5):
            inside = ["\t" + line for line in random_lines(rng, depth + 1)]
            lines += ["{if x", *inside, "}"]
        else:
            lines.append('{anm "x"}')
    return lines


class Braces(GemCase):
    def blamed_lines(self, lines):
        outcome = self.expand("\n".join(lines), status=1)
        self.assertEqual(set(outcome.codes()), {"unbalanced-brace"})
        return [int(line) for line in re.findall(r"a.set:(\d+):\d+: error", outcome.err)]

    def test_a_missing_brace_is_blamed_on_its_own_block(self):
        for seed in range(60 * support.SCALE):
            rng = random.Random(seed)
            lines = random_lines(rng)
            at = rng.choice([i for i, line in enumerate(lines) if line.endswith("}")])
            indent = lines[at].count("\t")
            opener = max(i for i in range(at + 1) if lines[i].startswith("\t" * indent + "{"))
            lines[at] = lines[at][:-1]
            self.assertEqual(self.blamed_lines(lines), [opener + 1], seed)

    def test_an_extra_brace_is_blamed_on_its_own_line(self):
        for seed in range(60 * support.SCALE):
            rng = random.Random(seed)
            lines = random_lines(rng)
            at = rng.choice([i for i, line in enumerate(lines) if line.endswith("}")])
            lines[at] += "}"
            self.assertEqual(self.blamed_lines(lines), [at + 1], seed)

    def test_careless_indentation_elsewhere_does_not_mislead(self):
        lines = ["{a", "\t{if x", '\t{anm "flat"}', "\t}", "\t{if y", '\t\t{anm "y"}',
                 "\t{if z", '\t\t{anm "z"}', "\t}", "}", "{b}"]
        self.assertEqual(self.blamed_lines(lines), [5])

    def test_two_missing_braces_are_both_found(self):
        self.assertEqual(self.blamed_lines(["{a", "  {b", "}", "{c}", "{d", "  {e}", "{f}"]),
                         [2, 5])

    def test_the_fault_is_found_in_an_include(self):
        self.write("b.inc", '{b\n\t{anm "x"\n}\n')
        self.refuse('(include "b.inc")\n{a {anm "y"}}', "b.inc:2:2", "unbalanced-brace",
                    "a.set:1:10")
