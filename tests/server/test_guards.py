"""A server in this process, with small limits, and clients that ask for too much."""

import asyncio
import gc
import inspect
import logging
import threading
import weakref
from collections import Counter
from importlib.metadata import requires

import asyncssh
import pytest
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_IGNORE
from packaging.requirements import Requirement

from termgames.games.chase.hunt import Hunt
from termgames.games.snake.arena import Arena
from termgames.hosts.ssh import private, terminal
from termgames.hosts.ssh.connection import SshConnection
from termgames.hosts.ssh.process import PlainFormatter
from termgames.hosts.ssh.transport import CIPHERS
from termgames.hosts.ssh.visitor import network_of
from tests.support import PATIENCE, RIGHT, UP
from tests.support.emulator import Emulator
from tests.support.in_process import KEY, arcade, in_a_loop, until


@pytest.fixture(autouse=True)
def no_countdown(monkeypatch):
    monkeypatch.setattr("termgames.app.shared_room.COUNT_SECONDS", 0)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sh -c id", "invalid choice"),
        ("serve", "invalid choice"),
        ("snake --level /etc/passwd", "must be one of garden"),
        ("replay /etc/passwd", "whole number"),
        ("replay 1 --export x", "unrecognized"),
        ("scores --remove 1", "invalid choice: '1'"),
        ("scores snake --data-dir /", "unrecognized arguments: --data-dir /"),
        ("snake --backend curses", "unrecognized"),
        ("snake --size 200x200", "at most 3360 cells"),
        ("snake --mode arena --fps 99", "--fps is 10"),
        ("snake --mode arena --seed 1", "takes no --seed"),
        ("snake '", "no closing quotation"),
        ("x" * 501, "longer than 500"),
    ],
    ids=range(13),
)
@in_a_loop
async def test_no_command_reaches_a_file_or_a_shell(command, message):
    async with arcade() as host:
        client = await host.play(command)
        assert await client.exit_status() == 2
        assert message in client.terminal.output.decode()


@in_a_loop
async def test_there_is_no_sftp_forwarding_or_agent():
    async with arcade() as host:
        with pytest.raises(asyncssh.ChannelOpenError):
            await (await host.connect()).start_sftp_client()
        connection = await host.connect()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", host.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", host.port)
        client = await (await host.play("snake")).sees("Score")
        assert not await client.channel._make_request(b"auth-agent-req@openssh.com")


@in_a_loop
async def test_a_key_that_cannot_sign_is_not_believed():
    forged = asyncssh.load_keypairs([KEY])[0]
    forged.sign = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])[0].sign
    async with arcade() as host:
        await (await host.play("", KEY)).sees("You are player")
        await (await host.play("", forged)).sees("You are guest 1")


@in_a_loop
async def test_a_whole_class_logs_in_at_once_and_rooms_come_and_go(monkeypatch):
    monkeypatch.setattr("termgames.hosts.ssh.scheduler.ROOMS_A_BATCH", 2)
    monkeypatch.setattr("termgames.app.shared_room.SEAT_KEPT_SECONDS", 0)
    monkeypatch.setattr("termgames.engine.clock.MAX_STALL", PATIENCE)  # a stall would shift phases
    monkeypatch.setattr("termgames.hosts.ssh.load.FEWEST_TO_FILL", 41)  # however slow the machine
    async with arcade() as host:
        await asyncio.gather(
            *(host.play("snake --mode arena", term_size=(9, 9)) for _ in range(40))
        )
        await until(lambda: len(host.server.players) == 40)
        rooms = host.server.lobby.rooms
        await until(lambda: all(room.phase == "playing" for room in rooms))
        assert [len(room.members) for room in rooms] == [8] * 5
        phases = Counter(round(room.deadline * 1000) % 100 for room in rooms)
        assert sorted(phases.values()) == [1, 2, 2]
        sessions = weakref.WeakSet(player.session for player in host.server.players)
        for connection in host.connections:
            connection.abort()
        await until(lambda: not host.server.connections and not host.server.lobby.rooms)
        await until(lambda: gc.collect() >= 0 and not sessions)


@in_a_loop
async def test_a_full_arcade_says_so_but_lets_a_player_replace_their_own_connection():
    async with arcade(players=1) as host:
        first = await (await host.play("snake", KEY)).sees("Score")
        await (await host.play("snake")).sees("the arcade is full")
        await (await host.play("snake --size 1x1", KEY)).sees("4x4 to 200x200")
        assert len(host.server.players) == 1
        await (await host.play("snake", KEY)).sees("Score")
        await first.sees("newer connection")


