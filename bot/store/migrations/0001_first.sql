-- A home is a server or, for macros and rolls made outside one, a user.

-- The state of play. Each body is one of the models in bot/store/records.py, as JSON.
CREATE TABLE records (
    home     INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    id       INTEGER NOT NULL,
    user     INTEGER,           -- whose it is, for /privacy
    body     TEXT    NOT NULL,
    PRIMARY KEY (home, campaign, kind, id)
) STRICT;

-- One row for each command that rolled or changed something. See bot/store/entries.py.
CREATE TABLE log (
    seq      INTEGER PRIMARY KEY,
    id       INTEGER NOT NULL UNIQUE,  -- the interaction's, so that a replay is known
    home     INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    session  INTEGER NOT NULL,
    user     INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    command  TEXT    NOT NULL,
    by_gm    INTEGER NOT NULL,
    dice     INTEGER NOT NULL,
    twenties INTEGER NOT NULL,
    ones     INTEGER NOT NULL,
    about    TEXT    NOT NULL,
    text     TEXT    NOT NULL,
    secret   TEXT    NOT NULL,
    unveiled TEXT    NOT NULL,
    private  INTEGER NOT NULL,
    undone   INTEGER NOT NULL,
    offers   TEXT,
    changes  TEXT
) STRICT;
CREATE INDEX log_by_campaign ON log (home, campaign);
CREATE INDEX log_by_user ON log (user);
CREATE INDEX hidden_rolls ON log (home, campaign) WHERE unveiled != '';

-- Every home where a user has had a record. Its history may name them after the record is gone.
CREATE TABLE traces (
    user INTEGER NOT NULL,
    home INTEGER NOT NULL,
    PRIMARY KEY (user, home)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER leave_a_trace AFTER INSERT ON records WHEN new.user IS NOT NULL
BEGIN
    INSERT OR IGNORE INTO traces VALUES (new.user, new.home);
END;

CREATE TABLE servers (
    id      INTEGER PRIMARY KEY,
    left_at INTEGER  -- when the bot was removed
) STRICT;

-- The bot's notes to itself, such as which commands Discord already has.
CREATE TABLE memos (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
