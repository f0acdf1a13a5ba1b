"""An expression once it has been read. The roller and the odds both work from this."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.dice.die import Die

Node: TypeAlias = "int | Stat | Pool | Chain | Negative | Bracket | Tagged"
Step: TypeAlias = "tuple[str, Node]"
Edge: TypeAlias = Literal["", "adv", "dis"]

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_TYPESET = {"-": "−", "*": "×", ">=": "≥", "<=": "≤"}


@dataclass(frozen=True, slots=True)
class Stat:
    name: str


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. With no count, as in `d20`, there is one."""

    count: "Node | None"
    die: Die
    edge: Edge = ""


@dataclass(frozen=True, slots=True)
class Chain:
    """Arithmetic worked from left to right. It is flat, so that a long sum is not a deep tree."""

    first: Node
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Negative:
    inner: Node


@dataclass(frozen=True, slots=True)
class Bracket:
    inner: Node


@dataclass(frozen=True, slots=True)
class Tagged:
    inner: Node
    tag: str


@dataclass(frozen=True, slots=True)
class Roll:
    """One total, perhaps compared with a target, perhaps rolled several times."""

    term: Node
    comparison: "Step | None" = None
    times: int = 1


@dataclass(frozen=True, slots=True)
class Expression:
    rolls: tuple[Roll, ...]
    label: str
    stats: frozenset[str]
    expansions: tuple[tuple[str, str], ...]

    @property
    def macros(self) -> dict[str, str]:
        """The macros that it used, and those that they used."""
        return dict(self.expansions)

    @property
    def single(self) -> bool:
        """Whether it is exactly one plain total."""
        first = self.rolls[0]
        return len(self.rolls) == first.times == 1 and first.comparison is None

    @property
    def notation(self) -> str:
        """How it was read, in plain text, with macros written out and without the label."""
        return "; ".join(
            f"{roll.times}#{Scribe().roll(roll)}" if roll.times > 1 else Scribe().roll(roll)
            for roll in self.rolls
        )


def signed(number: int) -> str:
    return str(number) if number >= 0 else f"−{-number}"


class Scribe:
    """Writes a tree out in reading order. A subclass may say more about dice, stats and tags."""

    def roll(self, roll: Roll) -> str:
        written = self.write(roll.term)
        return written + self.step(*roll.comparison) if roll.comparison else written

    def write(self, node: Node) -> str:
        if isinstance(node, Pool):
            return self.pool(node)
        if isinstance(node, int):
            return signed(node)
        if isinstance(node, Chain):
            return self.write(node.first) + "".join([self.step(*step) for step in node.steps])
        if isinstance(node, Stat):
            return self.stat(node.name)
        if isinstance(node, Negative):
            return f"−{self.write(node.inner)}"
        if isinstance(node, Bracket):
            return f"({self.write(node.inner)})"
        return f"{self.write(node.inner)} {self.tag(node.tag)}"

    def step(self, sign: str, node: Node) -> str:
        return f" {_TYPESET.get(sign, sign)} {self.write(node)}"

    def pool(self, pool: Pool) -> str:
        written = ("" if pool.count is None else self.write(pool.count)) + pool.die.notation
        return f"{written} {pool.edge}" if pool.edge else written

    def stat(self, name: str) -> str:
        return name.upper()

    def tag(self, tag: str) -> str:
        return f"[{tag}]"
