"""Each limit of scripts, from both sides."""
from hsp_case import HspCase


def chain(count, first, link):
    return first + "".join(link.format(n=n, below=n - 1) for n in range(2, count + 1))


class Limits(HspCase):
    def assert_edge(self, script_of, most, phrase):
        self.on("check", script_of(most), "-Wno-all")
        self.assert_refused(script_of(most + 1), phrase)

    def assert_refused(self, script, phrase):
        outcome = self.on("check", script, "-Wno-all", status=1)
        self.assertEqual(outcome.codes(), ["limit"])
        self.assertIn(phrase, outcome.err)

    def test_nesting(self):
        self.assert_edge(lambda n: "if 1 {\n" * n + "}\n" * n, 256, "256")
        self.assert_refused("x = " + "(1 + " * 100000 + "1" + ")" * 100000, "256")

    def test_macro_depth(self):
        macros = chain(65, "#define m1 y\n", "#define m{n} m{below}\n")
        self.assert_edge(lambda n: f"{macros}x = m{n}", 64, "64 deep")

    def test_include_depth(self):
        self.write("1.hsp", "")
        for n in range(2, 66):
            self.write(f"{n}.hsp", f'#include "{n - 1}.hsp"')
        self.assert_edge(lambda n: f'#include "{n}.hsp"', 64, "64")

    def test_a_macro_that_doubles_itself(self):
        macros = chain(60, "#define m1 y\n", "#define m{n} m{below} + m{below}\n")
        self.assert_edge(lambda n: f"{macros}x = m{n}", 19, "1 million macro expansions")

    def test_an_include_that_fans_out(self):
        self.write("1.hsp", "")
        for n in range(2, 40):
            self.write(f"{n}.hsp", f'#include "{n - 1}.hsp"\n' * 2)
        self.assert_edge(lambda n: f'#include "{n}.hsp"', 16, "100,000 includes")

    def test_tokens(self):
        macro = "#define thousand " + "cls : " * 500 + "\n"
        self.on("check", macro + "thousand\n" * 3900)
        self.assert_refused(macro + "thousand\n" * 4001, "4 million tokens")

    def test_statements(self):
        loop = "newevent e : repeat {}\nif cnt = 0 : event_wait e\nloop"
        self.on("check", loop.format(4_900_000))
        self.assert_refused(loop.format(10_000_001), "10 million statements")

    def test_a_script_that_loops_for_ever(self):
        self.assert_refused("newevent e : repeat : event_wait e : loop", "1 million events")
        for script in ("repeat : loop", "*a\ngoto *a", "while 1 : n++ : wend", "*a\ngosub *a"):
            self.on("check", script, status=None)

    def test_lists_and_models(self):
        self.assert_edge("repeat {} : newevent e : event_wait e : loop".format, 65000, "65,000")
        self.assert_edge("repeat {} : addbox m : loop".format, 65000, "65,000")

    def test_events(self):
        self.assert_edge("newevent e : repeat {} : event_wait e : loop".format, 10**6, "1 million")
