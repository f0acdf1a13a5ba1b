"""Markdown tables."""

from collections.abc import Sequence

HEADS = "What", "Ours", "Baseline", "Ratio", "Target", "Result"
NONE = "–"


def table(title: str, rows: Sequence[Sequence[str]], note: str, heads: Sequence[str] = HEADS):
    print(f"\n### {title}\n\n{note}\n")
    for row in heads, ["---"] * len(heads), *rows:
        print("|", " | ".join([*row, *[NONE] * (len(heads) - len(row))]), "|", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1}f} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 10 else 1}f}×"


def beside(ours: float, theirs: float) -> list[str]:
    """Two durations and their ratio."""
    return [ms(ours), ms(theirs), times(ours / theirs)]


def at_least(ratio: float, target: float) -> list[str]:
    return [times(ratio), f"≥ {target:g}×", _verdict(ratio >= target)]


def at_most(ratio: float, target: float) -> list[str]:
    return [times(ratio), f"≤ {round(target, 1):g}×", _verdict(ratio <= target)]


def within(seconds: float, target: float) -> list[str]:
    return [f"≤ {target * 1000:,.0f} ms", _verdict(seconds <= target)]


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"
