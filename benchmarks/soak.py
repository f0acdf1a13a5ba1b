"""The long proof: hundreds of kills lose nothing, and a million commands leave memory flat.

python -m benchmarks.soak [--kills 200] [--commands 1000000] [--seed 0]
"""

import argparse
import asyncio
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.storm import IN_FLIGHT, Storm
from tests.process.venue import live_bot, sql

MIB = 2**20
ROUND = 10_000
"""Commands between audits: too few for the log's trimming to reach any of them."""
GROWTH = 8 * MIB
"""The most that memory may rise after the first round has filled the caches."""


async def crashes(storm, kills):
    unanswered = 0
    for kill in range(1, kills + 1):
        unanswered += await storm.crash()
        if kill % 20 == 0:
            print(f"  {kill} kills", flush=True)
    print(
        f"{kills} kills: all {storm.acknowledged:,} acknowledged commands kept. "
        f"Of {storm.cut_off:,} cut off, {unanswered:,} were applied whole and the rest not at all."
    )


async def endurance(storm, bot, commands):
    memory, started = [], time.perf_counter()
    for done in range(0, commands, ROUND):
        await storm.blow(count := min(ROUND, commands - done))
        assert storm.audit() == 0
        memory.append(bot.rss)
        if len(memory) % 10 == 0:
            print(f"  {done + count:,} commands, {bot.rss / MIB:.1f} MiB", flush=True)
    print(
        f"{commands:,} commands in one process, {IN_FLIGHT} in flight, all kept, "
        f"in {time.perf_counter() - started:.0f} s. Memory: {memory[0] / MIB:.1f} MiB after the "
        f"first {ROUND:,}, {max(memory) / MIB:.1f} at most, {memory[-1] / MIB:.1f} at the end."
    )
    assert max(memory) - memory[0] <= GROWTH, "memory is not flat"


async def soak(folder, kills, commands, seed):
    async with live_bot(folder) as (discord, bot):
        storm = await Storm.brewed(discord, bot, random.Random(seed), servers=16)
        await crashes(storm, kills)
        if commands:
            await endurance(storm, bot, commands)
        assert await bot.terminate() == 0
        assert " ERROR " not in bot.log
    assert sql(bot.database, "PRAGMA integrity_check") == [("ok",)]
    print(f"The database is sound, at {bot.database.stat().st_size / MIB:.0f} MiB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--commands", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    with TemporaryDirectory() as folder:
        asyncio.run(soak(Path(folder), **vars(parser.parse_args())))


if __name__ == "__main__":
    main()
