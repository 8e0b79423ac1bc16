"""What the tests of GEM files share."""
import re

import support


class GemCase(support.TestCase):
    def expand(self, text, *options, name="a.set", status=0):
        self.write(name, text)
        return self.animc("dump", "--expand", name, *options, status=status)

    def assert_expands(self, text, expected, *options, name="a.set"):
        """The file expands quietly to `expected`, white space aside."""
        outcome = self.expand(text, *options, name=name)
        self.assertEqual(outcome.err, "")
        self.assertEqual(re.sub(r"\s+}", "}", " ".join(outcome.out.split())), expected)

    def refuse(self, text, place, code, *phrases):
        """Checking gives one error, at `place` (line:column), and says each phrase."""
        self.write("a.set", text)
        outcome = self.animc("check", "a.set", status=1)
        self.assertEqual(outcome.codes(), [code], outcome.err)
        self.assertRegex(outcome.err, rf"^(a\.set:)?{re.escape(place)}: error: ")
        for phrase in phrases:
            self.assertIn(phrase, outcome.err)
        return outcome
