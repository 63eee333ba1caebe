"""Makes tests/fixtures/v3/termgames.db, which must not change once schema 3 is released.

Run it as `python -m tests.storage.make_fixture`.
"""

import os
import shutil
from contextlib import closing

from termgames.engine.run import parse_run
from termgames.storage.sql import database_path, open_store
from termgames.storage.store import Result, Table
from tests.storage.samples import join, key, query
from tests.support import FIXTURES

if __name__ == "__main__":
    folder = str(FIXTURES / "v3")
    os.makedirs(folder, exist_ok=True)
    shutil.copyfile(FIXTURES / "v2" / "termgames.db", database_path(folder))
    run = parse_run((FIXTURES / "v2" / "chase-hunt-room.json").read_bytes())
    with closing(open_store(folder)) as store:
        moderation = store.moderation
        for name in ("laptop", "rude", "gone"):
            join(store, name)
        store.set_last_mode(key("laptop"), "snake", "maze")
        store.accounts.link(key("laptop"), store.accounts.new_code("key"))
        store.rename(key("rude"), "ada")  # as in the run
        table = Table("chase", "hunt", "online")
        store.record(Result("shared", table, "online", "key", run.player, run.score, "over", run))
        store.rename(key("rude"), "rude")
        moderation.log("root", "rename", "rude nice", moderation.rename("rude", "nice").owner)
        for target in ("nice", "gone", "192.0.2.0/24"):
            moderation.ban(target, reason="spam")
        moderation.forget("gone")
        store.cluster.next_guest()
    query(database_path(folder), "DELETE FROM notices")
    query(database_path(folder), "VACUUM")
