"""`termgames admin`, on a running server and on a stopped one."""

import asyncio
import json
import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from termgames.storage import places
from tests.support import FIXTURES, UP, posix_only
from tests.support.in_process import KEY, arcade, in_a_loop, new_key, until

pytestmark = pytest.mark.usefixtures("quick")


async def score(host, user, key):
    client = await host.play("snake --size 4x4", key, user)
    return await (await client.sees("Move to start")).send(UP).sees("Rank ")


@in_a_loop
async def test_who_say_and_kick(admin, caplog):
    caplog.set_level(logging.INFO, "termgames")
    async with arcade() as host:
        assert await admin("who") == "Nobody is online.\n"
        ada = await (await host.play("snake --mode wrap", KEY, "ada")).send(UP).sees("Score")
        guest = await (await host.play("")).sees("2 online")
        rows = json.loads(await admin("who", "--json"))
        assert {row["player"]: row["doing"] for row in rows} == {
            "ada": "snake wrap",
            "guest 1": "menu",
        }
        assert await admin("say", "Tea", "at\x1b[2Jfour") == "Shown to 2 players.\n"
        await ada.sees("Tea at?[2Jfour"), await guest.sees("Tea at?[2Jfour")
        await admin("kick", "ADA", "--reason", "take a break")
        assert await ada.exit_status() == 1 and ada.terminal.is_restored
        assert "take a break" in ada.terminal.text and "ada" not in await admin("who")
        assert "nobody called 'ada'" in await admin("kick", "ada", status=2)
        await (await host.play("snake --mode wrap", KEY)).sees(
            "Paused"
        )  # saved, and not kicked again
        await admin("kick", "guest 1")
        assert await guest.exit_status() == 1 and len(host.server.players) == 1
    assert "admin: kick ada: take a break, by " in caplog.text
    actions = [row["action"] for row in json.loads(await admin("log", "--json"))]
    assert actions == ["say", "kick", "kick"]


@in_a_loop
async def test_a_ban_ends_a_session_and_keeps_its_key_or_range_out(admin):
    async with arcade() as host:
        ada = await (await host.play("", KEY, "ada")).sees("You are ada")
        near = await (await host.play("", source="127.0.3.9")).sees("You are guest")
        assert "Their address is 127.0.3.9" in await admin("ban", "guest 1", status=2)
        await admin("ban", "ada", "--for", "2h", "--reason", "rude")
        await ada.sees("You are banned from this arcade until")
        await (await host.play("scores", KEY, "other")).sees("rude")
        await admin("ban", "127.0.3.0/24")
        await near.sees("Your address is banned")
        await (await host.play("", new_key(), source="127.0.3.200")).sees("for good")
        await (await host.play("", source="127.0.4.1")).sees("You are guest")
        assert [row["player"] for row in json.loads(await admin("players", "--json"))] == ["ada"]
        assert "127.0.3.0/24" in await admin("bans")
        await admin("unban", "ada")
        await (await host.play("", KEY)).sees("You are ada")
    await admin("ban", "ada")
    async with arcade() as host:
        await (await host.play("", KEY)).sees("You are banned")


@in_a_loop
async def test_a_renamed_player_is_renamed_everywhere_at_once(admin):
    async with arcade() as host:
        rude = await (await host.play("jumper --room den", KEY, "rude")).sees("Room den")
        other = await (await host.play("jumper --room den")).sees("rude")
        rude.send("\r"), other.send("\r")
        await until(lambda: all(player.session.is_live for player in host.server.players))
        await admin("rename", "rude", "polite")
        await rude.sees("renamed you to polite")
        await until(lambda: "polite" in other.terminal.text and "rude" not in other.terminal.text)
        assert "rude" not in await admin("who")
        assert all(player.session.is_live for player in host.server.players)
        await admin("kick", "polite")
        assert [member.name for member in host.server.lobby.rooms[0].members] == ["guest 1"]
        newcomer = await (await host.play("", new_key(), "rude")).sees("You are ")
        assert "You are rude " not in newcomer.terminal.text


