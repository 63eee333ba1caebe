"""How a game describes itself to the catalog."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

from termgames.engine.game import Actions
from termgames.engine.options import Option


class Mode(NamedTuple):
    """One way to play. Its parts are named as `module:name`, and loaded only when played."""

    name: str
    blurb: str  # one line for the menu, at most 50 characters
    help: tuple[str, ...]  # the help card: at most 9 lines of 56 characters
    core: str  # core(seed, tuning, **options) -> Game
    tuning: str  # a NamedTuple of positive whole numbers, all with defaults
    view: str  # view(game, size, blocks) -> View
    pilot: str  # pilot(game) -> Pilot
    options: tuple[Option, ...] = ()  # those that change the rules, and so the table of scores
    hints: tuple[tuple[Actions, str], ...] = ()  # actions, and a word for what they do
    holds: Actions = ()  # actions that can be held down
    stops: Actions = ()  # actions that let go, on a terminal that reports no releases
    preview: Mapping[str, Any] = {}  # options for the menu's preview
    online: bool = False  # on a server, players share its rooms


class Listing(NamedTuple):
    name: str
    package: str
    modes: tuple[Mode, ...]  # the first is the default

    def load(self, part: str) -> Any:
        return resolve_name(f"{self.package}.{part}")

    def options(self) -> list[Option]:
        return list({option.name: option for m in self.modes for option in m.options}.values())
