"""Plugins that work, that are broken, and that have been removed."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import pytest

import termgames
from termgames.app.commands import build_parser
from termgames.games import catalog, plugins
from termgames.games.validation import RESERVED_GAMES, RESERVED_OPTIONS
from termgames.storage import places
from termgames.storage.settings import Settings
from tests.support import DOWN, KNOWN_GAMES, RIGHT, TERMGAMES, UP
from tests.support.fake_host import FakeHost, FakeServer
from tests.support.ssh import Arcade, make_key, ssh
from tests.support.tty import Tty, choose

ENTER = "\r"


def changed(fields):
    return {"init": f"from termgames.api import *\nLISTING = LISTING._replace({fields})"}


def with_mode(fields):
    return changed(f"modes=(CLASSIC._replace({fields}),)")


def with_option(name):
    return with_mode(f"options=(Option({name!r}, 'N', '', str),)")


def late(code):
    """In the fifth tick, which only the preview reaches."""
    return {"core": ("        self.y += 1", f"        self.y += 1\n        if self.y == 5: {code}")}


BROKEN = [
    ({"init": "import nowhere"}, "No module named 'nowhere' (toy_0"),
    ({"init": "def ("}, "SyntaxError"),
    ({"init": "raise SystemExit(3)"}, "SystemExit: 3"),
    ({"init": "print('\\x1b[2Jhello')"}, "it printed '\\x1b[2Jhello'"),
    ({"init": "input()"}, "EOFError"),
    ({"init": "LISTING = CLASSIC"}, "which is not a Listing"),
    ({"name": "Toy Box"}, "needs a name of"),
    ({"name": "snake"}, "another game has that name"),
    ({"name": "scores"}, "a name that is taken"),
    ({"name": "daily"}, "a name that is taken"),
    ({"name": "keys"}, "a name that is taken"),
    ({"entry": "other"}, "its Listing is called 'toy'"),
    (changed("modes=CLASSIC"), "modes must be a tuple of Mode"),
    (changed("modes=()"), "it has no modes"),
    (changed("twists=(Twist('a', 'nope'),)"), "mode must be one of classic"),
    (changed("icon=(__file__, 'none.txt')"), "FileNotFoundError"),
    (with_mode("help='One line.'"), "help must be a tuple of str"),
    (with_mode("medals=(1, 2, 3, 4)"), "three scores"),
    (with_mode("hints=((('fire',), 'fire'),)"), "'fire', which has no keys"),
    (with_mode("rooms=Rooms('a', 9, 2)"), "seats <= 8"),
    (with_mode("preview={'size': 3}"), "no option 'size'"),
    (with_mode("rules=lambda: __import__('nowhere')"), "No module named 'nowhere'"),
    (with_option("seed"), "the option 'seed' has a name that is taken"),
    (with_option("fps"), "the option 'fps' has a name that is taken"),
    ({"view": "exit()"}, "SystemExit"),
    ({"view": ("return frame", "pass")}, "`draw` gives None"),
    ({"view": ("yellow", "mauve")}, "'mauve', and there is no such ink"),
]


@pytest.mark.parametrize(("changes", "says"), BROKEN, ids=[says[:16] for _, says in BROKEN])
def test_a_broken_plugin_is_named_once_and_skipped(install, cli, changes, says):
    install(**changes)
    install("sound")
    status, output, errors = cli("scores")
    assert (status, output) == (0, "No scores yet.\n")
    assert errors.count("\n") == 1 and "(toy_0 1.0) is broken" in errors and says in errors
    assert list(catalog.GAMES) == [*KNOWN_GAMES, "sound"]
    assert catalog.GAMES["snake"] is KNOWN_GAMES["snake"]


@pytest.mark.parametrize("command", ["--help", "completion bash", "completion zsh", "doctor"])
def test_a_command_goes_on_without_it(install, cli, command):
    install(view="1 / 0")
    install("sound", init=("five falling", "100% of the"))
    status, output, errors = cli(*command.split())
    assert status == 0 and "sound" in output and (output + errors).count("is broken") == 1


@pytest.mark.parametrize("command", ["toy", "check toy", "scores toy"])
def test_asking_for_it_gets_the_reason(install, cli, command):
    install(view="1 / 0")
    status, _, errors = cli(*command.split())
    assert status == 2 and errors.count("\n") == 1 and "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    "changes",
    [
        late("1 / 0"),
        late("exit()"),
        late("print('hello')"),
        {"view": ('"yellow"', '"mauve" if self.game.y > 4 else "yellow"')},
    ],
)
def test_the_menu_outlives_a_preview_that_fails_later(install, changes):
    install(**changes)
    host = FakeHost().press(DOWN, DOWN, DOWN)
    assert "★" in host.text and "This game is broken" in host.wait(1).text
    assert "toy is broken" in host.press(ENTER).text
    assert host.press(UP, DOWN, "1").game.setup.game == "snake" and len(plugins.untold) == 1


def test_the_reserved_names_are_all_that_could_clash():
    def subcommands(parser):
        return next(a for a in parser._actions if isinstance(a, argparse._SubParsersAction)).choices

    commands = subcommands(build_parser())
    rows = FakeServer().connect().scene._rows
    assert {*commands, *rows, *Settings._fields} - {*KNOWN_GAMES, "games"} <= RESERVED_GAMES
    own = {option.name for option in KNOWN_GAMES["snake"].options()}
    for parser in (commands["snake"], subcommands(commands["tournament"])["snake"]):
        flags = {flag[2:] for flag in parser._option_string_actions if flag[2:].isidentifier()}
        assert flags - own <= RESERVED_OPTIONS
    assert set(vars(build_parser().parse_args(["snake"]))) - own <= RESERVED_OPTIONS


@pytest.mark.parametrize("size", [(46, 14), (68, 19), (120, 35)])
def test_a_long_name_is_whole_in_the_menu(install, size):
    install("minesweeper-plus")
    assert "4 Minesweeper-plus " in FakeHost(size=size).press(DOWN, DOWN, DOWN).text


def test_a_plugin_gets_saves_scores_replays_ghosts_and_the_daily(install, cli, scores):
    install()
    host = FakeHost().press("4", RIGHT).wait(1)
    assert "saved run is waiting" in host.press("q").text
    assert host.press(ENTER).game.ticks >= 15 and "Rank 1" in host.press("p").play_out().text
    assert "Verified" in cli("replay", 1, "--verify")[1]
    assert "tied" in FakeHost("toy --ghost 1").press(RIGHT).wait(0.1).text
    FakeHost("toy --daily").press(RIGHT).play_out()
    assert [row["game"] for row in scores()] == ["toy", "toy"] and "daily" in cli("scores")[1]


def test_a_late_key_is_put_back_in_a_plugin_too(install):
    install()

    def first_step(settings):
        host = FakeHost("toy --seed 1", round_trip=0.3, settings=settings, is_remote=True)
        run = host.press(DOWN).wait(2).press(RIGHT).wait(1).scene.room.match.run()
        host.play_out()
        return run.times[-1]

    assert first_step("") < first_step('lag = "off"')


def test_python_loads_only_the_plugin_that_it_names_and_no_terminal_code(install):
    install()
    install("other", init="exit()")
    script = """
