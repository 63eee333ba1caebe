"""The hunt for several heroes, and the chase's ghost, twists and icon."""

from collections import Counter

import pytest

import termgames
from termgames.api import Input
from termgames.api.sheet import Sheet
from termgames.api.view import Moment
from termgames.games import catalog, chase
from termgames.games.chase.field import middle_of, tile_at
from termgames.games.chase.hunt import TUNINGS, Hunt
from termgames.games.chase.monsters import Skull, Slime
from termgames.games.chase.pilot import hunt_bot
from termgames.games.chase.running import MAX_LAG
from termgames.terminal.canvas import Canvas
from tests.support import LEFT, RIGHT
from tests.support.fake_host import FakeHost, FakeServer

ENTER, IDLE, SPEED = "\r", Input(), TUNINGS[-1].speed
NAMES = ("ada", "bo", "Cog bot", "名前です")
both_arts = pytest.mark.parametrize("blocks", [True, False], ids=["pixels", "text"])
every_size = pytest.mark.parametrize("space", [(46, 12), (80, 22), (160, 46)])


def round_of(seats, seed=1):
    return catalog.start(catalog.make_setup("chase", "hunt", seed, {})._replace(seats=seats))


def empty_round(seats=2, seed=1):
    """Its first hero is in the top row, where there is never an obstacle."""
    game = round_of(seats, seed)
    game.monsters = []
    game.heroes[0].x, game.heroes[0].y = middle_of(3)
    return game


def hold(game, way, ticks, lag=0):
    """For the first seat. No `way` is a stop."""
    held = (way,) if way else ()
    game.advance([Input(held or ("jump",), held, lag=lag), IDLE])
    for _ in range(ticks - 1):
        game.advance([Input((), held), IDLE])
    return game.heroes[0].x, game.heroes[0].y


def put(game, kind, hero):
    game.monsters.insert(0, kind(tile_at(hero.x, hero.y), 90, rest=99))


def view_of(game, space=(80, 22), blocks=True):
    kind = catalog.mode_of(game.setup).view(game)
    view = kind(game, Canvas(*kind.measure(game, space, blocks)), blocks)
    view.names = NAMES
    return view


def text(cells):
    return "".join(cell[0] for cell in cells)


def test_a_round_lasts_ninety_seconds_whatever_is_caught():
    game = round_of(3)
    bots = [hunt_bot(game, seat) for seat in range(3)]
    while game.status == "playing":
        game.advance([bot() for bot in bots])
    scores = [game.final_score(seat) for seat in game.ranking()]
    assert game.seconds == 90 and game.winner == game.ranking()[0]
    assert scores == sorted(scores, reverse=True) and scores[-1] > 500


def test_whoever_leaves_catches_nothing_and_the_last_ends_the_round():
    game = empty_round()
    put(game, Slime, game.heroes[0])
    game.leave(0)
    game.step()
    assert (game.score_of(0), game.status, game.snapshot()["heroes"][0]) == (0, "playing", None)
    game.leave(1)
    game.step()
    assert (game.status, game.winner) == ("over", None)


def test_a_bite_costs_its_hero_points_and_combo_but_nobody_time():
    game = empty_round()
    for hero in game.heroes:
        hero.score, hero.combo = 70, 3
    for left in (20, 0):
        put(game, Skull, game.heroes[0])
        game.step()
        assert [(hero.score, hero.combo) for hero in game.heroes] == [(left, 0), (70, 3)]
    assert game.last_tick == 90 * 30


def test_no_seat_is_favoured_at_the_start_or_in_a_dead_heat():
    starts, catchers, leaders = Counter(), Counter(), Counter()
    for seed in range(150):
        game = round_of(3, seed)
        starts.update((seat, hero.x, hero.y) for seat, hero in enumerate(game.heroes))
        leaders[game.ranking()[0]] += 1
        for hero in game.heroes:
            hero.x, hero.y = middle_of(3)
        game.monsters = [Slime(3, 90, rest=9)]
        game.step()
        assert sorted(game.snapshot()["scores"]) == [0, 0, 10]
        catchers[game.ranking()[0]] += 1
    for counts, kinds in ((starts, 9), (catchers, 3), (leaders, 3)):
        assert len(counts) == kinds and min(counts.values()) > 33


