"""A burst of writes on a disk that is slow to sync."""

import asyncio
import shutil
import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.campaign import USUAL, build
from benchmarks.report import beside, table, within
from benchmarks.rig import Invalid, Send, baseline, interleaved, linkboy, timed

SYNC = 0.010
WRITES = 500
ROUNDS = 3
TARGET = 3 / 3  # a third of Discord's deadline


async def run(folder: Path) -> None:
    if not shutil.which("cc"):
        print("\nThe slow disk is skipped: it needs a C compiler, `cc`.")
        return
    shim = _compile(folder)
    async with (
        baseline(folder, LD_PRELOAD=shim) as theirs,
        linkboy(folder, LD_PRELOAD=shim) as ours,
    ):
        campaign = await build(ours, USUAL)
        sends = {"`/roll dice`": ours.roll, "`/hp damage`": campaign.damage, "base": theirs.roll}
        for name, send in sends.items():
            if min([await timed(send()) for _ in range(20)]) < SYNC:
                raise Invalid(
                    f"{name} beat the sync: the shim is not at work, or it is not durable"
                )
        laps = await interleaved({name: partial(_burst, s) for name, s in sends.items()}, ROUNDS)
    slowest = {name: median(lap) for name, lap in laps.items()}
    base = slowest.pop("base")
    rows = [[name, *beside(last, base), *within(last, TARGET)] for name, last in slowest.items()]
    note = f"From the first one sent to the last one answered. Medians of {ROUNDS} bursts."
    table(f"{WRITES} writes at once, on a disk that takes {SYNC * 1000:g} ms to sync", rows, note)


def _compile(folder: Path) -> Path:
    source, shim = Path(__file__).with_name("slow_sync.c"), folder / "slow_sync.so"
    delay = f"-DDELAY_US={SYNC * 1e6:.0f}"
    subprocess.run(["cc", "-shared", "-fPIC", delay, "-o", shim, source], check=True)
    return shim


async def _burst(send: Send) -> float:
    start = perf_counter()
    await asyncio.gather(*(timed(send()) for _ in range(WRITES)))
    return perf_counter() - start
