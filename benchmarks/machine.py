"""What the figures were taken on."""

import os
import platform
import re
import sqlite3
from importlib.metadata import version
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.report import ms


def describe(folder: Path) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    sync = median(_sync_seconds(folder / "probe") for _ in range(51))
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores "
        f"(load {os.getloadavg()[0]:.1f} at the start), {memory:.0f} GiB, "
        f"a disk that syncs in {ms(sync)}. Python {platform.python_version()}, "
        f"discord.py {version('discord.py')}, SQLite {sqlite3.sqlite_version}."
    )


def _sync_seconds(path: Path) -> float:
    with path.open("ab", buffering=0) as file:
        file.write(bytes(4096))
        start = perf_counter()
        os.fdatasync(file)
        return perf_counter() - start
