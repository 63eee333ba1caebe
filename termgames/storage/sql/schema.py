"""The tables and indexes. A change needs a new version, and a migration."""

from termgames.storage.sql import cluster

VERSION = 3

# A database fills in {serial}, a key that counts up and is never reused, and {blob}.
SECOND = (
    """CREATE TABLE score_tables (
        id {serial}, game TEXT NOT NULL, mode TEXT NOT NULL, kind TEXT NOT NULL,
        variant TEXT NOT NULL, rules INTEGER NOT NULL, label TEXT NOT NULL,
        opened_by TEXT,  -- the owner whose quota this table counts against, if any
        runs INTEGER NOT NULL DEFAULT 0)""",
    "CREATE UNIQUE INDEX score_tables_by_key ON score_tables (game, mode, kind, variant, rules)",
    "CREATE INDEX score_tables_by_opener ON score_tables (opened_by)",
    """CREATE TABLE scores (
        id {serial}, token TEXT NOT NULL UNIQUE, table_id BIGINT NOT NULL, owner TEXT NOT NULL,
        player TEXT NOT NULL, score BIGINT NOT NULL, status TEXT NOT NULL, finished TEXT NOT NULL,
        is_final BOOLEAN NOT NULL, is_protected BOOLEAN NOT NULL)""",
    "CREATE INDEX scores_by_rank ON scores (table_id, score DESC, id)",
    "CREATE INDEX scores_by_own_rank ON scores (table_id, owner, score DESC, id)",
    "CREATE INDEX scores_by_owner ON scores (owner, is_protected, id, table_id)",
    # How many runs have each score, so that a rank needs no count of the runs above it.
    """CREATE TABLE tallies (
        table_id BIGINT NOT NULL, score BIGINT NOT NULL, runs INTEGER NOT NULL,
        PRIMARY KEY (table_id, score))""",
    """CREATE TABLE replays (
        id INTEGER PRIMARY KEY,  -- its score's
        owner TEXT NOT NULL,
        recency BIGINT,  -- counts up for each owner, and is NULL once this is not among the latest
        run {blob} NOT NULL)""",
    "CREATE INDEX replays_by_recency ON replays (owner, recency)",
    """CREATE TABLE saves (
        token TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, game TEXT NOT NULL,
        mode TEXT NOT NULL, variant TEXT NOT NULL, ticks INTEGER NOT NULL,
        recency BIGINT NOT NULL,  -- counts up for each owner
        run {blob} NOT NULL)""",
    "CREATE INDEX saves_by_recency ON saves (owner, recency)",
    """CREATE TABLE last_modes (
        owner TEXT NOT NULL, game TEXT NOT NULL, mode TEXT NOT NULL, PRIMARY KEY (owner, game))""",
    """CREATE TABLE players (
        owner TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        settings TEXT NOT NULL DEFAULT '')""",
    # A second copy of who has which name, for when a page of `players` is damaged.
    "CREATE INDEX player_names ON players (owner, name)",
    # Not unique by skeleton: names from before version 2 may look alike.
    """CREATE TABLE skeletons (
        owner TEXT NOT NULL, skeleton TEXT NOT NULL, PRIMARY KEY (owner, skeleton))""",
    "CREATE INDEX skeletons_by_text ON skeletons (skeleton)",
)
_ACCOUNTS = (
    # Times are Unix times, and NULL where they are from before version 3.
    "ALTER TABLE players ADD COLUMN created BIGINT",
    "ALTER TABLE players ADD COLUMN seen BIGINT",
    """CREATE TABLE player_keys (
        fingerprint TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, added BIGINT, seen BIGINT)""",
    # Also a second copy of who has which key.
    "CREATE INDEX player_keys_by_owner ON player_keys (owner, fingerprint)",
    """CREATE TABLE former_owners (
        owner TEXT NOT NULL PRIMARY KEY,
        successor TEXT  -- the account that it was merged into, or NULL if it is forgotten
        )""",
    """CREATE TABLE appearances (
        id BIGINT NOT NULL,  -- the replay's
        stand_in TEXT NOT NULL, owner TEXT NOT NULL, PRIMARY KEY (id, stand_in))""",
    "CREATE INDEX appearances_by_owner ON appearances (owner)",
    """CREATE TABLE link_codes (
        digest TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL UNIQUE, expires BIGINT NOT NULL)""",
    "CREATE TABLE attempts (source TEXT NOT NULL, kind TEXT NOT NULL, expires BIGINT NOT NULL)",
    "CREATE INDEX attempts_by_source ON attempts (source, kind)",
    "CREATE INDEX attempts_by_expiry ON attempts (expires)",
)
_MODERATION = (
    """CREATE TABLE bans (
        target TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, expires BIGINT, reason TEXT NOT NULL,
        name_digest TEXT  -- once the owner is forgotten
        )""",
    """CREATE TABLE barred_names (
        digest TEXT NOT NULL PRIMARY KEY,  -- of a skeleton
        owner TEXT NOT NULL, name TEXT NOT NULL  -- who had it, until they are forgotten
        )""",
    """CREATE TABLE admin_log (
        id {serial}, logged BIGINT NOT NULL, who TEXT NOT NULL, command TEXT NOT NULL,
        detail TEXT NOT NULL, owner TEXT NOT NULL)""",
)
ADDED_IN_THIRD = (*cluster.STATEMENTS, *_ACCOUNTS, *_MODERATION)
STATEMENTS = (*SECOND, *ADDED_IN_THIRD)

# The tables whose rows must last, and cannot be worked out from others.
DURABLE_IN_SECOND = ("players", "score_tables", "scores", "replays", "saves", "last_modes")
DURABLE = (
    *DURABLE_IN_SECOND,
    *("player_keys", "former_owners", "appearances", "bans", "barred_names", "admin_log"),
    "counters",
)
SHORT_LIVED = ("link_codes", "attempts")
