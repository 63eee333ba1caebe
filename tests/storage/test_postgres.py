"""URLs, errors and the schema on PostgreSQL, and where it must behave as SQLite does."""

import logging
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote

import pytest

from termgames.engine.errors import BadInput, Failure
from termgames.storage.sql import describe, open_store
from termgames.storage.sql.backup import backup, host_key
from termgames.storage.store import StorageError
from tests.storage.samples import RUN, SLOT, TABLE, checkpoint, result
from tests.support.postgres import PASSWORD

SECRET = "hunter2"
SLIPS = [
    *(
        f"postgresql://ann:{a}{SECRET}{b}@HOST/db"
        for a in ("", *"@/?#%[ ", "PORT/")
        for b in ("", *"@/?%\n\0")
    ),
    *(
        f"postgresql://HOST/db{mark}password={SECRET}"
        for mark in ("?", "&", ";", " ", "#", "/", "??")
    ),
    *(
        f"postgresql://HOST/db?password=a{mark}{SECRET}"
        for mark in ("&", "@", "=", "%", " ", "%00")
    ),
    *(
        f"{scheme}ann:{SECRET}@HOST/db"
        for scheme in (
            "mysql://",
            "POSTGRES://",
            " postgres://",
            "postgres:/",
            "postgres:",
            "postgresql+psycopg://",
            "postgresq:/",
            "postgresql//",
            "",
        )
    ),
    f"postgresql://ann:{SECRET}",
    f"postgresql://ann:{SECRET}/db",
    f"postgresql://ann:{SECRET}HOST/db",
    f"postgresql://ann:{SECRET}%40HOST/db",
    f"postgresql://ann%3A{SECRET}@HOST/db",
    f"postgresql://{SECRET}:ann@HOST/db",
    f"postgresql://ann:{SECRET}@[::1/db",
    f"postgresql://ann:{SECRET}%ff\udcff@HOST/db",
    f"postgresql://HOST?password=a@{SECRET}",
    f"postgresql://HOST/db%3Fpassword%3D{SECRET}",
    f"postgresql://HOST/db?sslpassword={SECRET}",
    f"postgresql://HOST/db?pasword={SECRET}",
    f"postgresql://HOST/db?sslmode=prefer%20password%3D{SECRET}",
    f"postgresql://HOST/db?sslmode=a%0A{SECRET}",
    f"postgresql://HOST/db?sslmode={SECRET}%0A",
    f"postgresql://HOST/db?connect_timeout=1;password:{SECRET}",
    f"host=127.0.0.1 password={SECRET}",
]


def failure(url, **options):
    with pytest.raises(StorageError) as caught, closing(open_store(url, **options)) as store:
        store.tables()
    return str(caught.value), caught.value.is_transient


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (
            "postgres://ann:p%40ss@db.example:5433/arcade?sslmode=require",
            "postgres://db.example:5433/arcade",
        ),
        ("postgresql://ann@[::1]:1,b/arcade", "postgresql://[::1]:1,b/arcade"),
        ("postgresql:///arcade?host=/run/postgresql&password=x", "postgresql:///arcade"),
        ("/srv/my postgres@home", "/srv/my postgres@home"),
        ("C:/Users/ann@home/arcade", "C:/Users/ann@home/arcade"),
    ],
)
def test_a_place_is_described_by_where_it_is(given, name):
    assert describe(given) == name


def test_no_description_has_the_password():
    assert [
        url
        for url in SLIPS
        if SECRET in describe(url.replace("HOST", "localhost:PORT").replace("PORT", "1"))
    ] == []


@pytest.mark.slow
def test_nor_does_any_error_log_or_repr(postgres, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO)

    def use(url):
        with closing(open_store(url)) as store:
            shown.append(repr([store, vars(store), vars(store._database)]))
            store.tables()

    monkeypatch.setenv("PGHOSTADDR", "127.0.0.1")  # so that no slip leads to another host
    monkeypatch.setenv("PGPORT", str(postgres.port))
    for slip in SLIPS:
        shown, url = [], slip.replace("HOST", "127.0.0.1:PORT").replace("PORT", str(postgres.port))
        for action in (use, lambda url: backup(url, "file"), lambda url: host_key(url, b"key")):
            with pytest.raises((BadInput, Failure, StorageError)) as caught:
                action(url)
            shown += traceback.format_exception(caught.value)
        assert SECRET not in "".join([*shown, caplog.text]), slip
    assert [each.name for each in tmp_path.iterdir()] == ["home"]


