"""`diff`, `graph` and `report` for scripts."""
import html
import json
import re

import support
from hsp_case import SCENE, HspCase

SCRIPT = """addbox m : addspr dot
setborder 100, 100, 100
newevent shot
event_setdir shot, 0, 1 : event_prmon shot, PRMSET_MODE, OBJ_MOVE | OBJ_BORDER
event_wait shot, 20
event_delobj shot
newevent path
event_pos path, 10, 5, 0, 0 : event_wait path, 10
event_regobj path, dot, shot
event_pos path, 10, 0, 0, 9 : event_wait path, 10
event_jump path, 0, 75
regobj ship, m, 0, path
"""


class Diff(HspCase):
    def diff(self, new, *options, status=1):
        self.write("old.hsp", SCRIPT)
        self.write("new.hsp", new)
        return self.animc("diff", "old.hsp", "new.hsp", *options, status=status).out

    def test_another_spelling_is_the_same(self):
        for old, new in (
            ("event_wait shot, 20", "#define rest(%1) EVENT_WAIT shot, %1 * 2\nrest 10 ; ticks"),
            ("event_delobj shot", "repeat 1 : event_prmset shot, PRMSET_FLAG : loop"),
            ("10, 5, 0, 0", ", 5, , , MOVEMODE_SPLINE"),
        ):
            self.assertIn(old, SCRIPT)
            self.diff(SCRIPT.replace(old, new), status=0)

    def test_each_change_is_named_and_its_options_show_it(self):
        for old, new, line in (
            ("shot, 20", "shot, 30", "list shot, event 2: was wait 20 (21 frames), now wait 30"),
            ("event_wait shot", "event_addang shot, 1 : event_wait shot", "add (1, 0, 0) to ang"),
            ("event_delobj shot", "", "list shot, event 3"),
            ("0, 75", "0, 5", "was jump to 0 at 75%, now jump to 0 at 5%"),
            ("path, dot", "path, m", "was spawn dot running shot, now spawn m running shot"),
            ("0, path\n", "0, path : setscale ship, 2, 2, 2", "object ship, scale: was (1, 1, 1)"),
            ("100, 100, 100", "100, 10, 100", "world, border"),
        ):
            with self.subTest(line):
                text = self.diff(SCRIPT.replace(old, new))
                self.assertIn(line, text)
                found = json.loads(self.diff(SCRIPT.replace(old, new), "--format", "json"))
                options = found["assets"][0]["changes"][0]["options"].split()
                self.assertIn(" ".join(options), text)
                traces = [self.animc("run", f"{side}.hsp", *options).out for side in ("old", "new")]
                self.assertNotEqual(*traces)

    def test_lists_objects_and_models_that_come_and_go(self):
        new = SCRIPT.replace("ship", "boat") + "newevent more : event_wait more : modelcols m, 2"
        text = self.diff(new + "\naddplate sign")
        for subject in ("list more", "object boat", "object ship", "model sign", "model m, coll"):
            self.assertIn(subject, text)
        self.assertIn("list more", self.animc("diff", "new.hsp", "old.hsp", status=1).out)


@support.needs("dot")
class Pictures(HspCase):
    def arrows(self, *options):
        source = self.on("graph", SCRIPT, *options).out
        drawing = json.loads(self.command("dot", "-Tjson", input=source).out, strict=False)
        names = [node["label"].split(":")[0] for node in drawing["objects"]]
        return {(names[e["tail"]], names[e["head"]], e["label"]) for e in drawing["edges"]}

    def test_the_graph_has_jumps_spawns_and_opening_objects(self):
        arrows = self.arrows()
        self.assertLessEqual({("5", "0", "75%"), ("2", "shot", "spawns")}, arrows)
        self.assertIn(("ship", "path"), {arrow[:2] for arrow in arrows})
        self.assertNotIn(("5", "0", "75%"), self.arrows("--focus", "shot"))
        self.assertIn("flowchart", self.on("graph", SCRIPT, "--format", "mermaid").out)

    def test_the_report_plots_the_paths(self):
        page = self.animc("report", SCENE, "--frames", 100).out
        for text in ("The first 100 frames", "scene, from above (x, z)", "patrol, from the front"):
            self.assertIn(text, html.unescape(page))
        self.assertIn("<svg", page)
        self.assertNotRegex(page, r"<script|(?:src|href)=\"http")

    def test_the_report_marks_what_changed(self):
        self.write("old.hsp", SCRIPT)
        new = SCRIPT.replace("shot, 20", "shot, 30").replace("event_delobj shot", "")
        page = self.on("report", new, "--old", "old.hsp").out
        marked = re.findall(r'class="row (changed|removed)".*?>(\d: \w+)', page)
        self.assertEqual(marked, [("changed", "2: wait"), ("removed", "3: delete")])
