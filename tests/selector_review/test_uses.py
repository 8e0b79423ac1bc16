"""`explain` from an animation back to its rules, and over an actor's several files."""
import support

BODY = """{guard
  {if linked {anm "sit"}}
  {if have_enemy
    {random_select {weight 3 "aim"}
      {weight 1 "duck"}}}
  {if linked {anm "aim" 2}}}
{rest {anm "aim" -1}}
"""


class Uses(support.TestCase):
    def setUp(self):
        super().setUp()
        self.write("body.set", BODY)
        self.write("pose.set", '{stand {pose {aim "legs" "arms"} {fire "" "duck"}}}')

    def test_each_rule_comes_with_its_place_and_the_calls_that_reach_it(self):
        expected = """3 rules give "aim"

guard, when have_enemy and not linked
  body.set:3  if have_enemy
  body.set:4    random_select
  body.set:4      75%: {anm "aim" 1}

guard, but no call reaches this rule
  body.set:6  if linked
  body.set:6    {anm "aim" 2}

rest, on every call
  body.set:7  {anm "aim" -1}
"""
        self.assertEqual(self.animc("explain", "body.set", "--animation", "aim").out, expected)
        self.assertEqual(self.animc("explain", "body.set", "aim").out, expected)

    def test_several_files_are_one_actor(self):
        files = ["body.set", "pose.set"]
        out = self.animc("explain", *files, "--animation", "duck").out
        self.assertRegex(out, r"(?s)^2 rules.*\nbody/guard, when.*\npose/stand, on every call")
        self.assertIn('result: {pose {aim "legs"', self.animc("explain", *files, "stand").out)
        out = self.animc("explain", *files, "--input", "-", input="rest\nguard: linked\n").out
        self.assertEqual([line for line in out.splitlines() if line.startswith("result")],
                         ['result: {anm "aim" -1}', 'result: {anm "sit" 1}'])

    def test_an_unknown_animation_is_wrong_usage(self):
        outcome = self.animc("explain", "body.set", "--animation", "dukc", status=2)
        self.assertIn("did you mean 'duck'", outcome.err)
        self.animc("explain", "body.set", "--animation", "duck", "guard", status=2)