def test_psycopg_is_needed_only_for_a_url(tmp_path):
    program = (
        "import sys; sys.modules['psycopg'] = None\n"
        "from termgames.storage.sql import backup, open_store\n"
        "print(open_store(sys.argv[1]).tables()); open_store('postgresql://localhost/db')"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True)
    assert done.stdout == "[]\n" and "Failure: PostgreSQL needs the extra `postgres`" in done.stderr


@pytest.mark.slow
def test_what_cannot_work_is_a_clear_and_lasting_error(postgres, tmp_path):
    url = postgres.new_database()
    two_hosts = url.replace(f":{postgres.port}/", f":{postgres.port},{quote(str(tmp_path), '')}/")
    causes = {
        url.replace(PASSWORD, "wrong"): "password authentication failed",
        url.replace(f":{PASSWORD}", ""): "no password supplied",
        two_hosts.replace(PASSWORD, "wrong"): "password authentication failed",
        f"{url}x": "database does not exist",
        f"{url}?sslmode=require": "does not support SSL",
        url.rpartition("/")[0] + "/postgres": "permission denied for schema public",
        postgres.new_database("ENCODING LATIN1 TEMPLATE template0"): "must be UTF8",
    }
    for wrong, cause in causes.items():
        message, is_transient = failure(wrong)
        assert cause in message and not is_transient
    assert failure(url, create=False) == ("there is no arcade in this database", False)


@pytest.mark.slow
def test_servers_that_start_at_once_make_one_schema(postgres):
    def start(url):
        with closing(open_store(url, server=True)) as store:
            return store.cluster.next_guest()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(start, [postgres.new_database()] * 8)) == [*range(1, 9)]


@pytest.mark.slow
def test_a_newer_schema_is_refused_even_by_a_running_server(postgres):
    with closing(open_store(url := postgres.new_database())) as running:
        running._database.write(lambda sql: sql.execute("UPDATE arcade SET version = 99"))
        assert failure(url) == ("the database is from a newer termgames", False)
        with pytest.raises(StorageError, match="newer"):
            running.record(result(1))


@pytest.mark.slow
def test_texts_are_in_the_order_of_their_bytes_whatever_the_locale(postgres):
    url = postgres.new_database("LOCALE_PROVIDER icu ICU_LOCALE 'en' TEMPLATE template0")
    games = ["a", "B", "a b", "é", "a\0", "a\1", "a\2", "_"]
    with closing(open_store(url)) as store:
        for game in games:
            store.set_last_mode("", game, "")
        query = "SELECT game FROM last_modes ORDER BY game"
        rows = store._database.read(lambda sql: sql.execute(query).fetchall())
    assert [game for (game,) in rows] == sorted(games)


def test_any_text_comes_back_as_it_was(store, sql):
    texts = ["", "\0", "a\0b", "\1", "\1\1", "\1\2", "\1\0\2", "\\0 ? $1 %s '", "\U0001f40d"]
    for text in texts:
        store.set_last_mode("", text, text)
    assert store.last_modes("") == {text: text for text in texts}
    assert sql("SELECT '?', ? -- it's a ?\n, ?", "a", "b") == [("?", "a", "b")]
    with pytest.raises(BadInput, match="not valid Unicode"):
        store.set_last_mode("", "\udcff", "")


def test_numbers_have_64_bits(store, sql):
    store.record(checkpoint(1, token="t"))
    sql("UPDATE scores SET id = ?", 2**40)
    store.record(result(2**63 - 1, token="t"))
    store.save("s", "", SLOT, RUN, known=2**40)
    assert [(each.id, each.score) for each in store.top(TABLE, 2**40)] == [(2**40, 2**63 - 1)]
    assert store.replay(2**40).ticks == RUN.ticks
    with pytest.raises(BadInput, match="too large"):
        store.record(result(2**63))
