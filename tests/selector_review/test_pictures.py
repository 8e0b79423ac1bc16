"""`explain`, `graph` and `report` on selectors."""
import html
import re

import support

GUARD = """\
(define "rest" {anm "doze"})
{guard
  {if have_enemy and not linked
    {if human_stuff holding "smg" {anm "fire"}}
  }
  {if place_mask "seat*" or throwing_range 1 2
    {switch_by_counter "c" {pick 2 single "sit"} {pick 1 single "lean"}}
  }
  {if able "whistle"
    {random_select {weight 3 "hum"} {weight 1 "sing"}}
  }
  ("rest")
}
{"odd one" {anm "x"} {anm "never"}}
"""


class Explain(support.TestCase):
    def explain(self, *words, status=0):
        self.write("a.set", GUARD)
        outcome = self.animc("explain", "a.set", *words, status=status)
        return [" ".join(line.split()) for line in (outcome.out or outcome.err).splitlines()]

    def test_rules_in_priority_order(self):
        self.assertEqual(self.explain("@counter c 2", 'guard: place_mask "seat1"'), [
            'guard: place_mask "seat1"',
            "a.set:3 no if have_enemy and not linked (false: have_enemy)",
            'a.set:6 yes if place_mask "seat*" or throwing_range 1 2 (true: place_mask "seat*")',
            'a.set:7 wins switch_by_counter "c"',
            'a.set:7 counter 0-1: {walk single "sit"}',
            'a.set:7 picked counter 2: {walk single "lean"}',
            'a.set:9 not tried if able "whistle"',
            'a.set:1 not tried {anm "doze" 1} [from ("rest") at a.set:12]',
            'result: {walk single "lean"}',
        ])

    def test_a_dead_end_is_named(self):
        self.assertRegex(self.explain("guard", "have_enemy")[-1],
                         r"^result: none .*a.set:3 matched")

    def test_a_random_choice_is_that_of_run(self):
        for seed in range(6):
            lines = self.explain("guard", "able", "whistle", "--seed", seed)
            trace = self.animc("run", "a.set", "--seed", seed, input='guard: able "whistle"').out
            self.assertEqual(lines[-1], "result: " + trace.split("\t")[1].strip())
            self.assertIn('75%: {anm "hum" 1}', " ".join(lines))

    def test_words_as_a_shell_leaves_them(self):
        line = 'guard: have_enemy, human_stuff holding "smg", linked, throwing_range 1.5'
        for words in (
            [line],
            line.replace('"', "").split(),
            line.replace('"', "").replace(",", "").replace(":", "").split(),
            ["guard", "have_enemy", 'human_stuff holding "smg"', "linked", "throwing_range 1.5"],
        ):
            self.assertEqual(self.explain(*words)[0], line)
        self.assertEqual(self.explain("odd one")[-1], 'result: {anm "x" 1}')

    def test_wrong_usage(self):
        self.assertRegex(" ".join(self.explain("gaurd", status=2)), "did you mean .guard")
        self.explain(status=2)


class Pictures(support.TestCase):
    def test_graph(self):
        self.write("a.set", GUARD)
        whole = self.animc("graph", "a.set").out
        self.assertIn("odd one", whole)
        self.assertEqual(whole.count("->"), 10)
        focused = self.animc("graph", "a.set", "--focus", "guard").out
        self.assertEqual(focused.count("->"), 8)
        self.assertRegex(focused, r"random_select.*75%.*hum.*25%.*sing")
        self.assertEqual(re.findall(r'->.*label="(\w+)"', focused), ["1", "1", "2", "3", "else"])
        self.assertIn("guard", self.animc("graph", "a.set", "--focus", "gard", status=2).err)

    @support.needs("dot")
    def test_graphviz_accepts_hostile_names(self):
        name = r'"<b>\"\\N{|}\n*/ &amp; ' + '\u6b69\\\\"'
        self.write("a.set", f"{{{name} {{if able {name} {{anm {name}}}}} {{if linked}}}}")
        drawn = self.command("dot", "-Tsvg", input=self.animc("graph", "a.set").out)
        self.assertEqual(drawn.err, "")
        self.assertNotIn("<b>", drawn.out)

    def tree_rows(self, page):
        """The text of each marked row of the decision trees, by its mark."""
        trees = page[page.rindex("Decision trees"):]
        rows = {}
        for mark, row in re.findall(r'class="[^"]*\b(added|removed|changed|dead)\b[^>]*>(.*)',
                                    trees):
            rows.setdefault(mark,
                            []).append(" ".join(html.unescape(re.sub("<.*?>", " ", row)).split()))
        return rows

    def test_report_marks_a_rule_that_moved(self):
        first, second = '{if linked {anm "x"}}', '{if have_enemy {anm "y"}}'
        self.write("old.set", f"{{a {first} {second}}} {{b}}")
        self.write("a.set", f"{{b}} {{a {second} {first}}}")
        self.animc("report", "a.set", "--old", "old.set", "-o", "page.html")
        changed = self.tree_rows(self.read("page.html"))["changed"]
        self.assertEqual(len(changed), 2)
        self.assertRegex(changed[1], "if linked.*order")

    def test_report_marks_what_changed(self):
        self.write("old.set", GUARD)
        self.write("a.set", GUARD.replace('"fire"', '"shoot"').replace("weight 3", "weight 4")
                   .replace('{pick 1 single "lean"}', "").replace('("rest")',
                                                                  '{if linked} ("rest")'))
        self.write("calls.txt", "guard\nguard\nguard: have_enemy\n")
        self.animc("report", "a.set", "--old", "old.set", "--input", "calls.txt", "-o", "page.html")
        page = self.read("page.html")
        rows = self.tree_rows(page)
        self.assertRegex("\n".join(rows["changed"]),
                         r'(?s)guard.*shoot.*was \{anm "fire".*hum.*was 75%')
        self.assertIn("80", "".join(rows["changed"]))
        self.assertRegex(rows["removed"][0], "lean")
        self.assertRegex(rows["added"][0], "if linked.*chooses nothing")
        self.assertRegex(rows["dead"][0], "never.*after a default")
        self.assertRegex(page, r"(?s)Timeline.*guard: have_enemy")


class Places(support.TestCase):
    def test_the_report_names_no_folder(self):
        path = self.write("somewhere/a.set", '{r {anm "a"}}\n{r {anm "b"}}')
        page = self.animc("report", path).out
        self.assertIn("wins over that at a.set:1", page)
        self.assertNotIn("somewhere", page)