@in_a_loop
async def test_a_login_that_starts_nothing_is_closed():
    async with arcade(login_seconds=0.5) as host:
        playing = await host.play("snake")
        await (await host.connect()).wait_closed()
        await playing.send("?").sees("Eat fruit")


@in_a_loop
async def test_an_idle_player_is_told_and_let_go():
    async with arcade(idle_seconds=0.2) as host:
        client = await (await host.play("chase --autopilot")).sees("No key for")
        assert client.terminal.is_restored


@in_a_loop
async def test_a_flood_ends_that_visit_alone():
    async with arcade() as host:
        other, flooder = await host.play("snake --size 4x4"), await host.play("snake")
        await flooder.send("x" * 1_000_000).sees("more input than a player can send")
        await other.send(UP).sees("Game over")


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({"term_size": (0, 0)}, (80, 24)),
        ({"term_size": (2**32 - 1, 2**32 - 1)}, (500, 200)),
        ({"term_type": "x" * 20_000}, (80, 24)),
        ({"term_type": "_aliases"}, (80, 24)),
    ],
)
@in_a_loop
async def test_odd_terminals_play(options, size):
    async with arcade() as host:
        client = await host.play("snake", **options)
        await until(lambda: b"Score" in client.terminal.output)
        assert [player.session.size for player in host.server.players] == [size]


@in_a_loop
async def test_one_player_gets_a_share_of_the_cpu_and_no_more():
    async with arcade(cpu_share=0.01, cpu_burst=0.05) as host:
        client = await host.play("snake --autopilot --fps 120")
        await client.send("++++").sees("Slowed down")
        assert "Autopilot x2" in client.terminal.text


@pytest.mark.parametrize("window", [4096, 2**31])
@in_a_loop
async def test_a_client_that_stops_reading_gets_no_more_frames(window, monkeypatch):
    monkeypatch.setattr(terminal, "MAX_UNCONFIRMED", 8000)
    monkeypatch.setattr(terminal, "PING_EVERY", 2000)
    async with arcade(cpu_share=1) as host:
        client = await host.play("jumper --autopilot --seed 1", window=window)
        client.terminal = Emulator(answers=False)
        await client.sees("Score")
        (player,) = host.server.players
        player._console.link.pacer.round_trip = None
        transport = host.connections[0]._transport
        stall = client.channel if window == 4096 else transport
        player._terminal.channel.set_write_buffer_limits(2000)
        await until(lambda: not player._terminal.is_blocked)  # by the first frame, which is large
        client.send("+++")
        stall.pause_reading()
        if window == 4096:  # before that, it may be waiting only for a ping's answer
            await until(lambda: player._terminal._is_paused)
        await until(lambda: player._terminal.is_blocked)
        sent, ticks = player._terminal._sent, host.games[0].ticks
        await until(lambda: host.games[0].ticks > ticks + 60)
        assert player._terminal._sent < sent + 100
        stall.resume_reading()
        await until(lambda: player._terminal._sent > sent + 10_000)


@pytest.mark.parametrize(("rules", "command"), [(Hunt, "chase"), (Arena, "snake --mode arena")])
@in_a_loop
async def test_a_crash_ends_one_visit(rules, command, monkeypatch, caplog):
    async with arcade() as host:
        other, unlucky = await host.play("snake --size 4x4"), await host.play(command)
        await unlucky.sees("Score")
        monkeypatch.setattr(rules, "tick", lambda *_: 1 / 0)
        await unlucky.send(RIGHT).sees("something went wrong")
        assert unlucky.terminal.is_restored and "ZeroDivisionError" in caplog.text
        await other.send(UP).sees("Game over")


@in_a_loop
async def test_a_busy_database_holds_no_game_up():
    async with arcade() as host:
        client = await (await host.play("snake --size 4x4")).sees("Score")
        is_free = threading.Event()
        busy = asyncio.create_task(host.server.ask(lambda _: is_free.wait(PATIENCE)))
        await client.send(UP).sees("Game over")
        assert "Rank" not in client.terminal.text
        is_free.set()
        await busy
        await client.sees("Rank 1 of 1")


