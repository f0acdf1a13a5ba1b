"""Backups: making, rotating and restoring them. These block, so the bot runs them in a thread."""

import os
import shutil
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from bot.store.checkup import Unusable, examine, explained, read_only

DAY = 24 * 60 * 60
KEEP_DAYS = 14


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}-backups")


def _new_name(database: Path, reason: str) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    return folder(database) / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{reason}.db"


def back_up(database: Path, reason: str, to: Path | None = None) -> Path:
    """A consistent, checked copy, even while the bot is writing."""
    with explained(f"Cannot back up {database}"):
        if not database.exists():
            raise Unusable(f"There is no database at {database}. Check DATABASE_PATH.")
        if to and to.exists():
            raise Unusable(f"{to} already exists. Give a new file name.")
        backup = to or _new_name(database, reason)
        _checked_copy(database, backup.parent).replace(backup)
        return backup


def back_up_daily(database: Path, now: float) -> Path | None:
    """Make the day's backup if it is due. Old ones go only once there is a sound new one."""
    made = {backup: backup.stat().st_mtime for backup in folder(database).glob("*.db*")}
    if any(b.name.endswith("-daily.db") and now - at < DAY for b, at in made.items()):
        return None
    backup = back_up(database, "daily")
    for old, at in made.items():
        if now - at > KEEP_DAYS * DAY:
            old.unlink()
    return backup


def restore(database: Path, backup: Path, newest: int) -> Path | None:
    """Put a backup in place, once it has passed its checks. Returns where the old file went."""
    with explained(f"Cannot restore {backup}"):
        if not backup.is_file() or not examine(backup, newest):
            raise Unusable(f"{backup} is not a Linkboy backup.")
        fresh = _checked_copy(backup, database.parent)
        kept = _set_aside(database) if database.exists() else None
        for suffix in "-wal", "-shm":
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        fresh.replace(database)
        return kept


def _set_aside(database: Path) -> Path:
    """Copy the files byte for byte: they may be too damaged for SQLite to read."""
    kept = _new_name(database, "replaced")
    for suffix in "", "-wal":
        if (part := Path(f"{database}{suffix}")).exists():
            (copy := Path(f"{kept}{suffix}")).touch(mode=0o600)
            _sync(shutil.copyfile(part, copy))
    return kept


def _checked_copy(source: Path, into: Path) -> Path:
    handle, name = tempfile.mkstemp(dir=into, prefix=f"{time.time():.0f}-", suffix=".db-partial")
    os.close(handle)
    copy = Path(name)
    try:
        with read_only(source) as db:
            db.execute("VACUUM INTO ?", [name])
        examine(copy)
        _sync(copy)
    except BaseException:
        copy.unlink()
        raise
    return copy


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
