"""A run as an asciicast v2 recording. The clock here is the run's own."""

import json
from collections.abc import Callable
from typing import TextIO

from termgames.api.view import OUTRO_FRAMES, Moment
from termgames.app.game_screen import ScreenCache, ending
from termgames.app.widgets import pill
from termgames.engine.match import Match
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.terminal.canvas import Frame
from termgames.terminal.encoder import Encoder
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.profile import Profile, capabilities
from termgames.terminal.text import plain


def write_cast(
    run: Run, file: TextIO, theme: str, is_ascii: bool, progress: Callable[[int, int], None]
) -> None:
    """`progress` is told the ticks that are done, and how many there are."""
    match, screens = Match(catalog.start(run.setup), run), ScreenCache()
    match.play_to(run.first_tick)
    game, profile = match.game, Profile(charset="ascii" if is_ascii else "unicode")
    codes, term = escape_codes_for(profile, theme), capabilities(profile.kind)
    needs = screens.get(match, (80, 24), codes.palette.blocks).needs
    size = max(80, needs[0]), max(24, needs[1])
    encoder = Encoder(codes, size)
    title = plain(f"termgames {' '.join(game.setup[:2])}: {run.score}")
    header = {"version": 2, "width": size[0], "height": size[1], "title": title}
    print(json.dumps(header | {"env": {"TERM": profile.kind}}), file=file)
    now = 0.0

    def emit(text: str) -> None:
        if text:
            print(json.dumps([round(now, 3), "o", text]), file=file)

    def draw(outro: int = 0) -> Frame:
        screen = screens.get(match, size, codes.palette.blocks)
        return screen.draw(Moment(run.seat, outro=outro), run.player, ())

    emit(term.hide_cursor + encoder.encode(draw()).decode())
    while game.ticks < run.ticks and game.status == "playing":
        now += 1 / game.tick_rate
        match.play_to(game.ticks + 1)
        emit(encoder.encode(draw()).decode())
        progress(game.ticks, run.ticks)
    for outro in range(1, OUTRO_FRAMES + 1):
        now += 0.05
        frame = draw(outro)
        pill(frame, ending(game, run.player))
        emit(encoder.encode(frame).decode())
    now += 1
    emit(term.normal + term.move(size[1] - 1, 0) + term.normal_cursor)
