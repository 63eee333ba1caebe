"""Moves all that one account holds into another."""

from termgames.storage import account_settings
from termgames.storage.sql import owners, players, retention, scores, tables
from termgames.storage.sql.database import Connection, scalar


def merge(sql: Connection, source: str, target: str) -> None:
    """Where both have a name, a setting or a last mode, the target's stays."""
    kept, other = players.find(sql, target), players.find(sql, source)
    assert kept
    shared = tables.played_by(sql, source) & tables.played_by(sql, target)
    if other:
        players.set_settings(sql, target, account_settings.merged(kept.settings, other.settings))
    sql.execute(
        "DELETE FROM last_modes"
        " WHERE owner = ? AND game IN (SELECT game FROM last_modes WHERE owner = ?)",
        (source, target),
    )
    # The source's saves become the latest, since its player has just been here.
    latest = scalar(sql, "SELECT max(recency) FROM saves WHERE owner = ?", target) or 0
    sql.execute("UPDATE saves SET recency = recency + ? WHERE owner = ?", (latest, source))
    sql.execute("UPDATE scores SET player = ? WHERE owner = ?", (kept.name, source))
    for table in (*owners.PLAY_TABLES, "player_keys", "barred_names", "admin_log"):
        sql.execute(f"UPDATE {table} SET owner = ? WHERE owner = ?", (target, source))
    sql.execute("UPDATE score_tables SET opened_by = ? WHERE opened_by = ?", (target, source))
    sql.execute("UPDATE replays SET recency = id WHERE owner = ? AND recency > 0", (target,))
    sql.execute(
        "UPDATE players SET created = (SELECT min(created) FROM players WHERE owner IN (?, ?))"
        " WHERE owner = ?",
        (source, target, target),
    )
    owners.retire(sql, source, target)
    for table_id in sorted(shared):
        scores.keep_first_attempt(sql, table_id, target)
        retention.protect_afresh(sql, table_id, target)
