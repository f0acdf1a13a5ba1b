import os
import stat
import time

import pytest

from bot.store import backups, database
from bot.store.backups import DAY, KEEP_DAYS
from bot.store.checkup import Unusable
from tests.process.venue import sql

NEWEST = len(database.migrations())


@pytest.fixture
def path(tmp_path):
    database.prepare(path := tmp_path / "linkboy.db", database.migrations())
    note(path, "first")
    return path


def note(path, words):
    sql(path, "REPLACE INTO memos VALUES ('note', ?)", words)


def noted(path):
    return sql(path, "SELECT value FROM memos")[0][0]


def aged(path, reason, days):
    backup = backups.back_up(path, reason)
    os.utime(backup, (then := time.time() - days * DAY, then))
    return backup


def kept(path):
    return set(backups.folder(path).iterdir())


def test_restore_keeps_what_it_replaces_and_all_is_private(path):
    backup = backups.back_up(path, "manual")
    note(path, "second")
    replaced = backups.restore(path, backup, NEWEST)
    assert {stat.S_IMODE(file.stat().st_mode) for file in (path, backup, replaced)} == {0o600}
    assert (noted(path), noted(replaced)) == ("first", "second")
    backups.restore(path, replaced, NEWEST)
    assert noted(path) == "second"


def test_restore_over_a_wreck_or_over_nothing(path):
    backup = backups.back_up(path, "manual")
    path.write_bytes(b"wreck")
    assert backups.restore(path, backup, NEWEST).read_bytes() == b"wreck"
    path.unlink()
    assert backups.restore(path, backup, NEWEST) is None
    database.prepare(path, database.migrations())
    assert noted(path) == "first" and sql(path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda backup: backup.unlink(), "not a Linkboy backup"),
        (lambda backup: backup.write_bytes(b""), "not a Linkboy backup"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:-5000]), "damaged"),
        (lambda backup: sql(backup, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_restore_checks_first(path, spoil, words):
    spoil(backup := backups.back_up(path, "manual"))
    before = path.read_bytes()
    with pytest.raises(Unusable, match=words):
        backups.restore(path, backup, NEWEST)
    assert path.read_bytes() == before


def test_restore_stops_if_it_cannot_keep_the_old_one(path):
    backup = backups.back_up(path, "manual", path.with_name("copy.db"))
    note(path, "second")
    backups.folder(path).touch()
    with pytest.raises(Unusable, match="Cannot restore"):
        backups.restore(path, backup, NEWEST)
    assert noted(path) == "second" and not any(path.parent.glob("*partial"))


def test_a_backup_needs_a_database_and_overwrites_nothing(path):
    with pytest.raises(Unusable, match="already exists"):
        backups.back_up(path, "manual", path)
    with pytest.raises(Unusable, match="There is no database"):
        backups.back_up(path.with_name("typo.db"), "manual")


@pytest.mark.parametrize(
    ("reason", "days", "due"),
    [("daily", 0.9, False), ("daily", 1.1, True), ("manual", 0, True), ("daily", -400, True)],
)
def test_one_backup_a_day(path, reason, days, due):
    aged(path, reason, days)
    assert bool(backups.back_up_daily(path, time.time())) == due
    assert backups.back_up_daily(path, time.time()) is None


def test_old_backups_go_on_time(path):
    recent = {aged(path, "daily", 0.5), aged(path, "daily", KEEP_DAYS - 0.1)}
    for reason in "daily", "manual", "replaced", "before-v2":
        aged(path, reason, KEEP_DAYS + 0.1)
    backups.back_up_daily(path, time.time())
    assert kept(path) == recent


def test_old_backups_stay_while_no_new_one_can_be_made(path):
    old = aged(path, "daily", 100)
    path.write_bytes(path.read_bytes()[:-5000])
    with pytest.raises(Unusable):
        backups.back_up_daily(path, time.time())
    assert kept(path) == {old}
