"""How a hero runs among obstacles, and how a key that comes late is made up for."""

from termgames.api import Input
from termgames.games.chase.field import Field
from termgames.games.chase.hero import BOX, MAX_X, MAX_Y, Hero, velocity

MAX_LAG = 8  # ticks. With more, a late start could jump over a skull


def run(hero: Hero, given: Input, speed: int, field: Field, tick: int) -> None:
    if actions := given.presses + given.held:
        heading = velocity(actions, speed)
        _step(hero, *heading, field)
        if heading != (0, 0):
            hero.heading, hero.last_run = heading, tick


def run_with_lag(hero: Hero, given: Input, speed: int, field: Field, tick: int) -> None:
    """A late turn or stop is made where its player saw the hero, which runs on from there.

    The ticks since then are run again, not added, so lag gains no distance. The trail ends at the
    last turn or meeting, so the way to a catch is never taken back.
    """
    late = 0
    if given.presses or given.held != hero.held:
        ways = velocity(given.presses + given.held, speed), velocity(given.held, speed)
        if set(ways) != {velocity(hero.held, speed)}:
            if late := min(given.lag, len(hero.trail)):
                (hero.x, hero.y), shown = hero.trail[-late], (hero.x, hero.y)
            hero.trail = ()
        hero.held = given.held
    for again in range(late + 1):
        if late and again == late:
            hero.last_shift = tick, shown[0] - hero.x, shown[1] - hero.y
        hero.trail = (*hero.trail[1 - MAX_LAG :], (hero.x, hero.y))
        run(hero, Input(held=given.held) if again else given, speed, field, tick)


def _step(hero: Hero, across: int, down: int, field: Field) -> None:
    x, y, is_clear = hero.x + across, hero.y + down, field.is_clear
    x = 0 if x < 0 else MAX_X if x > MAX_X else x
    y = 0 if y < 0 else MAX_Y if y > MAX_Y else y
    if is_clear(x, y):
        hero.x, hero.y = x, y
    elif across and down:
        if is_clear(x, hero.y):
            hero.x = x
        elif is_clear(hero.x, y):
            hero.y = y
    else:
        _slip_round(hero, x, y, abs(across + down), (bool(down), bool(across)), field)


def _slip_round(
    hero: Hero, x: int, y: int, speed: int, sideways: tuple[bool, bool], field: Field
) -> None:
    """Slide past a corner that the hero only clips: no one can aim that finely over SSH."""
    for reach in range(speed, BOX + 1, speed):
        for side in (-1, 1):
            across, down = sideways[0] * side, sideways[1] * side
            if field.is_clear(x + across * reach, y + down * reach):
                if field.is_clear(hero.x + across * speed, hero.y + down * speed):
                    hero.x, hero.y = hero.x + across * speed, hero.y + down * speed
                return
