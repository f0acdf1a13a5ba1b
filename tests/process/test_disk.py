"""The database cannot be written, or a part of it cannot be read."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.loopback import BOB
from tests.process.venue import GM


async def is_refused_truthfully(venue, cause):
    answer = await venue("coins give", amount="4 gp", to="Pip")
    assert answer.private and cause in answer.text and "Nothing was changed" in answer.text
    assert "10 gp" in (await venue("inventory show")).text, "it is not in memory either"
    assert venue.sheet("Brakka")["purse"] == {"gp": 10} and not venue.logged("coins give")
    assert cause in venue.bot.log and "Traceback" not in venue.bot.log


async def carries_on(venue):
    await venue("coins give", amount="3 gp", to="Pip")
    assert [venue.sheet(name)["purse"] for name in ("Brakka", "Pip")] == [{"gp": 7}, {"gp": 3}]


@pytest.fixture
async def venue(own_venue):
    await own_venue("coins add", amount="10 gp")
    return own_venue


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk(venue, bot):
    roomy = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    # Room for the first page of a commit, but not for all of it.
    size = bot.database.with_name("bot.db-wal").stat().st_size + 5000
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, roomy[1]))
    await is_refused_truthfully(venue, "disk I/O error")
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, roomy)
    await carries_on(venue)


async def test_a_locked_database(venue):
    with venue.locked():
        await is_refused_truthfully(venue, "locked")
    await carries_on(venue)


async def test_a_read_only_database(venue, bot):
    with closing(sqlite3.connect(bot.database)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    # Root ignores permissions, but SQLite writes to no file whose "write version" is above 2.
    with bot.database.open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    await is_refused_truthfully(venue, "readonly")

    await bot.kill()
    await bot.spawn()
    assert await bot.exited() == 1
    assert bot.log.count("\n") == 1 and "readonly" in bot.log


async def test_one_unreadable_sheet_leaves_its_campaign_playable(venue, bot):
    await bot.kill()
    brakka = venue.sheet("Brakka")["id"]
    venue.sql('UPDATE records SET body = \'{"name": "Bra\' WHERE id = ?', brakka)
    await bot.start()

    assert "cannot be read" in (await venue("sheet show")).text
    assert "Pip" in (await venue("party", user=GM)).text
    assert "HP 499/500" in (await venue("hp damage", amount="1", user=BOB)).text
    assert not (await venue("r", expression="d6")).private
    assert (await venue("campaign export", user=GM)).files
    assert b"Bra" in (await venue("privacy export")).files["your-data.json"]
    assert venue.sql("SELECT body FROM records WHERE id = ?", brakka) == [('{"name": "Bra',)]
    assert "Cannot read" in bot.log and " ERROR " not in bot.log
