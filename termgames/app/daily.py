"""The daily challenges: one for each game each day, with a twist that rotates."""

from collections.abc import Collection
from datetime import date, timedelta

from termgames.api import Twist
from termgames.engine.game import Setup
from termgames.games import catalog


def twist_on(game: str, day: str) -> Twist | None:
    twists = catalog.find(game)[0].twists
    return twists[date.fromisoformat(day).toordinal() % len(twists)] if twists else None


def daily_setup(game: str, day: str) -> Setup:
    return catalog.twisted(game, twist_on(game, day) or Twist(""), int(day.replace("-", "")))


def day_of(setup: Setup) -> str:
    return date.fromisoformat(str(setup.seed)).isoformat()


def twist_of(setup: Setup) -> str:
    """The name of a daily run's twist. A run that was saved before there were any has none."""
    day = day_of(setup)
    twist, wanted = twist_on(setup.game, day), daily_setup(setup.game, day)
    is_same = (setup.mode, setup.options) == (wanted.mode, wanted.options)
    return twist.name if twist and is_same and twist.tuning.items() <= setup.tuning.items() else ""


def streak(days: Collection[str], today: str) -> int:
    """Days in a row with a daily. It lasts until today is over."""
    last, length = date.fromisoformat(today) - timedelta(today not in days), 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length
