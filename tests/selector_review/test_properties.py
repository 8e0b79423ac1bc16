"""`diff` and the lints against exhaustive simulation, on seeded random selectors."""
import json
import random
import re

import review_model as model
import support


def drift_pair(maker):
    """An edit that changes no result at once, only what it leaves in a counter."""
    maker.themes = ["count", "other"]
    maker.terms = model.THEMES["count"][0] + model.THEMES["other"][0]
    reader = maker.rules()[-2:]
    return [{"a": [("if", maker.condition(), [("leaf", "x")]), ("leaf", "x")], "b": reader}
            for _ in range(2)]


class Properties(support.TestCase):
    def assert_shows(self, name, change):
        traces = [self.animc("run", f"{side}/{name}", input=change["input"]).out.splitlines()
                  for side in ("old", "new")]
        self.assertNotEqual(traces[0][-1], traces[1][-1], (name, change))
        for trace, side in zip(traces, ("was", "now")):
            self.assertIn(trace[-1].split("\t")[1], change[side], (name, change))

    def test_diff_agrees_with_exhaustive_simulation(self):
        alike = {}
        for seed in range(400 * support.SCALE):
            maker = model.Maker(random.Random(seed))
            if seed % 5 == 0:
                old, new = drift_pair(maker)
            else:
                old = maker.selector()
                new = maker.edited(old)
            self.write(f"old/{seed}.set", model.source_of(old))
            self.write(f"new/{seed}.set", model.source_of(new))
            alike[f"{seed}.set"] = model.behave_alike(maker, old, new)
        self.assertTrue(0.25 < sum(alike.values()) / len(alike) < 0.75)

        report = json.loads(self.animc("diff", "old", "new", "--format", "json", status=1).out)
        assets = {asset["name"]: asset for asset in report["assets"]}
        drifts = 0
        for name, same in alike.items():
            asset = assets.get(name, {"verdict": "same", "changes": []})
            self.assertEqual(asset["verdict"], "same" if same else "different", name)
            for change in asset["changes"]:
                drifts += change["subject"].startswith("counter")
                if change["input"] is None:
                    self.assertIn("%", change["was"] + change["now"], (name, change))
                else:
                    self.assert_shows(name, change)
        self.assertGreater(drifts, 10)

    def test_lints_find_exactly_the_dead_rules(self):
        found = 0
        for seed in range(300 * support.SCALE):
            maker = model.Maker(random.Random(seed))
            selector = maker.selector()
            self.write("a.set", model.source_of(selector))
            warnings = self.animc("check", "a.set", "-Wno-mixed-and-or").err
            lines = [int(line) for line in re.findall(r"a.set:(\d+):\d+: warning", warnings)]
            self.assertEqual(sorted(lines), model.dead_lines(maker, selector), seed)
            found += len(lines)
        self.assertGreater(found, 100)
