"""What the manual points to exists, and the man page keeps up with the program."""
import re

import support

PAGES = [support.ROOT / "README.md", *support.ROOT.glob("docs/*.md"),
         *support.ROOT.glob("examples/*/README.md")]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class References(support.TestCase):
    def test_links_lead_somewhere(self):
        broken = []
        for page in PAGES:
            text = re.sub(r"`[^`\n]*`", "", prose(page))
            for link, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
                target = page.parent / link if link else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}#{anchor}")
        self.assertEqual(broken, [])

    def test_each_dev_command_exists(self):
        offered = set(re.findall(r"(?m)^  (\w+)", self.command(support.ROOT / "dev", "help").out))
        named = {name for page in PAGES for name in re.findall(r"\./dev (\w+)", page.read_text())}
        self.assertIn("demo", named)
        self.assertLessEqual(named, offered | {"help"})

    def test_the_man_page_has_each_command_and_option(self):
        manual = (support.ROOT / "docs/animc.1").read_text()
        listing = self.animc("--help").out.split("Commands:\n")[1].split("\n\n")[0]
        commands = re.findall(r"(?m)^  (\w+)", listing)
        self.assertEqual(re.findall(r"(?m)^\.It Cm (\w+)", manual), commands)
        options = {option for command in commands
                   for option in re.findall(r"(?m)^  -(\S+)", self.animc(command, "--help").out)}
        self.assertEqual(set(re.findall(r"(?m)^\.It Fl (\S+)", manual)), options)