@in_a_loop
async def test_forget_leaves_no_trace_of_someone_who_is_playing(admin, cli):
    async with arcade() as host:
        await score(host, "zebedee", KEY), await score(host, "ada", new_key())
        playing = await (await host.play("snake --mode wrap", KEY)).send(UP).sees("Score")
        assert await admin("forget", "zebedee") == "Forgot zebedee, with 1 score.\n"
        await playing.sees("has been deleted")
        assert "zebedee" not in await admin("log") and "forget" in await admin("log")
    assert "(1 run)" in cli("scores", "--data-dir", places.server_folder())[1]
    for file in Path(places.server_folder()).iterdir():
        assert b"zebedee" not in file.read_bytes()
        assert KEY.get_fingerprint().encode() not in file.read_bytes()


@in_a_loop
async def test_drain_waits_for_a_game_and_for_nobody_else(admin):
    async with arcade() as host:
        running = asyncio.create_task(host.node.run(asyncio.Queue()))
        browsing = await (await host.play("")).sees("Online")
        playing = await (await host.play("snake --mode wrap", KEY)).send(UP).sees("Score")
        await until(lambda: any(player.session.is_live for player in host.server.players))
        assert await admin("drain") == "Draining, with 2 players online.\n"
        await playing.sees("You may finish this game")
        await (await host.play("snake")).sees("the arcade is closing")
        assert await browsing.exit_status() == 1 and "closing" in browsing.terminal.text
        (game,) = host.games
        ticks = game.ticks
        await until(lambda: host.games[0].ticks > ticks + 5)
        assert not running.done()
        await playing.send("p").sees("All is saved")
        assert await running == 0


@in_a_loop
async def test_an_empty_server_sleeps_until_it_is_drained(admin):
    async with arcade() as host:
        running = asyncio.create_task(host.node.run(asyncio.Queue()))
        await (await host.play("", KEY)).send("q").exit_status()
        host.connections[0].abort()
        loop = asyncio.get_running_loop()
        await until(lambda: sum(not timer.cancelled() for timer in loop._scheduled) <= 2)
        await admin("drain")
        assert await running == 0


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("say hello", 1, "no server is running"),
        ("drain", 1, "no server is running"),
        ("kick ada", 1, "no server is running"),
        ("forget ada", 2, "'ada'"),
        ("ban 10.0.0.1 --for soon", 2, "like 45s"),
        ("--data-dir nowhere who", 2, "nowhere: no such folder"),
        ("who --data-dir nowhere", 2, "nowhere: no such folder"),
        ("backup --data-dir postgresql:/x file", 2, "URL must be"),
        ("--databse postgresql://a:sesame@h/d who", 2, "postgresql://..."),
        ("--database postgresql://a:ses@me@h/d who", 2, "percent-encoded"),
    ],
    ids=range(10),
)
def test_what_cannot_be_done_is_said(cli, words, status, message):
    result, _, errors = cli("admin", *words.split())
    assert result == status and message in errors and "sesame" not in errors


def test_a_password_in_the_wrong_place_is_not_printed(cli):
    for words in (["scores"], ["replay"], ["serve", "--motd"]):
        status, _, errors = cli(*words, "postgresql://ada:1sesame@localhost/arcade")
        assert status == 2 and "postgresql://" in errors and "sesame" not in errors


def test_an_empty_name_for_the_members_does_not_open_the_arcade(cli):
    assert cli("serve", "--authorized-keys", "", "--host", "not a host")[0] == 2


def test_a_backup_leaves_an_earlier_servers_database_as_it_is(cli, tmp_path):
    shutil.copy(FIXTURES / "v2/termgames.db", tmp_path)
    assert cli("admin", "--data-dir", tmp_path, "backup", tmp_path / "backup.zip")[0] == 0
    with closing(sqlite3.connect(tmp_path / "termgames.db")) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (2,)


@posix_only
@in_a_loop
async def test_other_users_cannot_read_who_is_online():
    (folder := Path(places.server_folder())).mkdir(parents=True)
    shutil.copy(FIXTURES / "v2/termgames.db", folder)
    (folder / "termgames.db").chmod(0o664)
    async with arcade():
        assert [file.stat().st_mode & 0o777 for file in folder.iterdir()] == [0o660] * 3


@in_a_loop
async def test_a_ban_whose_notice_was_missed_is_found_all_the_same():
    async with arcade() as host:
        ada = await (await host.play("", KEY, "ada")).sees("You are ada")
        await host.server.ask(lambda store: store.moderation.ban("ada"))
        host.server.sync._heard_at -= 60
        await ada.sees("You are banned")
