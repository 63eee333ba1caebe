"""A server under load, on a fake clock that only frames and keys move on."""

import asyncio
import gc
import logging
import shlex
from functools import partial, wraps
from itertools import pairwise
from selectors import DefaultSelector
from unittest.mock import Mock, call

import pytest

from termgames.app.commands import build_parser
from termgames.app.config import from_command
from termgames.app.lobby import Lobby
from termgames.app.preferences import Preferences
from termgames.app.scenes.launch import game_scene
from termgames.app.scenes.menu import IDLE_SECONDS, MenuScene
from termgames.app.session import Services, Session
from termgames.hosts.console import Console
from termgames.hosts.ssh import garbage, load
from termgames.hosts.ssh.limits import Limits
from termgames.hosts.ssh.load import Level, Load
from termgames.hosts.ssh.loop import BUSY, ConsoleLoop
from termgames.hosts.ssh.scheduler import Scheduler
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.hosts.ssh.turns import Job
from termgames.storage import places
from termgames.storage.sql import open_store
from termgames.storage.worker import JobQueue
from termgames.terminal.profile import Profile
from tests.support import DOWN, LEFT, RIGHT, UP
from tests.support.fake_host import TODAY


class FakeLoop(asyncio.SelectorEventLoop):
    """It skips to its next timer in place of sleeping."""

    now, wakeups = 1000.0, 0

    def __init__(self):
        selector = DefaultSelector()
        selector.select = self._sleep
        super().__init__(selector)

    def _sleep(self, seconds):
        self.now, self.wakeups = self.now + max(seconds, 1e-6), self.wakeups + bool(seconds)
        return []

    def time(self):
        return self.now


def on_a_fake_clock(test):
    @wraps(test)
    def run(*arguments, **named):
        with asyncio.Runner(loop_factory=FakeLoop) as runner, pytest.MonkeyPatch.context() as patch:
            for name in ("loop.monotonic", "loop.thread_time", "terminal.monotonic"):
                patch.setattr(f"termgames.hosts.ssh.{name}", runner.get_loop().time)
            patch.setattr("termgames.app.shared_room.COUNT_SECONDS", 0)
            runner.run(test(*arguments, **named))

    return run


