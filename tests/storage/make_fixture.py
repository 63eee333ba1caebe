"""Makes tests/fixtures/v2/termgames.db, which must not change once schema 2 is released.

Run it as `python -m tests.storage.make_fixture`.
"""

import shutil
from contextlib import closing

from termgames.storage.sql import database_path, open_store
from termgames.storage.store import GUEST, Slot, Table
from tests.storage.samples import PRACTICE, RUN, checkpoint, query, result
from tests.support import FIXTURES

if __name__ == "__main__":
    folder = str(FIXTURES / "v2")
    shutil.copyfile(FIXTURES / "v1" / "termgames.db", database_path(folder))
    with closing(open_store(folder)) as store:
        store.edit_settings("key", "ann", lambda text: "ascii = true\n")
        store.save("saved", "key", Slot("snake", "classic", f'{{"seed":{RUN.setup.seed}}}'), RUN)
        store.record(result(RUN.score, table=PRACTICE, label="practice", owner="key"))
        daily, online = (
            Table("chase", "hunt", "daily", "2027-01-04"),
            Table("snake", "arena", "online"),
        )
        store.record(result(5, table=daily, label="daily 2027-01-04", owner="key", run=None))
        store.record(checkpoint(3, table=online, label="online", owner=GUEST, player="guest 1"))
    query(database_path(folder), "VACUUM")
