"""Each limit of the preprocessor, from both sides."""
from gem_case import GemCase


def powers_of_ten(body, count):
    """Macro "N" gives `body` 10^N times."""
    return f'(define "0" {body})' + "".join(
        f'(define "{n}" ' + f'("{n - 1}")' * 10 + ")" for n in range(1, count + 1))


class Limits(GemCase):
    def assert_refused(self, text, phrase):
        outcome = self.expand(text, status=1)
        self.assertEqual(outcome.codes(), ["limit"])
        self.assertIn(phrase, outcome.err)

    def test_nesting(self):
        self.expand("{" * 256 + "}" * 256)
        self.assert_refused("{" * 257 + "}" * 257, "256")
        self.assert_expands("(+ " * 256 + "1" + ")" * 256, "1.0")
        self.assert_refused("(+ " * 100000, "256")

    def test_macro_and_include_depth(self):
        macros = '(define "1" x)' + "".join(f'(define "{n}" ("{n - 1}"))' for n in range(2, 66))
        self.write("1.inc", '("64")')
        for n in range(2, 66):
            self.write(f"{n}.inc", f'(include "{n - 1}.inc")')
        self.assert_expands(macros + '(include "64.inc")', "x")
        self.assert_refused(macros + '("65")', "macro calls nest past the limit of 64")
        self.assert_refused(macros + '(include "65.inc")', "includes nest past the limit of 64")

    def test_expansions(self):
        million = powers_of_ten("", 5) + '("5")' * 9 + '("0")'
        self.assert_expands(million, "")
        self.assert_refused(million + '("0")', "1000000 expansions")

    def test_tokens(self):
        full = powers_of_ten("{} " * 2000, 3) + '("3")'
        self.assertEqual(len(self.expand(full).out), 6_000_000)
        self.assert_refused(full + "x", "4000000 tokens")

    def test_text(self):
        megabyte = '(define "m" ;' + "x" * (2**20 - 3) + "\n)"
        self.assert_expands(megabyte + '("m")' * 254, "")
        self.assert_refused(megabyte + '("m")' * 255, "256 MiB")

    def test_arguments(self):
        self.assert_expands('(define "m" %64999) ("m" args' + " a" * 64999 + " z)", "z")
        self.assert_refused('(define "m") ("m" args' + " a" * 65001 + ")", "65000 arguments")

    def test_work_that_leaves_no_token(self):
        skipped = powers_of_ten("{## " + "{}" * 15000 + "}", 3)
        self.assert_expands(skipped + '("3")', "")
        self.assert_refused(skipped + '("3")' + '("2")', "32000000 tokens")
        signs = '(define "m" ;' + "%" * 11999 + "\n)" + powers_of_ten('("m" args a)', 3) + '("3")'
        self.assert_expands(signs, "")
        self.assert_refused(signs + '("m" args a)', "12000000 arguments")
        defines = powers_of_ten('(define "m")' * 999, 3) + '("3")' + '(define "m")' * 996
        self.assert_expands(defines, "")
        self.assert_refused(defines + '(define "m")', "1000000 defines")

    def test_a_macro_that_doubles_its_argument(self):
        text = '(define "0" "%n")' + "".join(
            f'(define "{n}" ("{n - 1}" n(%n%n)))' for n in range(1, 60))
        self.assert_expands(text + '("20" n(x))', '"' + "x" * 2**20 + '"')
        self.assert_refused(text + '("59" n(x))', "256 MiB")

    def test_includes_that_fan_out(self):
        self.write("0.inc", "")
        for n in range(1, 40):
            self.write(f"{n}.inc", f'(include "{n - 1}.inc")' * 2)
        self.assert_refused('(include "39.inc")', "expansions")

    def test_a_file_of_something_else(self):
        outcome = self.expand("? " * 1_000_000, status=1)
        self.assertLess(len(outcome.codes()), 102)
