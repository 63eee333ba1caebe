"""Every way to start a built-in game from Python, and random play."""

import random

import pytest

import termgames
from termgames.api import seated
from termgames.games import chase, jumper, snake

STARTS = {}
for listing in (snake.LISTING, jumper.LISTING, chase.LISTING):
    for mode in listing.modes:
        name, start = f"{listing.name}-{mode.name}", {"name": listing.name, "mode": mode.name}
        STARTS[name] = start
        if any(option.name == "players" for option in mode.options):
            STARTS[f"{name}-2"] = {**start, "players": 2}
        if mode.rooms:
            STARTS[f"{name}-round"] = {**start, "seats": min(3, mode.rooms.seats)}
every_start = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)


def play(game, ticks, seed=0):
    """Every seat presses and holds at random."""
    chance = random.Random(seed)
    actions = [seated(action, seat) for action in game.actions for seat in range(game.seats)]
    for _ in range(ticks):
        game.step(*chance.choices(actions, k=chance.randrange(3)), held=chance.sample(actions, 1))
    return game


def piloted(game, until):
    pilot = termgames.autopilot(game)
    while not until(game):
        assert game.status == "playing"
        game.step(*pilot())
    return game


def snapshots(game):
    return [game.snapshot(seat) for seat in range(game.visible_seats)]
