import time

import pytest

from bot.store import upkeep
from bot.store.backups import DAY
from bot.store.entries import COLUMNS


@pytest.fixture
def store(party):
    return party.env.bot.store


def rows_of(server):
    counts = (f"SELECT count(*) FROM {table} WHERE home = ?" for table in ("records", "log"))
    return sum(server.sql(count, server.guild.id)[0][0] for count in counts)


async def test_a_server_is_forgotten_30_days_after_it_first_left(party, store):
    await (other := party.elsewhere()).gm("session start")
    await party.p1("macro save", name="mine", expression="d6")
    rows, home = rows_of(party), party.guild.id
    await upkeep.left(store, [home], 0)
    await upkeep.left(store, [home], 20 * DAY)
    await upkeep.forget_departed(store, 30 * DAY - 1)
    assert rows_of(party) == rows

    await upkeep.forget_departed(store, 30 * DAY)
    assert rows_of(party) == 0
    assert b"Brakka" not in party.path.with_name("linkboy.db-wal").read_bytes()
    assert not party.sql(
        "SELECT 1 FROM traces WHERE home = ?1 UNION SELECT 1 FROM servers WHERE id = ?1", home
    )
    assert (await party.p1("sheet show")).refuses("no active character")
    assert rows_of(other) and "mine" in await party.p1("macro list")


async def test_the_log_keeps_a_year(party, store):
    state = party.state()
    party.sql("UPDATE log SET at = at - ? WHERE seq < 3", 2 * DAY)
    ((latest,),) = party.sql("SELECT max(at) FROM log")
    await upkeep.trim_log(store, latest + (upkeep.LOG_DAYS - 1) * DAY)
    assert party.sql("SELECT seq FROM log") == [(3,)]
    for _ in range(2):
        await upkeep.trim_log(store, latest + upkeep.LOG_DAYS * DAY)
    assert party.sql("SELECT seq FROM log") == [] and party.state() == state


async def test_a_busy_campaign_keeps_its_newest_entries_and_a_quiet_one_all(party, store):
    await (quiet := party.elsewhere()).gm("session start")
    rows, most, rest = rows_of(quiet), upkeep.LOG_ENTRIES, ", ".join(COLUMNS[1:])
    party.sql(
        f"""WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
            INSERT INTO log (id, {rest}) SELECT i, {rest} FROM n, log WHERE seq = 1 ORDER BY i""",
        most + 500,
    )
    await upkeep.trim_log(store, time.time())
    extent = party.sql("SELECT min(id), max(id), count(*) FROM log WHERE home = ?", party.guild.id)
    assert extent == [(501, most + 500, most)] and rows_of(quiet) == rows