@pytest.mark.parametrize("seat", [0, 1])
def test_the_nearer_hero_catches_and_the_first_to_a_score_leads(seat):
    game = empty_round()
    for hero in game.heroes:
        hero.x, hero.y = middle_of(3)
    game.heroes[1 - seat].x += 30
    game.monsters = [Slime(3, 90, rest=9)]
    game.step()
    assert game.score_of(seat) == 10
    game.heroes[seat].x, game.heroes[seat].y = middle_of(9)
    game.monsters = [Slime(3, 90, rest=9)]
    game.step()
    assert game.snapshot()["scores"] == [10, 10] and game.ranking()[0] == seat


@pytest.mark.parametrize("way", ["", "left", "up"])
def test_a_late_key_lands_where_its_player_saw_the_hero(way):
    near, far = empty_round(), empty_round()
    hold(near, "right", 10)
    hold(far, "right", 15)
    assert hold(far, way, 3, lag=5) == hold(near, way, 8)


def test_a_claimed_lag_adds_no_speed():
    game = empty_round()
    start = game.heroes[0].x
    for way in ("right", "", "right", "right", "left", "right") * 3:
        assert hold(game, way, 2, lag=48)[0] - start <= game.ticks * SPEED
    stood = hold(game, "", 30)[0]
    assert hold(game, "right", 1, lag=48)[0] - stood == (MAX_LAG + 1) * SPEED
    stood = hold(game, "", 30)[0]
    game.advance([Input(("left",), lag=8), IDLE])  # a tap
    assert stood - game.heroes[0].x == SPEED


def test_lag_never_takes_back_the_way_to_a_catch():
    game = empty_round()
    hold(game, "right", 10)
    put(game, Slime, game.heroes[0])
    caught_at = hold(game, "right", 1)[0]
    assert game.score and hold(game, "left", 1, lag=8)[0] == caught_at - SPEED


def test_a_room_plays_to_a_podium_and_a_replay_that_verifies(scores, cli, monkeypatch):
    monkeypatch.setattr("termgames.games.chase.hunt.ROUND_SECONDS", 3)
    server = FakeServer()
    ada = server.connect("chase --room pals", "ada", size=(46, 14))
    bo = server.connect("chase --room pals", "bo", size=(46, 14), round_trip=0.15)
    ada.press(ENTER)
    bo.press(ENTER).wait(1)
    assert ">ada<" in ada.text and ">bo<" in bo.text and ">ada<" not in bo.text
    bo.wait(3).press(LEFT, RIGHT, gap=0.4)
    assert bo.game.heroes[1].last_shift[1] < 0  # it was further left when the turn came
    assert "Cog bot" in ada.press(LEFT).wait(3).text and "rematch" in bo.text
    assert sorted(row["player"] for row in scores()) == ["ada", "bo"]
    assert all("Verified" in cli("replay", row["id"], "--verify")[1] for row in scores())


def test_two_on_one_keyboard_play_the_round_of_a_room():
    games = termgames.new_game("chase", seed=1, players=2), round_of(2)
    pilot = termgames.autopilot(games[0])
    for _ in range(150):
        presses = pilot()
        for game in games:
            game.step(*presses)
    assert games[0].snapshot() == games[1].snapshot() and all(games[0].snapshot()["scores"])


def test_two_on_one_keyboard_each_have_a_stop_key_and_one_wins(monkeypatch):
    monkeypatch.setattr("termgames.games.chase.hunt.ROUND_SECONDS", 2)
    host = FakeHost("chase --players 2 --seed 1", size=(46, 14)).press("a", RIGHT, gap=0.1)
    for key, held in (
        (" ", [(), ("right",)]),
        ("a", [("left",), ("right",)]),
        (ENTER, [("left",), ()]),
    ):
        assert [hero.held for hero in host.press(key, gap=0.1).game.heroes] == held
    host.game.reward(host.game.heroes[1], 0, 0, 500)
    assert "Arrows wins" in host.wait(3).text


