"""Playing, on a fake clock."""

import re
from typing import get_args

import pytest

from termgames.app.decoration import CONFETTI_SECONDS
from termgames.app.play_states import TRANSITIONS, Effect, State
from termgames.app.scenes import play
from termgames.games.jumper.tower import STOREY, Platform
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.theme import THEMES
from tests.support import DOWN, EVERY_MODE, LEFT, RIGHT, UP
from tests.support.fake_host import FakeHost
from tests.support.looks import drawn, shown

FOCUS_OUT, FOCUS_IN = "\x1b[O", "\x1b[I"
TERMINALS = [
    "xterm", "xterm-256color", "screen", "tmux-256color", "linux", "vt100", "putty", "xterm-kitty",
    "xterm-ghostty", "never-heard-of-it", "",
]  # fmt: skip


def head(host):
    return host.game.snapshot()["body"][0]


def hero(host):
    return host.game.snapshot()["hero"]


def assert_is_current(host):
    """The terminal shows the last frame. Whether that frame is right is for `test_golden`."""
    settings, profile = host.session.settings, host.console.link.profile
    profile = profile._replace(charset="ascii") if settings.ascii else profile
    palette, screen = escape_codes_for(profile, settings.theme).palette, host.terminal.screen
    assert shown(screen) == drawn(host.session.draw(), palette, screen)


def test_a_game_waits_and_its_first_key_is_a_move():
    host = FakeHost("snake")
    wakeups = host.wakeups
    assert (host.wait(5).game.ticks, host.wakeups) == (0, wakeups)
    assert head(host.press(UP)) == [19, 9]


def test_keys_never_change_the_speed():
    host = FakeHost("snake --mode wrap --fps 10").press(*[RIGHT] * 205, gap=0.01)
    assert host.game.ticks == 21


def test_the_head_turns_before_the_next_step():
    host = FakeHost("snake --ascii").press(RIGHT).wait(0.02)
    assert ":>" in host.text
    host.press(UP)
    assert "^^" in host.text and host.game.ticks == 1


@pytest.mark.parametrize("fps", [1, 7, 30, 120])
def test_the_chase_has_the_same_speed_at_any_frame_rate(fps):
    host = FakeHost(f"chase --mode classic --seed 1 --fps {fps}").press(RIGHT).wait(1.001)
    assert host.game.snapshot()["hero"] == [pytest.approx(374 + 256 * 31 / 30), 194]


@pytest.mark.parametrize("key", ["p", "P", "з", "\x1b"])
def test_a_pause_shows_the_board_and_costs_nothing(key):
    host = FakeHost("snake --ascii").press(RIGHT, key).wait(0.5)
    assert "Paused" in host.text and "[][]:>" in host.text
    before = (host.wakeups, len(host.terminal.output), host.game.ticks)
    host.wait(600)
    assert (host.wakeups, len(host.terminal.output), host.game.ticks) == before


@pytest.mark.parametrize("keys", [("p", "p"), (FOCUS_OUT, FOCUS_IN), ("?", "x")])
def test_resuming_counts_down(keys):
    host = FakeHost("snake").press(RIGHT, *keys)
    assert "Ready  3" in host.text
    assert host.wait(1.4).game.ticks == 1
    assert host.wait(0.15).game.ticks == 2


def test_a_key_skips_the_count():
    assert head(FakeHost("snake").press(RIGHT, "p", "p", DOWN)) == [20, 11]


def test_game_over_and_instant_restart():
    host = FakeHost("snake").press(UP, "r").wait(3 + CONFETTI_SECONDS)
    assert "Game over" in host.text and "Rank 1 of 1" in host.text
    assert host.console.deadline is None
    assert "Move to start" in host.press("r").text


def test_filling_the_board_wins():
    assert "You win" in FakeHost("snake --size 4x4 --autopilot").wait(20).text


@pytest.mark.parametrize("size", [(39, 24), (80, 11), (1, 1), (0, 0)])
def test_a_small_window_pauses_and_the_run_survives(size):
    host = FakeHost("snake").press(RIGHT).resize(*size).wait(30)
    assert ("Needs 40x14" in host.text) == (min(size) > 1)
    assert "Paused" in host.resize(80, 24).text
    assert head(host.press("p", UP)) == [20, 9]


def test_a_resize_recentres_and_takes_the_largest_scale():
    host = FakeHost("snake").press(RIGHT)
    for size, columns in (((100, 30), 2), ((41, 15), 1), ((160, 45), 4), ((500, 200), 12)):
        assert host.resize(*size).scene.screen.view.layout.size == columns
        assert_is_current(host)