import sys, termgames
termgames.new_game("toy", seats=2).step("left:1")
print([name for name in sys.modules if "termina" in name or "toy_1" in name])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
    with pytest.raises(termgames.BadInput, match=r"'other' .* is broken: SystemExit"):
        termgames.new_game("other")
    with pytest.raises(termgames.BadInput, match="one of snake, jumper, chase, toy, not"):
        termgames.new_game("pong")


def write_settings(text):
    (path := Path(places.config_file())).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_wrong_setting_gets_one_line_even_from_a_careless_parser(install, cli):
    install(**changed("frame_rate=FRAME_RATE._replace(parse=int)"))
    write_settings('[toy]\nfps = "fast"')
    status, _, errors = cli()
    assert status == 2 and "config.toml: toy.fps" in errors


def test_a_built_in_game_neither_loads_plugins_nor_looks_for_them(install):
    install()
    write_settings("[toy]\nfps = 5\ndepth = 3\n")
    script = """
import sys
from termgames.cli import main
main(["--theme", "lcd", "snake"])
print("loaded:", [name for name in sys.modules if "toy_" in name or "games.plugins" in name])"""
    with Tty(sys.executable, "-c", script) as tty:
        tty.sees("Score").send("q").sees("loaded: []")


@pytest.mark.slow
def test_mistakes_and_prints_are_shown_once_the_picture_has_gone(install):
    install(init="1 / 0")
    install("snakes", **late("print('fell', self.ticks)"))
    write_settings("[snek]\nfps = 5\n[snakes]\nfps = 5\n[tetris]\nspeed = 1\n")
    with Tty(*TERMGAMES, size=(200, 30)) as tty:
        tty.sees("Snakes", "Settings").send("q").sees("'toy' (toy_0 1.0) is broken")
        assert tty.exit_status() == 0 and tty.is_restored and tty.text.count("termgames: ") == 2
        assert "[snek] is ignored, as no such game is installed: did you mean [snake]?" in tty.text
    with Tty(*TERMGAMES, "snakes", "--autopilot") as tty:
        assert "fell" not in tty.sees("4 to fall").text
        tty.send("q").sees("fell 5")


