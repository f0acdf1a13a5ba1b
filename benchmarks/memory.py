"""Resident memory, once start-up is over and before any command."""

from pathlib import Path
from statistics import median

from benchmarks.report import at_most, table
from benchmarks.rig import baseline, linkboy

ROUNDS = 3
TARGET = 1.4


async def run(folder: Path) -> None:
    laps = []
    for _ in range(ROUNDS):
        async with baseline(folder) as theirs, linkboy(folder) as ours:
            laps.append((ours.rss / 2**20, theirs.rss / 2**20))
    mine, base = map(median, zip(*laps, strict=True))
    row = ["Idle memory", f"{mine:.1f} MiB", f"{base:.1f} MiB", *at_most(mine / base, TARGET)]
    table("Memory", [row], f"Resident, after start-up's backup. Medians of {ROUNDS} starts.")
