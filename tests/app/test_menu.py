from pathlib import Path

import pytest

from termgames.app.scenes import menu
from termgames.games import catalog
from termgames.storage import places
from termgames.terminal.encoder import Encoder
from tests.support import DOWN, EVERY_MODE, LEFT, RIGHT, UP
from tests.support.fake_host import FakeHost, FakeServer
from tests.support.looks import shown

ENTER = "\r"


def test_the_title_screen_lists_everything():
    text = FakeHost().text
    assert all(
        word in text for word in ("Snake", "Jumper", "Chase", "Daily", "Replays", "Settings")
    )


@pytest.mark.parametrize(("keys", "game"), [("1", "snake"), ((DOWN, DOWN, ENTER), "chase")])
def test_a_game_is_at_most_three_keys_away_and_q_comes_back(keys, game):
    host = FakeHost().press(*keys)
    assert host.game.setup.game == game
    assert "saved run is waiting" in host.press(RIGHT, "q").text
    assert host.press("q").session.exit_status == 0


def test_every_mode_has_a_moving_preview_and_can_be_chosen():
    host, played = FakeHost(), []
    for game, _ in EVERY_MODE:
        if played and played[-1][0] != game:
            host.press(DOWN)
        assert host.text != host.wait(0.6).text
        played.append(host.press(ENTER).game.setup[:2])
        host.press("q", RIGHT)
    assert played == EVERY_MODE


def test_the_preview_stops_after_a_minute_without_a_key():
    host = FakeHost().wait(59)
    assert host.console.deadline
    assert host.wait(2).console.deadline is None
    assert host.press(LEFT).console.deadline


@pytest.mark.parametrize("screen", "56")
def test_a_finished_run_can_be_watched_from_scores_and_from_replays(screen):
    host = FakeHost(settings='name = "小明"').press("1", UP).wait(3).press("q", screen)
    assert "snake classic" in host.text
    assert "小明" in host.press(ENTER).text
    assert "Game over" in host.wait(3).text


def test_settings_are_saved_with_the_players_comments():
    path = Path(places.config_file())
    path.parent.mkdir(parents=True)
    path.write_text('# mine\nTheme = "night"  # dark\n')
    host = FakeHost(settings=path.read_text()).press("7", ENTER, *"Zoë q", ENTER, DOWN, RIGHT)
    assert host.session.name == "Zoë q"
    assert path.read_text("utf-8") == '# mine\nTheme = "lcd"  # dark\nname = "Zoë q"\n'


def test_a_key_can_be_rebound_but_not_twice():
    host = FakeHost().press("7", UP, ENTER, "w")
    assert "'w' is already the key for up" in host.text
    host.press(ENTER, "x", "x", "1", "q")
    assert "x quit" in host.text
    assert 'quit = ["x"]' in Path(places.config_file()).read_text()


def test_flags_beat_the_settings():
    settings = 'theme = "lcd"\n[snake]\nmode = "wrap"\nfps = 15'
    host = FakeHost("snake --fps 20 --theme paper", settings=settings)
    assert (host.game.setup.mode, host.game.tick_rate) == ("wrap", 20)
    assert host.session.settings.theme == "paper"


def test_the_layout_is_chosen_in_the_settings_and_q_then_steers():
    host = FakeHost().press("7", *[DOWN] * 8, RIGHT)
    assert "◀ azerty ▶" in host.text
    assert "x quit" in host.press("x", "q").text
    assert host.press("1", "z", "q").wait(0.15).game.snapshot()["heading"] == "left"


@pytest.mark.parametrize("size", [(46, 14), (80, 23), (67, 40), (120, 35), (200, 55), (190, 19)])
@pytest.mark.parametrize("flags", ["", "--ascii"])
def test_the_menu_and_the_lists_fill_any_window(size, flags):
    FakeHost("snake").press(UP).wait(3)
    host = FakeHost(flags, size=size)
    for keys, word in (("", "Settings"), ("5", "player"), ("q6", "snake classic"), ("q7", "Theme")):
        rows = [y for y, line in enumerate(host.press(*keys).terminal.lines) if line.strip(" ·.+")]
        assert word in host.text and rows[-1] - rows[0] >= 0.8 * size[1]


@pytest.mark.parametrize("size", [(46, 14), (80, 24), (120, 35)])
def test_the_menu_scrolls_to_any_number_of_games(monkeypatch, size):
    for number in range(20):
        monkeypatch.setitem(
            catalog.GAMES, f"game{number}", catalog.GAMES["chase"]._replace(name=f"game{number}")
        )
    host = FakeHost(size=size)
    assert "Settings" not in host.text and "▼" in host.text
    assert "Settings" in host.press(UP).text and "▲" in host.text
    assert "Theme" in host.press(ENTER).text


def test_a_list_scrolls_to_its_last_row():
    assert "Key for quit" in FakeHost(size=(46, 14)).press("7", UP).text


def test_left_and_right_turn_to_another_table_of_scores():
    for name, speed in (("ada", 10), ("bo", 20)):
        FakeHost(f"snake --fps {speed}", name=name).press(UP).wait(3)
    host = FakeHost().press("5")
    assert "10 fps" in host.text and " ada " in host.text
    assert "20 fps" in host.press(RIGHT).text and " bo " in host.text and " ada " not in host.text


def test_a_size_chosen_in_one_mode_gives_way_to_a_level_chosen_in_another():
    host = FakeHost().press("o", DOWN, RIGHT, "\r", *[RIGHT] * 3, "o", DOWN, RIGHT, "\r")
    assert host.press(*[LEFT] * 3, "\r").game.board.is_level


@pytest.mark.parametrize("keys", ["x", DOWN, LEFT])
def test_all_who_see_a_preview_share_its_game_its_picture_and_its_bytes(keys, monkeypatch):
    server, paints = FakeServer(), []
    names = ("ada", "bo", "cy")
    hosts = [server.connect(name=name).press(keys).wait(0.3) for name in names]
    paint = Encoder._paint
    monkeypatch.setattr(Encoder, "_paint", lambda *given: paints.append(paint(*given)))
    frames = hosts[0].wakeups
    server.wait(1)
    assert 0 < len(paints) <= hosts[0].wakeups - frames
    hosts[1].session.notify("A notice that is long enough to cover some of the preview. " * 3)
    hosts[1].wait(0.3).session.notify("")
    hosts[2].press("5").wait(0.3).press("q", *[UP] * (4 - keys.count(DOWN)))
    server.connect(name="di", size=(100, 30)).wait(0.5)
    for host in hosts:
        before = shown(host.terminal.screen)
        assert shown(host.press("\x0c").terminal.screen) == before  # which repaints it all
        assert f"You are {host.session.name}" in host.text and "4 online" in host.text


def test_a_preview_that_has_stopped_for_one_player_goes_on_for_another(monkeypatch):
    monkeypatch.setattr(menu, "PREVIEW_SECONDS", 1)
    monkeypatch.setattr(menu, "IDLE_SECONDS", 0.2)
    server = FakeServer()
    ada, bo = server.connect(), server.connect(name="bo").wait(1.2)
    stopped, moving = ada.text, bo.press("x").text
    assert bo.wait(0.6).text != moving and ada.text == stopped