class Ticker:
    """A player whose turns have a fixed cost. `slowdown` is for a core that others take."""

    def __init__(self, scheduler, cost, rate, is_game=True, slowdown=1):
        self.scheduler, self.cost, self.rate, self.is_game = scheduler, cost, rate, is_game
        self.job, self.times, self.slowdown = Job(self.turn), [], slowdown
        scheduler.add(self.job)

    def turn(self, now):
        self.times.append(now)
        self.scheduler.loop.now += self.cost * self.slowdown
        self.job.note_cost(self.cost, self.rate if self.is_game else 0)
        self.scheduler.wake_at(self.job, (now * self.rate + 1e-6) // 1 / self.rate + 1 / self.rate)


class Arcade:
    """Real sessions. A frame takes the seconds that its player's `cost` says, and so does a key."""

    def __init__(self, monkeypatch):
        self.scheduler, self._tasks = Scheduler(None), []
        self.lobby = Lobby(self.scheduler.run_room, 10_000)
        self._jobs = JobQueue(open_store(places.server_folder(), server=True))
        paint, key, loop = Console.paint, Session.key, self.scheduler.loop

        def costly_paint(console, *given):
            session = console.session
            session.frames.append(loop.now)
            loop.now += session.cost
            session.cost = getattr(session, "later_cost", session.cost)
            return paint(console, *given)

        def costly_key(session, *given):
            loop.now += session.cost
            key(session, *given)

        monkeypatch.setattr(Console, "paint", costly_paint)
        monkeypatch.setattr(Session, "key", costly_key)

    def submit(self, request):
        self._jobs.submit(request)
        self._jobs.run_due(self.scheduler.loop.now)
        self.scheduler.loop.call_soon(self._jobs.deliver)

    def join(self, command, cost):
        terminal = SshTerminal(Limits(), None)
        terminal.size, terminal.channel, terminal.ping = (46, 14), Mock(), lambda *_: None
        player = ConsoleLoop(terminal, Limits(), self.scheduler, self)
        services = Services(player.submit, lambda: TODAY, lobby=self.lobby)
        session = player.session = Session(services, "ada", Preferences(""))
        session.now = session.last_active = self.scheduler.loop.now
        session.cost, session.frames, session.player = cost, [], player
        session.press = lambda keys: terminal.data_received(keys.encode(), None)
        if (flags := build_parser().parse_args(shlex.split(command))).command:
            session.push(game_scene(session, from_command(flags, session.settings, TODAY, True)))
        else:
            session.push(MenuScene(session))
        self._tasks.append(asyncio.create_task(player.run(Profile())))
        return session


def start_of(room):
    """When its game began, by its ticks. Any that were dropped make that later."""
    return room.time_of(room.tick) - room.tick / room.match.game.tick_rate


def longest_gap(times):
    return max(after - before for before, after in pairwise(times))


@on_a_fake_clock
async def test_a_cheap_game_keeps_every_frame_and_the_rest_share_by_cost():
    scheduler = Scheduler(None)
    early = Ticker(scheduler, 0.0003, 10)
    crowd = [Ticker(scheduler, cost, 30) for cost in (0.001, 0.004) * 150]
    crowd += [Ticker(scheduler, 0.0001, 8, is_game=False) for _ in range(100)]
    await asyncio.sleep(2)
    late = Ticker(scheduler, 0.0003, 10)
    await asyncio.sleep(3)
    for each in (early, late, *crowd):
        each.times.clear()
    await asyncio.sleep(4)
    for each in (early, late):
        assert len(each.times) >= 39 and longest_gap(each.times) < 0.105
    assert len(crowd[0].times) == pytest.approx(4 * len(crowd[1].times), abs=4)
    assert all(each.times for each in crowd) and scheduler.load.is_full


@on_a_fake_clock
async def test_a_server_with_time_to_spare_sheds_nothing_and_an_empty_one_sleeps():
    scheduler = Scheduler(None)
    crowd = [Ticker(scheduler, 0.0005, 30) for _ in range(30)]
    await asyncio.sleep(1)
    scheduler.loop.now += 2  # a stall
    await asyncio.sleep(0.1)
    crowd[-1].times.clear()
    await asyncio.sleep(3)
    assert len(crowd[-1].times) == pytest.approx(90, abs=1) and not scheduler.load.level
    crowd += [Ticker(scheduler, 0.002, 30) for _ in range(50)]
    await asyncio.sleep(3)
    assert scheduler.load.is_full
    for each in crowd:
        scheduler.remove(each.job)
    await asyncio.sleep(0.5)
    before = scheduler.loop.wakeups
    await asyncio.sleep(3600)
    assert scheduler.loop.wakeups == before + 1 and not scheduler.load.level


@on_a_fake_clock
async def test_games_keep_their_speed_in_a_crowd_and_all_is_as_before_once_it_has_gone(
    monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "termgames")
    arcade = Arcade(monkeypatch)
    snake, arena = (arcade.join(f"snake --mode {mode}", 0.0003) for mode in ("wrap", "arena"))
    jumper, menu = arcade.join("jumper --mode classic", 0.004), arcade.join("", 0.0001)
    await asyncio.sleep(0.1)
    snake.press(UP), jumper.press(" ")
    await asyncio.sleep(0.5)
    games = [each.scenes[-1].room for each in (snake, arena, jumper)]
    began, starts = arcade.scheduler.loop.now, list(map(start_of, games))
    crowd = [Ticker(arcade.scheduler, 0.002, 30) for _ in range(100)]
    for key in (LEFT, DOWN, RIGHT):
        await asyncio.sleep(0.53)
        snake.press(key)
        pressed = arcade.scheduler.loop.now
        await asyncio.sleep(0.01)
        assert snake.frames[-1] >= pressed
    assert snake.notice == menu.notice == BUSY and snake.is_plain
    await asyncio.sleep(4)
    assert not snake.notice and not menu.notice and arcade.scheduler.load.is_full
    assert longest_gap(jumper.frames) > 0.3 > 0.11 > longest_gap(arena.frames[-50:])
    assert len([time for time in menu.frames if time > began + 2]) <= 2
    for each in crowd:
        arcade.scheduler.remove(each.job)
    await asyncio.sleep(3 * load.CALM_SECONDS + IDLE_SECONDS)
    now = arcade.scheduler.loop.now
    assert list(map(start_of, games)) == pytest.approx(starts, abs=0.001)
    assert all(room.time_of(room.tick) > now - 0.11 for room in games)
    assert not snake.is_plain and menu.frames[-3] > now - 0.5
    news = [message.split(":")[0].split()[-1] for message in caplog.messages]
    assert news == ["busy", "skipping", "full", "skipping", "busy", "normal"]


@on_a_fake_clock
async def test_those_who_go_first_leave_room_for_the_rest_on_a_third_of_a_core():
    scheduler = Scheduler(None)
    crowd = [Ticker(scheduler, 0.0002 + n / 1e7, 10, slowdown=3) for n in range(250)]
    dearer = Ticker(scheduler, 0.0004, 10, slowdown=3)
    await asyncio.sleep(3)
    assert longest_gap(dearer.times[-6:]) < 0.4 and longest_gap(crowd[0].times[-15:]) < 0.11


@on_a_fake_clock
async def test_a_fast_game_loses_every_other_frame_before_anyone_is_turned_away(monkeypatch):
    arcade = Arcade(monkeypatch)
    jumper, snake = arcade.join("jumper", 0.0005), arcade.join("snake --mode wrap", 0.0003)
    jumper.press(" "), snake.press(UP)
    for level, frames in ((Level.BUSY, 30), (Level.SKIPPING, 15)):
        arcade.scheduler.load = Mock(level=level)
        await asyncio.sleep(0.11)
        jumper.frames.clear(), snake.frames.clear()
        await asyncio.sleep(1)
        assert (len(jumper.frames), len(snake.frames)) == (frames, 10)
    await asyncio.sleep(jumper.frames[-1] + 0.07 - arcade.scheduler.loop.now)
    jumper.press("p")
    await asyncio.sleep(0.1)
    assert not jumper.is_live and not jumper.is_stale


@on_a_fake_clock
async def test_a_game_that_starts_in_a_crowd_answers_its_first_key_at_once(monkeypatch):
    arcade = Arcade(monkeypatch)
    player = arcade.join("", 0.002)
    for _ in range(300):
        Ticker(arcade.scheduler, 0.0005, 30)
    for key in "xxx1":
        await asyncio.sleep(1)
        player.press(key)
    player.later_cost = 0.0003
    while not player.presence.activity:
        await asyncio.sleep(0.001)
    player.press(UP)
    await asyncio.sleep(0.01)
    assert player.is_live
    await asyncio.sleep(1)
    assert longest_gap(player.frames[-10:]) < 0.11


@on_a_fake_clock
async def test_keys_that_wait_long_for_their_turns_stay_whole_and_cost_no_ticks(monkeypatch):
    arcade = Arcade(monkeypatch)
    jumper = arcade.join("jumper --mode classic --fps 10", 0.002)
    jumper.press(" ")
    await asyncio.sleep(0.5)
    start = start_of(room := jumper.scenes[-1].room)
    for _ in range(400):
        Ticker(arcade.scheduler, 0.001, 30)
    for _ in range(5):
        await asyncio.sleep(1)
        jumper.press(LEFT + RIGHT)
    assert longest_gap(jumper.frames) > 0.5
    assert jumper.is_live and start_of(room) == pytest.approx(start, abs=0.001)


@on_a_fake_clock
async def test_a_pause_beyond_ones_share_of_the_cpu_is_shown_once_that_is_paid_off(monkeypatch):
    snake = Arcade(monkeypatch).join("snake --mode wrap", 0)
    snake.press(UP)
    await asyncio.sleep(0.55)
    snake.player._cpu.spend(Limits().cpu_burst + 0.05, snake.now)
    snake.services = snake.services._replace(submit=Mock())  # whose answer would wake it
    snake.press("p")
    await asyncio.sleep(1)
    assert not snake.is_live and not snake.is_stale


@on_a_fake_clock
async def test_a_stall_of_a_quiet_server_is_still_dropped(monkeypatch):
    snake = Arcade(monkeypatch).join("snake --mode wrap", 0)
    snake.press(UP)
    await asyncio.sleep(0.55)
    ticks = snake.scenes[-1].game.ticks
    asyncio.get_running_loop().now += 1
    await asyncio.sleep(0.01)
    assert snake.scenes[-1].game.ticks == ticks + 1


@pytest.mark.parametrize(("command", "keys"), [("", "1q2q3q"), ("snake --mode wrap", UP + RIGHT)])
@on_a_fake_clock
async def test_a_flood_of_keys_is_read_in_short_turns_within_its_share(command, keys, monkeypatch):
    arcade = Arcade(monkeypatch)
    flooder, other = arcade.join(command, 0.001), Ticker(arcade.scheduler, 0, 100)
    flooder.player._cpu.spend(Limits().cpu_burst, arcade.scheduler.loop.now)
    flooder.press(keys * 1000)
    await asyncio.sleep(1)
    assert longest_gap(other.times) < 0.02
    assert 0 < 6000 - len(flooder.player._terminal.unread) < 400


@on_a_fake_clock
async def test_logins_start_in_order_and_more_slowly_when_it_is_busy():
    scheduler, started = Scheduler(None), {}

    async def log_in(number):
        await scheduler.pace_login()
        started[number] = scheduler.loop.now
        scheduler.load.level = Level(number >= 2)

    await asyncio.gather(*map(log_in, range(5)))
    gaps = [after - before for before, after in pairwise(started.values())]
    assert list(started) == [0, 1, 2, 3, 4]
    assert gaps == pytest.approx([0.02, 0.02, 0.02, 0.04], abs=0.001)


def levels(measure, seconds):
    """Each new level and its time. `measure` has the utilisation, lateness and players."""
    policy, changes = Load(), []
    for review in range(1, 4 * seconds):
        before = policy.level
        policy.review(review / 4, *measure(review / 4, before))
        changes += [(policy.level, review / 4)] * (policy.level != before)
    return changes


def test_a_crowd_that_shedding_copes_with_gets_full_pictures_ever_more_rarely():
    changes = levels(lambda now, level: (0.1, 0, 500) if level else (1, 0.1, 500), 2000)
    spells = [end - start for (level, start), (_, end) in pairwise(changes) if level]
    assert spells == [20, 40, 80, 160, 320, 600, 600]
    assert all(level <= Level.BUSY for level, _ in changes)


@pytest.mark.parametrize(
    ("measured", "level"),
    [
        ((0.7, 0.02, 300), Level.NORMAL),
        ((0.2, 0.5, 300), Level.NORMAL),  # late, but not for want of time
        ((0.9, 0.005, 300), Level.FULL),
        ((0.6, 0.05, 300), Level.FULL),
        ((1, 0.5, load.FEWEST_TO_FILL - 1), Level.SKIPPING),
    ],
)
def test_a_steady_load_has_a_steady_level(measured, level):
    assert [each for each, _ in levels(lambda *_: measured, 100)] == list(Level)[1 : level + 1]


def test_a_load_on_the_edge_does_not_flicker():
    def measure(now, level):
        return (0.8 if now % 4 < 2 else 0.5) - 0.1 * level, 0, 100

    assert levels(measure, 100) == [(Level.BUSY, 0.75)]


def test_garbage_is_collected_once_as_many_have_gone_as_are_here(monkeypatch):
    monkeypatch.setattr(gc, "collect", collect := Mock())
    collector = garbage.Collector(0)
    review = partial(collector.collect, players=600)
    collector.arrivals = 1199
    review(1)
    assert call() not in collect.mock_calls
    collector.arrivals += 1
    review(2), review(3), review(3 + garbage.LONGEST_SECONDS)
    assert collect.mock_calls == [call(1), call(), call(1), call()]
