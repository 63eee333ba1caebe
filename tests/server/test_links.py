"""Two nodes on one database are one arcade."""

import json
from contextlib import asynccontextmanager

import asyncssh
import pytest

from tests.support import UP
from tests.support.in_process import HOST_KEY, KEY, arcade, in_a_loop, new_key, until

pytestmark = pytest.mark.usefixtures("quick")
ONLINE, FIRST_PLAYER = "8", "jj\r"


@asynccontextmanager
async def two(**limits):
    async with arcade({"workers": 2}, **limits) as one, arcade({"workers": 2}, **limits) as other:
        yield one, other


async def choose_the_other(host, name, **who):
    client = await (await host.play("", **who)).sees("2 online")
    await client.send(ONLINE).sees(name)
    return await client.send(FIRST_PLAYER).sees(f"Watch {name}")


@in_a_loop
async def test_a_named_room_is_one_room(admin):
    async with two() as (one, other):
        ada = await (await one.play("snake --players 2 --room den", KEY, "ada")).sees("Room den")
        bo = await (await other.play("snake --players 2 --room den", new_key(), "bo")).sees("ada")
        await ada.sees("bo")
        assert (len(one.server.players), len(other.server.pipes)) == (2, 1)
        assert sorted(row["player"] for row in json.loads(await admin("who", "--json"))) == [
            "ada",
            "bo",
        ]
        await (await other.play("snake --players 2 --room den")).sees("the room 'den' is full")
        bo.channel.change_terminal_size(100, 30)
        await until(lambda: (100, 30) in [player.session.size for player in one.server.players])
        ada.send("\r"), bo.send("\r")
        await until(lambda: one.server.lobby.rooms[0].phase == "playing")
        assert await bo.send("q").exit_status() == 0 and bo.terminal.is_restored


@in_a_loop
async def test_a_run_moves_to_the_newer_connection_wherever_that_lands():
    async with two() as (one, other):
        first = await (await one.play("snake --mode wrap", KEY)).send(UP).sees("Score")
        await until(lambda: one.games[0].ticks > 3)
        await (await other.play("snake --mode wrap", KEY)).sees("Paused")
        await first.sees("moved to your newer connection")
        assert [game.ticks > 3 for game in one.games] == [True] and not other.server.players


@in_a_loop
async def test_a_dropped_seat_in_a_public_room_is_found_from_the_other_node():
    async with two() as (one, other):
        await (await one.play("snake --mode arena", KEY)).sees("Score")
        (room,) = one.server.lobby.rooms
        await until(lambda: room.phase == "playing")
        one.connections[0].abort()
        await until(lambda: one.server.sync._rooms)
        await (await other.play("snake --mode arena", KEY)).sees("Score")
        assert len(room.members) == len(room.present) == 1


@in_a_loop
async def test_watching_and_joining_across_nodes_lead_back_to_the_list():
    async with two() as (one, other):
        await (await one.play("snake --mode arena", KEY, "ada")).sees("Score")
        guest = await choose_the_other(other, "ada")
        await guest.send("\r").sees("Watching ada")
        await guest.send("q").sees("Open a private room")
        await (await guest.sees("snake arena")).send(FIRST_PLAYER).sees("Join ada's arena")
        await guest.send("jj\r").sees("Ranking")
        assert [member.name for member in one.server.lobby.rooms[0].members] == ["ada", "guest 1"]
        await guest.send("q").sees("Open a private room")
        await guest.send("q").sees("You are guest 1")
        assert await guest.send("q").exit_status() == 0 and guest.terminal.is_restored


@in_a_loop
async def test_a_challenge_crosses_nodes_and_so_do_its_limits():
    async with two() as (one, other):
        ada = await (await one.play("", KEY, "ada")).sees("Online")
        bo = await choose_the_other(other, "ada", key=new_key(), user="bo")
        await bo.send("j\r").sees("Room ")
        await ada.sees("bo challenges you: snake arena")
        cy = await (await one.play("")).sees("3 online")
        await cy.send(ONLINE + FIRST_PLAYER + "j\r").sees("ada has just had a challenge")
        await ada.send("y").sees("Room ")
        assert [member.name for member in other.server.lobby.rooms[0].members] == ["bo", "ada"]


@in_a_loop
async def test_the_limits_and_the_guests_numbers_are_the_arcades():
    async with two(players=3, per_address=2) as (one, other):
        await (await one.play("")).sees("You are guest 1")
        await (await other.play("")).sees("You are guest 2")
        await (await other.play("")).sees("one address may have 2")
        await (await one.play("", source="127.0.0.2")).sees("3 online")
        await (await other.play("", source="127.0.0.3")).sees("the arcade is full (3 players)")


@in_a_loop
async def test_a_piped_player_is_kicked_with_their_terminal_restored(admin):
    async with two() as (one, other):
        await (await one.play("chase --room den")).sees("Room den")
        ada = await (await other.play("chase --room den", KEY, "ada")).sees("guest 1")
        await admin("kick", "ada")
        assert await ada.exit_status() == 1 and ada.terminal.is_restored
        assert "The host has ended your session" in ada.terminal.text


@in_a_loop
async def test_only_the_host_key_opens_a_link():
    async with two() as (one, _):
        port = int(one.server.sync.node.link.split(":")[1])
        options = {"known_hosts": None, "config": None, "agent_path": None, "password": ""}
        for keys, user in (([KEY], "link"), (None, "guest")):
            with pytest.raises(asyncssh.PermissionDenied):
                await asyncssh.connect(
                    "127.0.0.1", port, client_keys=keys, username=user, **options
                )
        (await asyncssh.connect("127.0.0.1", port, client_keys=[HOST_KEY], **options)).close()
