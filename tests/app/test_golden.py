"""Every mode and screen, against the pictures in `tests/golden/`.

To renew them, run `pytest tests/app/test_golden.py --renew-golden`, and read the diff.
"""

import shutil

import pytest

from termgames.app.scenes.replay import ReplayScene
from termgames.app.verify import read_replay
from tests.support import DOWN, EVERY_MODE, FIXTURES, LEFT, RIGHT, UP
from tests.support.fake_host import FakeHost, FakeServer
from tests.support.golden import FOLDER, as_text

ENTER = "\r"


@pytest.fixture
def golden(request, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 11)  # every seed that nobody chose

    def check(name, host):
        text = as_text(host.session.draw(), host.console.size)
        path = FOLDER / f"{name}.txt"
        if request.config.getoption("--renew-golden"):
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8")

    return check


@pytest.fixture
def scores(home):
    (home / "termgames").mkdir()
    shutil.copy(FIXTURES / "v1" / "termgames.db", home / "termgames")


def replay(name, **options):
    run = read_replay(FIXTURES / "v1" / f"{name}.json")
    return FakeHost(scene=lambda session: ReplayScene(session, run), **options)


@pytest.mark.parametrize("name", [path.stem for path in sorted(FIXTURES.glob("v1/*.json"))])
def test_a_mode_in_play(golden, name):
    golden(name, replay(name).press("6").wait(1.01))
    golden(f"{name}-ascii", replay(name, command="--ascii").press("6").wait(1.01))


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_a_mode_at_its_start_and_its_end(golden, game, mode):
    host = FakeHost(f"{game} --mode {mode} --fps 30")
    golden(f"{game}-{mode}-ready", host)
    golden(f"{game}-{mode}-help", host.press("?"))
    if mode == "wrap":
        host = FakeHost("snake --mode wrap --size 4x4 --fruit 13")
    golden(f"{game}-{mode}-over", host.press("x", UP).play_out())


@pytest.mark.parametrize("size", [(46, 14), (80, 23), (120, 35)])
@pytest.mark.parametrize("name", ["snake-maze", "snake-arena", "jumper-climb", "chase-hunt"])
def test_a_mode_in_another_window(golden, name, size):
    golden("{}-{}x{}".format(name, *size), replay(name, size=size).press("6").wait(1.01))


@pytest.mark.parametrize("size", [(46, 14), (120, 35)])
def test_the_other_screens_in_another_window(golden, scores, size):
    for name, keys in {"menu": "", "scores": "5", "settings": "7", "help": "2?"}.items():
        golden("{}-{}x{}".format(name, *size), FakeHost(size=size).press(*keys).wait(1.01))
    host = FakeHost("snake --fruit 99", size=size).press(RIGHT)
    golden("new-best-{}x{}".format(*size), host.wait(3))


def test_a_window_that_is_too_small(golden):
    golden("too-small", FakeHost("chase", size=(30, 8)))


def test_the_states_of_play(golden):
    host = FakeHost("snake").press(RIGHT).wait(0.25)
    golden("play-turning", host.press(UP))
    golden("play-paused", host.press("p"))
    golden("play-counting", host.press("p").wait(0.6))
    golden("play-crashing", host.wait(2.2))


def test_the_autopilot(golden):
    host = FakeHost("snake --size 6x6 --autopilot").press("+", "+")
    golden("autopilot", host.wait(2.01))
    golden("autopilot-won", host.play_out())


def test_the_duel(golden):
    host = FakeHost("snake --players 2")
    golden("duel-ready", host)
    golden("duel-help", host.press("?"))
    golden("duel-round", host.press("x", UP).wait(1.5))
    golden("duel-over", host.press(UP).play_out(keys=UP))


def test_the_ends_of_a_replay(golden):
    golden("replay-paused", replay("snake-arcade").press("3", " "))
    golden("replay-over", replay("snake-arcade").press("\x1b[F"))


def test_the_menu(golden):
    host = FakeHost()
    for game in ("snake", "jumper", "chase", "daily"):
        golden(f"menu-{game}", host.wait(3.01))
        host.press(DOWN)
    golden("menu-maze", FakeHost().press(LEFT, LEFT).wait(3.01))
    golden("menu-arena", FakeHost().press(LEFT).wait(3.01))
    golden("menu-ascii", FakeHost("--ascii").wait(3.01))


def test_the_lists(golden, scores):
    golden("scores", FakeHost().press("5"))
    golden("replays", FakeHost().press("6", DOWN))
    golden("settings", FakeHost().press("7", DOWN))
    golden("settings-name", FakeHost().press("7", ENTER, "Z", "o"))


def test_an_empty_list(golden):
    golden("scores-empty", FakeHost().press("5"))


def test_the_screens_of_a_server(golden):
    server = FakeServer()
    ada = server.connect("snake --room pals", "ada")
    server.connect("snake --room pals", "guest 1")
    watcher = server.connect("", "bo")
    server.wait(0.5)
    golden("online-menu", watcher)
    ada.press(UP, LEFT)
    server.wait(3)
    golden("online-arena", ada)
    golden("online-list", watcher.press("8"))
    golden("online-watching", watcher.press(ENTER))
    golden("online-arena-help", ada.press("?"))
    ada.press("x", "q")
    server.wait(0.1)
    golden("online-watching-nobody", watcher)
