"""Commands a second, with many in flight."""

from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.campaign import USUAL, build
from benchmarks.report import at_least, table, times
from benchmarks.rig import IN_FLIGHT, Pace, baseline, flood, interleaved, linkboy

ROUNDS = 7
COMMANDS = 2000


async def run(folder: Path) -> None:
    async with (
        baseline(folder) as theirs,
        baseline(folder, "locked") as locked,
        baseline(folder, "constant") as ceiling,
        linkboy(folder) as ours,
    ):
        campaign = await build(ours, USUAL)
        contenders = {
            "`/roll dice`": (ours, ours.roll, 2),
            "autocommit": (theirs, theirs.roll, None),
            "`/roll check`": (ours, campaign.check, 1.5),
            "`/hp damage`": (ours, campaign.damage, 1.5),
            "For reference: discord.py with a constant reply": (ceiling, ceiling.roll, None),
            "`execute`, `commit`": (locked, locked.roll, None),
        }
        floods = {
            name: partial(flood, bot, send, COMMANDS) for name, (bot, send, _) in contenders.items()
        }
        laps = await interleaved(floods, ROUNDS)

    paces = {name: Pace(*map(median, zip(*lap, strict=True))) for name, lap in laps.items()}
    note = f"Commands a second, and the bot's CPU for each. Medians of {ROUNDS} × {COMMANDS:,}."
    bases = {style: paces.pop(style) for style in ("`execute`, `commit`", "autocommit")}
    for style, base in bases.items():
        rows = []
        for name, pace in paces.items():
            ratio, target = pace.rate / base.rate, contenders[name][2]
            verdict = at_least(ratio, target) if target else [times(ratio)]
            rows.append([name, _shown(pace), _shown(base), *verdict])
        table(f"{IN_FLIGHT} in flight, against the baseline with {style}", rows, note)


def _shown(pace: Pace) -> str:
    return f"{pace.rate:,.0f}/s, {pace.cpu * 1e6:,.0f} µs"