@both_arts
@every_size
def test_every_hero_is_named_in_its_colour_and_seats_share_the_canvas(space, blocks):
    view = view_of(round_of(4), space, blocks)
    shared = view.draw(Moment()).canvas.cells.copy()
    for seat, (name, ink) in enumerate(
        zip("abC名", ("cyan", "pink", "yellow", "blue"), strict=True)
    ):
        frame = view.draw(Moment(seat))
        assert text(frame.over.values()).startswith(f">{name}")
        assert frame.canvas.cells.count((name, ink, "page")) >= 2  # overhead, and in the standings
        assert frame.canvas.cells == shared


@both_arts
def test_a_kept_view_shows_what_a_new_one_would(blocks):
    game = round_of(4)
    view, bots = view_of(game, (46, 12), blocks), [hunt_bot(game, seat) for seat in range(4)]
    while game.wave < 3:
        for _ in range(15):
            game.advance([bot() for bot in bots])
        fresh = view_of(game, (46, 12), blocks)
        assert view.draw(Moment()).flatten() == fresh.draw(Moment()).flatten()


def test_no_name_hides_a_monster():
    game = empty_round()
    game.ticks, (game.heroes[0].x, game.heroes[0].y) = 100, middle_of(16)
    game.monsters, view = [skull := Skull(3, 90, rest=9)], view_of(game, (46, 12), blocks=False)
    for skull.y in range(0, game.heroes[0].y - 1300, 100):
        assert "xx" in text(view.draw(Moment()).flatten())
        game.ticks += 1


@both_arts
@pytest.mark.parametrize("mode", ["hunt", "classic"])
def test_the_ghost_is_faint_and_under_the_hero(mode, blocks):
    game, ghost = (termgames.new_game("chase", mode, seed=1) for _ in range(2))
    view = view_of(game, blocks=blocks)
    alone = view.draw(Moment()).over
    view.ghost = ghost
    assert alone.items() <= view.draw(Moment()).over.items()
    ghost.heroes[0].x -= 3000
    added = dict(view.draw(Moment()).over.items() - alone.items())
    assert added and all("dim" in f"{cell}" for cell in added.values())


def twisted(name):
    twist = next(twist for twist in chase.TWISTS if twist.name == name)
    return Hunt(1, TUNINGS[-1]._replace(**twist.tuning))


@pytest.mark.parametrize("kind", ["hare", "bat"])
def test_a_twist_has_one_kind_of_prey(kind):
    game, seen = twisted(f"only {kind}s"), set()
    pilot = chase.HUNT.rules().pilot(game)
    while game.wave < 3 and game.status == "playing":
        game.step(*pilot())
        seen.update(monster.kind for monster in game.monsters)
    assert seen == {kind, "skull"}


def test_the_other_twists_change_the_field():
    assert twisted("many skulls").snapshot()["kinds"].count("skull") == 4
    assert not twisted("open field").snapshot()["obstacles"]
    assert len(twisted("swarm").monsters) == 9


@pytest.mark.parametrize("size", [6, 8])
def test_the_menu_has_an_icon(size):
    icon = Sheet(*chase.LISTING.icon).get("icon", size)
    assert (icon.width, icon.height) == (size, size)


def test_only_a_slow_link_loses_the_decoration():
    server = FakeServer()
    near, slow = (server.connect("chase --room pals --seed 1", name) for name in ("ada", "bo"))
    slow.console._slow_until = float("inf")
    before = [len(host.press("\r").wait(2).terminal.output) for host in (near, slow)]
    server.wait(8)
    assert len(slow.terminal.output) - before[1] < 0.9 * (len(near.terminal.output) - before[0])
    assert near.scene.screen is not slow.scene.screen
