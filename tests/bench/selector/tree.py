"""Writes the interpreter's tables from `animc dump --format json`."""
from __future__ import annotations

from typing import Any


class Tree:
    """The rules as written. It takes what human.set uses: no `or`, switch or idle state."""

    def __init__(self, dump: dict[str, Any]) -> None:
        self.ids = {
            kind: {item["name"]: number for number, item in enumerate(dump[kind])}
            for kind in ("facts", "animations", "counters")
        }
        self.nodes: list[list[Any]] = []
        self.tests: list[tuple[str, int, int, int]] = []
        self.arguments: list[int] = []
        self.entries: list[tuple[int, int]] = []
        self.leaves: dict[tuple[float, int], int] = {}
        self.requests = [self.add_rules(request["rules"]) for request in dump["requests"]]

    def add_leaf(self, result: dict[str, Any]) -> int:
        animations = self.ids["animations"]
        animation = animations.get(result.get("animation"), len(animations))
        return self.leaves.setdefault((result.get("speed", 1), animation), len(self.leaves))

    def add_test(self, term: dict[str, Any]) -> None:
        arguments = [self.ids["facts"][fact] for fact in term["facts"]]
        if not arguments:
            arguments = [self.ids["counters"][term["name"]], term["turn"], term["of"]]
        kind = "TEST_" + term["test"].upper()
        self.tests.append((kind, int(term["not"]), len(self.arguments), len(arguments)))
        self.arguments += arguments

    def add_rules(self, rules: list[dict[str, Any]]) -> int:
        start = len(self.nodes)
        for rule in rules:
            if rule["rule"] == "leaf":
                self.nodes.append(["NODE_LEAF", self.add_leaf(rule["result"]), 0, 0])
                return start
            if rule["rule"] == "random_select":
                self.nodes.append(["NODE_RANDOM", len(self.entries), len(rule["options"]), 0])
                bound = 0
                for option in rule["options"]:
                    bound += option["share"]
                    self.entries.append((bound, self.add_leaf(option["result"])))
                return start
            (terms,) = rule["condition"]
            node = ["NODE_IF", len(self.tests), len(terms), 0]
            self.nodes.append(node)
            for term in terms:
                self.add_test(term)
            self.add_rules(rule["rules"])
            node[3] = len(self.nodes)
        self.nodes.append(["NODE_NOTHING", 0, 0, 0])
        return start

    def c_source(self) -> str:
        def table(declaration: str, rows: Any) -> str:
            cells = (str(row) if isinstance(row, int) else "{%s}" % ", ".join(map(str, row))
                     for row in rows)
            return "const %s[] = {%s};\n" % (declaration, ",\n".join(cells))

        return (
            '#include "interpreter.h"\n'
            + table("uint16_t tree_requests", self.requests)
            + table("Node tree_nodes", self.nodes)
            + table("Test tree_tests", self.tests)
            + table("uint16_t tree_arguments", self.arguments)
            + table("Entry tree_entries", self.entries)
            + table("Leaf tree_leaves", self.leaves)
        )
