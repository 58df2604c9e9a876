"""Source text as a tree that knows how each of its pieces can be simplified, and the reducer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Union


class Node:
    """A piece of source. The program stays defined if `simplest` stands in its place, or one of its
    parts that has the same `simplest`. It may no longer compile. None means that the piece stays.
    """

    __slots__ = ("parts", "simplest")

    def __init__(self, simplest: str | None, *parts: Text) -> None:
        self.simplest = simplest
        self.parts = parts

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


Text = Union[str, Node]


def joined(*parts: Text) -> Node:
    return Node(None, *parts)


def optional(*parts: Text) -> Node:
    return Node("", *parts)


def listed(items: list[Text]) -> Node:
    return joined(*[part for item in items for part in (", ", item)][1:])


def reduce(node: Node, still_fails: Callable[[], bool]) -> None:
    """One greedy pass, from the end so that uses go before their declarations."""
    parts = node.parts
    if node.simplest is not None and str(node) != node.simplest:
        alike = [p for p in parts if isinstance(p, Node) and p.simplest == node.simplest]
        replacements: list[Text] = [node.simplest, *(alike if len(alike) < len(parts) else [])]
        for replacement in replacements:
            node.parts = (replacement,)
            if still_fails():
                break
            node.parts = parts
    for part in reversed(node.parts):
        if isinstance(part, Node):
            reduce(part, still_fails)


def indented(source: str) -> str:
    lines = []
    depth = 0
    for line in source.splitlines():
        lines.append("    " * (depth - line.startswith("}")) + line + "\n")
        depth += line.count("{") - line.count("}")
    return "".join(lines)