@in_a_loop
async def test_a_command_puts_no_controls_on_a_screen_or_in_the_log(caplog):
    caplog.set_level(logging.INFO, "termgames")
    caplog.handler.setFormatter(PlainFormatter())
    async with arcade() as host:
        client = await host.play("snake '\x1b]0;x\x07\nforged'")
        await client.exit_status()
    assert b"?]0;x??forged" in client.terminal.output
    assert "?]0;x??forged" in caplog.text


@in_a_loop
async def test_a_watcher_sees_the_game_go_on_while_its_player_has_stalled():
    async with arcade() as host:
        stalled = await (await host.play("snake --mode arena")).sees("Score")
        (player,) = host.server.players
        stalled.channel.pause_reading()
        await until(lambda: player._console.link.pacer.retry_at)
        watcher = await (await host.play("")).sees("Online")
        await watcher.send("8jj\r\r").sees("Ranking")
        before = len(watcher.terminal.output)
        await until(lambda: len(watcher.terminal.output) > before + 1000)


@in_a_loop
async def test_two_who_watch_each_other_go_to_sleep():
    async with arcade(cpu_share=1) as host:
        clients = [await (await host.play("")).sees("Online") for _ in range(2)]
        for client in clients:
            await client.send("8jj\r\r").sees("between games")
        await until(lambda: not host.server.scheduler._queue)


@in_a_loop
async def test_the_arena_tells_of_a_window_that_is_too_small_or_too_large():
    async with arcade(window=(80, 24)) as host:
        await (await host.play("snake --mode arena", term_size=(40, 12))).sees("Window too small")
        await (await host.play("snake --mode arena", term_size=(81, 24))).sees("in 80x24 at most")


@in_a_loop
async def test_no_empty_packet_goes_before_a_frame(monkeypatch):
    kinds = Counter()
    async with arcade() as host:
        client = await host.play("snake --size 4x4")
        for receiver in (host.connections[0], client.channel):
            monkeypatch.setattr(
                receiver, "log_received_packet", lambda kind, *_: kinds.update([kind])
            )
        await (await client.sees("Score")).send(UP).sees("Rank 1")
    assert kinds[MSG_CHANNEL_DATA] and not kinds[MSG_IGNORE]
    assert not any("cbc" in cipher for cipher in CIPHERS)


def test_an_ipv6_customer_is_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_asyncssh_is_the_pinned_release_and_has_the_private_names_that_we_use():
    (pin,) = (each for each in map(Requirement, requires("termgames")) if each.name == "asyncssh")
    major, minor = map(int, asyncssh.__version__.split(".")[:2])
    assert asyncssh.__version__ in pin.specifier and f"{major}.{minor + 1}" not in pin.specifier
    assert private.CAN_PING and hasattr(asyncssh.SSHServerConnection, "_send_packet")
    assert "def log_sent_packet" in inspect.getsource(asyncssh.packet)
    for name in ("_reset_keepalive_timer", "_set_keepalive_timer", "_keepalive_count"):
        assert f"self.{name}" in inspect.getsource(asyncssh.connection)


@in_a_loop
async def test_an_offered_key_is_forgotten_when_the_client_starts_again_as_guest():
    async with arcade() as host:
        connection = SshConnection(host.server, "127.0.0.1", ("127.0.0.1", host.port), False)
        connection.begin_auth("ada")
        connection.validate_public_key("ada", KEY.convert_to_public())
        assert not connection.begin_auth("guest")
        connection.auth_completed()
        assert not connection._key


@in_a_loop
async def test_the_cpu_limit_costs_a_player_frames_and_no_ticks():
    async with arcade(cpu_share=1e-6, cpu_burst=0.3) as host:
        client = await (await host.play("snake --mode wrap --seed 1")).sees("Move to start")
        client.send(UP)
        await until(lambda: host.games[0].ticks)
        (player,) = host.server.players
        player._cpu.spend(1, asyncio.get_running_loop().time())
        sent, ticks = player._terminal._sent, host.games[0].ticks
        await until(lambda: host.games[0].ticks > ticks + 3)
        assert player._terminal._sent == sent


@in_a_loop
async def test_a_watcher_is_not_idle():
    async with arcade(idle_seconds=0.6) as host:
        player = await (await host.play("snake --mode wrap")).send(UP).sees("Score")
        watcher = await (await host.play("")).send("8jj\r\r").sees("Watching")
        while next(iter(host.server.lobby.players)).activity.room.tick < 15:
            player.send("x")
            await asyncio.sleep(0.05)
        assert len(host.server.players) == 2
        await watcher.sees("No key for")
