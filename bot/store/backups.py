"""Backups: making, rotating and restoring them. These block, so the bot runs them in a thread."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.checkup import Unusable, examine, explained, read_only

DAY = 24 * 60 * 60
KEEP_DAYS = 14
_STEPS_A_SYNC = 5000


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
        with _checked_copy(database, backup):
            return backup


def back_up_daily(database: Path, now: float) -> Path | None:
    """Make the day's backup if it is due. Old ones go only while there is a sound new one."""
    ages = {backup: now - backup.stat().st_mtime for backup in folder(database).glob("*.db*")}
    fresh = any(b.name.endswith("-daily.db") and abs(age) < DAY for b, age in ages.items())
    made = None if fresh else back_up(database, "daily")
    for backup, age in ages.items():
        if age > KEEP_DAYS * DAY:
            backup.unlink()
    return made


def restore(database: Path, backup: Path, newest: int) -> Path | None:
    """Put a backup in place, once it has passed its checks. Returns where the old file went."""
    with explained(f"Cannot restore {backup}"):
        if not backup.is_file() or not examine(backup, newest):
            raise Unusable(f"{backup} is not a Linkboy backup.")
        with _checked_copy(backup, database):
            kept = _set_aside(database) if database.exists() else None
            for suffix in "-wal", "-shm":
                Path(f"{database}{suffix}").unlink(missing_ok=True)
        return kept


def _set_aside(database: Path) -> Path:
    """Copy the files byte for byte: they may be too damaged for SQLite to read."""
    kept = _new_name(database, "replaced")
    for suffix in "", "-wal":
        if (part := Path(f"{database}{suffix}")).exists():
            (copy := Path(f"{kept}{suffix}")).touch(mode=0o600)
            _sync(shutil.copyfile(part, copy))
    _sync_folder(kept.parent)
    return kept


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[None]:
    """Make a copy and check it. As the block ends it becomes the target, in one step."""
    handle, name = tempfile.mkstemp(dir=target.parent, suffix=".db-partial")
    os.close(handle)
    copy = Path(name)
    try:
        with read_only(source) as db:
            # Synced all at once, a large copy would hog the disk and hold up the bot's commits.
            db.set_progress_handler(lambda: _sync(copy), _STEPS_A_SYNC)
            db.execute("VACUUM INTO ?", [name])
        examine(copy)
        _sync(copy)
        yield
        copy.replace(target)
        _sync_folder(target.parent)
    finally:
        copy.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _sync_folder(path: Path) -> None:
    """Make a new name outlast a power cut, where the system allows it."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
