"""The trial that a plugin must pass before a program with a screen offers it."""

from collections.abc import Iterable, Iterator
from typing import Any

from termgames.api import Listing, Mode
from termgames.api.view import Moment
from termgames.app.config import GameConfig
from termgames.app.decoration import sheet
from termgames.app.game_screen import GameScreen
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Setup
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.storage.settings import DEFAULT_KEYS
from termgames.terminal.canvas import Cell, Frame
from termgames.terminal.text import by_column
from termgames.terminal.theme import INKS


def try_out(listing: Listing) -> None:
    """Do once all that the menu will do with a game, so that what it loads lazily fails here."""
    for setup in setups(listing):
        GameConfig(setup).table()
        game = catalog.start(setup)
        catalog.autopilot(game)
        _check_hints(catalog.mode_of(setup))
        screen = GameScreen(Match(game), (80, 24), True)
        if not isinstance(drawn := screen.view.draw(Moment()), Frame):
            raise BadInput(f"its view's `draw` gives {quote(drawn)}, and not a Frame")
        check_cells(screen.draw(Moment(), "", ()).flatten())
    for option in listing.options():
        for preset in option.presets:
            if preset is not None:
                option.label(option.parse(preset))
    if listing.icon:
        sheet(*listing.icon).get("icon", 6)


def _check_hints(mode: Mode[Any]) -> None:
    for actions, _ in mode.hints:
        if unbound := [
            each for each in actions if not (mode.keys.get(each) or each in DEFAULT_KEYS)
        ]:
            raise BadInput(f"{mode.name} has a hint for {quote(unbound[0])}, which has no keys")


def setups(listing: Listing, seed: int = 1) -> Iterator[Setup]:
    """Each way in which a game is started: its modes, and their previews, rooms and twists."""
    for mode in listing.modes:
        yield catalog.make_setup(listing.name, mode.name, seed, {})
        if mode.preview:
            options = catalog.read_files(listing.name, dict(mode.preview))
            yield catalog.make_setup(listing.name, mode.name, seed, options)
        if rooms := mode.rooms:
            shared = catalog.make_setup(listing.name, mode.name, seed, dict(rooms.options))
            yield shared
            for seats in {rooms.seats if rooms.drop_in else rooms.crowd, rooms.seats}:
                yield shared._replace(seats=seats)
    for twist in listing.twists:
        yield catalog.twisted(listing.name, twist, seed)


def check_cells(cells: Iterable[Cell]) -> None:
    """Raises BadInput for a cell that a terminal could not be sent."""
    for glyph, ink, paper in set(cells):
        if unknown := {ink, paper} - INKS:
            raise BadInput(f"it draws in {quote(unknown.pop())}, and there is no such ink")
        if glyph and list(by_column(glyph)) not in ([glyph], [glyph, ""]):
            raise BadInput(f"it puts {quote(glyph)} in a cell, which is not one printable glyph")