def test_ctrl_l_repaints():
    host = FakeHost("snake")
    clean = host.text
    host.terminal.feed(b"\x1b[5;5HMessage from root")
    assert host.press("\x0c").text == clean


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
@pytest.mark.parametrize("flags", ["", "--ascii"])
def test_every_mode_plays_and_helps_in_80x24_and_never_clears(game, mode, flags):
    host = FakeHost(f"{game} --mode {mode} --seed 5 --autopilot {flags}").press("+", "+").wait(2)
    assert host.game.ticks >= 80 and "Score" in host.text
    assert_is_current(host)
    assert all(line in host.press("?").text for line in host.scene.mode.help[:1])
    assert all(line in host.text for line in host.scene.mode.help)
    assert b"\x1b[2J" not in host.terminal.output
    assert host.terminal.output.isascii() == bool(flags)


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
@pytest.mark.parametrize("size", [(80, 24), pytest.param((170, 50), marks=pytest.mark.slow)])
def test_every_mode_comes_to_an_end_by_its_own_rules(game, mode, size):
    options = "--size 4x4 --fruit 13" if mode == "wrap" else ""  # going straight on is safe there
    host = FakeHost(f"{game} --mode {mode} --seed 5 --fps 1 {options}", size=size).press(UP)
    text = host.play_out(keys=(LEFT + DOWN) * (mode == "arena")).text
    assert "Game over" in text and f"Score {host.game.score}" in text


@pytest.mark.parametrize("term", TERMINALS)
def test_every_kind_of_terminal_scrolls_the_tower(term):
    host = FakeHost("jumper --autopilot --seed 1", env={"TERM": term}).press("+", "+").wait(1)
    assert host.game.bodies[0].highest > 150
    assert_is_current(host)
    host.terminal.feed(host.console.close(host.now))
    assert host.terminal.is_restored


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("env", [{}, {"TERM": "xterm"}, {"NO_COLOR": "1"}, {"LANG": "C"}])
def test_every_theme_is_legible_at_every_depth(theme, env):
    host = FakeHost(f"snake --seed 1 --theme {theme}", env=env).press(RIGHT, "p")
    looks = shown(host.terminal.screen)
    assert all(word in host.text for word in ("Score", "Paused", "quit"))
    assert all(look[1] != look[2] for look in looks.values() if len(look) == 3)
    view, snake = host.scene.screen.view, host.game.snakes[0]
    cells = (0, snake.body[0], snake.body[1], *host.game.food)
    pairs = {(looks[x, y + 1], looks[x + 1, y + 1]) for x, y in map(view.place, cells)}
    assert len(pairs) == 4


@pytest.mark.parametrize(("column", "is_ascii"), [(3, False), (4, True), (6, True)])
def test_a_terminal_whose_widths_differ_gets_ascii_art_unasked(column, is_ascii):
    host = FakeHost("snake")
    host.console.link.open(host.now)
    assert host.press(f"\x1b[1;{column}R").text.isascii() == is_ascii


def test_without_releases_a_direction_stays_on_until_a_stop():
    host = FakeHost("chase --mode classic --seed 1").press(RIGHT).wait(0.5)
    x = hero(host)[0]
    assert hero(host.wait(0.1))[0] > x
    stopped = hero(host.press(" "))
    assert hero(host.wait(1)) == stopped


def test_with_releases_holding_is_real():
    host = FakeHost("chase --mode classic --seed 1", kitty=True)
    x, y = hero(host.press(RIGHT, DOWN).wait(0.2).press("\x1b[1;1:3C"))
    assert hero(host.wait(0.2))[0] == x and hero(host)[1] > y
    stopped = hero(host.press("\x1b[1;1:3B"))
    assert hero(host.wait(1)) == stopped


@pytest.mark.parametrize("kitty", [False, True])
def test_a_jump_does_not_cancel_the_held_direction(kitty):
    host = FakeHost("jumper --mode classic", kitty=kitty).press(LEFT, " ", gap=0.05).wait(0.6)
    body = host.game.snapshot()
    assert body["state"] == "ground" and host.wait(0.1).game.snapshot()["x"] == body["x"] - 30


def test_the_jumper_shows_its_state_and_a_trail():
    host = FakeHost("jumper --mode classic --ascii --seed 1").press(" ", " ", gap=0.25)
    assert "double jump  Jumps .." in host.text
    assert host.text.count("+") > 3


def test_a_duel_is_wasd_against_the_arrows():
    snapshot = FakeHost("snake --players 2").press("w", DOWN).wait(0.15).game.snapshot()
    assert (snapshot["body"][0], snapshot["rivals"][0][0]) == ([7, 8], [29, 10])