def test_removing_a_plugin_loses_nothing(install, cli, scores):
    options = "options=(Option('stars', 'N', '', whole_number(1, 9), 5, setting='stars'),)"
    changes = with_mode(options) | {"core": ("tuning: Tuning", "tuning: Tuning, stars")}
    install(**changes)
    path = write_settings(section := "[toy]\nstars = 3  # mine\n")
    FakeHost("toy", settings=section).press(RIGHT).play_out()
    FakeHost("toy --daily").press(RIGHT).play_out()
    FakeHost("toy", settings=section).press(RIGHT).wait(1).press("q")
    stored = scores()

    install.remove()
    assert scores() == stored and "toy classic, 3 (1 run)" in cli("scores", "toy")[1]
    assert cli("replay", 1, "--verify")[0] == cli("scores", "pong")[0] == 2
    assert "[toy] in the settings: no such game" in cli("doctor")[1]
    host = FakeHost(settings=section).press(UP, UP, UP, UP)
    assert "Streak 1" in host.text
    for screen in "56":
        for key in (ENTER, "g"):
            assert "toy classic" in host.press(screen).text
            assert "Sorry, game must be one of" in host.press(key).text
            host.press("q")
    host.press("7", DOWN, RIGHT, "q", "1", UP).play_out()
    assert 'theme = "lcd"' in path.read_text() and section in path.read_text()

    install(**changes)
    host = FakeHost("toy", settings=path.read_text())
    assert host.game.ticks >= 15 and host.game.setup.options == {"stars": 3}
    assert "Verified" in cli("replay", 1, "--verify")[1]


@pytest.mark.slow
def test_an_account_keeps_a_removed_plugins_settings(install, tmp_path):
    changes = changed("modes=(CLASSIC, CLASSIC._replace(name='zen'))")
    key = make_key(tmp_path / "key")

    def in_settings(row, then):
        with (
            Arcade(tmp_path / "arcade") as arcade,
            Tty(*ssh(arcade.port, key=key), size=(80, 40)) as tty,
        ):
            tty.sees("Settings").send(UP + UP + ENTER).sees("Theme")
            choose(tty, row)
            then(tty)
            arcade.process.terminate()
            arcade.logs("everything stored")

    install(**changes)
    in_settings("Toy mode", lambda tty: tty.send(RIGHT).sees("◀ zen ▶"))
    install.remove()
    in_settings("Theme", lambda tty: tty.send(RIGHT).sees("◀ lcd ▶"))
    install(**changes)
    in_settings("Theme", lambda tty: tty.sees("◀ zen ▶", "◀ lcd ▶"))


@pytest.mark.slow
def test_a_server_names_broken_plugins_and_outlives_one_that_exits(install, tmp_path):
    install("early", init="exit()")
    install(**late("exit()"))
    with Arcade(tmp_path / "arcade") as arcade:
        for command, key in (("toy", RIGHT), ("toy --room a", ENTER)):
            with Tty(*ssh(arcade.port, command)) as tty:
                assert tty.sees("Score").send(key).exit_status() != 0
        with Tty(*ssh(arcade.port)) as tty:
            choose(tty.sees("Settings"), "Toy").sees("This game is broken")
        arcade.logs("'toy' .* is broken")
        answer = subprocess.check_output(ssh(arcade.port, "scores --json", tty=False))
        assert isinstance(json.loads(answer), list) and arcade.log.count("'early'") == 1