def test_the_points_for_a_fruit_do_not_hide_the_head():
    host = FakeHost("snake --seed 1")
    game = host.game
    game.add_fruit(game.snakes[0].body[0] - game.board.width)
    assert "+1" in host.press(UP).text
    assert "°°" in host.wait(0.15).text


def test_a_duel_has_its_own_help_and_follows_the_bindings():
    host = FakeHost("snake --players 2", settings="layout = 'azerty'")
    assert "head-on" in host.press("?").text and "ZQSD 0 : 0 Arrows" in host.text
    assert head(host.press(" ", "z", "q").wait(0.15)) == [6, 9]
    assert host.press("x").session.exit_status == 0


def test_a_duel_ends_with_its_winner_and_no_rank():
    text = FakeHost("snake --players 2").press(UP).play_out(keys=UP).text
    assert "WASD wins" in text and "Rank" not in text and "Game over" not in text


def test_the_last_key_of_a_burst_counts():
    host = FakeHost("snake").press(RIGHT).press(RIGHT * 50 + DOWN).wait(0.1)
    assert head(host) == [20, 11]


def on_a_platform():
    """A climber who has landed with Right still on, a moment after pressing it."""
    host = FakeHost("jumper --seed 1")
    host.game.tower.at = {0: host.game.tower.at(0), 1: Platform(1, 240, 200)}.get
    host.press(UP).wait(0.1).press(RIGHT).wait(0.5)
    assert host.game.snapshot()["height"] == STOREY
    return host


def test_a_held_key_does_not_walk_off_a_platform():
    assert on_a_platform().press(*[RIGHT] * 60, gap=0.04).game.snapshot()["height"] == STOREY


def test_a_second_press_does_walk_off_a_platform():
    assert on_a_platform().press(RIGHT).wait(2.4).game.snapshot()["height"] == 0


def test_the_lava_gauge_measures_from_the_feet():
    host = FakeHost("jumper --seed 1").press(DOWN)
    host.game.bodies[0].highest = 20 * STOREY  # as after a long fall
    gauges = []
    while host.game.status == "playing":
        gauges.append(int(re.search(r"Lava +(\d+) m", host.wait(0.5).text)[1]))
    assert gauges == sorted(gauges, reverse=True) and set(gauges) == set(range(10))


def test_a_key_may_be_bound_by_its_cyrillic_letter():
    assert "Move to start" not in FakeHost("snake", settings="keys.up = 'ш'").press("ш").text


def test_a_label_replaces_a_banner():
    host = FakeHost("snake --mode maze --ascii --autopilot --seed 1")
    while host.wait(0.1).game.level == 1:
        pass
    assert "Level cleared" in host.terminal.lines[1]
    assert host.press("p").terminal.lines[1].strip("# ") == "Paused"


def test_help_is_wrapped_in_a_narrow_window():
    assert " quick " in FakeHost("snake --mode arcade", size=(50, 16)).press("?").text


def test_a_notice_shows_in_place_of_the_hints_during_play():
    host = FakeHost("snake").press(UP)
    host.session.notify("Cannot save")
    assert host.wait(0.1).terminal.lines[23].strip() == "Cannot save"


def test_every_state_can_be_reached_and_every_effect_is_used():
    states, effects = zip(*TRANSITIONS.values(), strict=True)
    assert set(states) == set(get_args(State))
    assert set(sum(effects, ())) == set(get_args(Effect)) == set(play._EFFECTS)


def test_drawing_changes_nothing():
    host = FakeHost("snake").press(RIGHT)
    host.session.resize((5, 5), blocks=True)
    assert host.session.draw().width == 5
    assert host.scene.state == "playing" and host.machine.jobs.next_due is None


def test_a_view_is_told_the_fraction_of_the_tick(monkeypatch):
    host, moments = FakeHost("snake").press(RIGHT), []
    draw = host.scene.screen.view.draw
    monkeypatch.setattr(host.scene.screen.view, "draw", lambda m: moments.append(m) or draw(m))
    host.wait(0.025).press(UP)
    assert moments[-1].fraction == pytest.approx(0.25)


def test_the_keypad_steers_and_its_digits_still_pick_in_the_menu():
    assert head(FakeHost("snake").press("8")) == [19, 9]
    assert FakeHost().press("2").game.setup.game == "jumper"


def test_a_pause_lets_go_of_a_direction():
    host = FakeHost("chase --mode classic --seed 1").press(RIGHT).wait(0.2).press("p", "p")
    assert hero(host) == hero(host.wait(2)) and host.scene.state == "playing"
