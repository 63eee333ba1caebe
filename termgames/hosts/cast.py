"""A run as an asciicast v2 recording. The clock here is the run's own."""

import json
from typing import TextIO

from termgames.app.stage import Stage
from termgames.app.widgets import pill
from termgames.engine.match import Playback
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.games.view import AFTERGLOW_FRAMES
from termgames.terminal.canvas import Frame
from termgames.terminal.encoder import Encoder
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.profile import Profile, capabilities
from termgames.terminal.text import plain


def write_cast(run: Run, file: TextIO, theme: str, is_ascii: bool) -> None:
    game = catalog.start(run.setup)
    playback = Playback(run, game)
    profile = Profile(charset="ascii" if is_ascii else "unicode")
    codes, term = escape_codes_for(profile, theme), capabilities(profile.kind)
    stage = Stage(game, (80, 24), codes.palette.blocks)
    size = max(80, stage.view.needs[0]), max(24, stage.view.needs[1])
    encoder = Encoder(codes, size)
    title = plain(f"termgames {' '.join(game.origin)}: {run.score}")
    header = {"version": 2, "width": size[0], "height": size[1], "title": title}
    print(json.dumps(header | {"env": {"TERM": profile.kind}}), file=file)
    now = 0.0

    def emit(text: str) -> None:
        if text:
            print(json.dumps([round(now, 3), "o", text]), file=file)

    def draw(afterglow: int = 0) -> Frame:
        return stage.draw(run.player, (), afterglow=afterglow)

    emit(term.hide_cursor + encoder.encode(draw()).decode())
    while not playback.finished:
        now += 1 / game.tick_rate
        playback.play_to(game.ticks + 1)
        emit(encoder.encode(draw()).decode())
    for afterglow in range(1, AFTERGLOW_FRAMES + 1):
        now += 0.05
        frame = draw(afterglow)
        pill(frame, "You win" if game.status == "won" else "Game over")
        emit(encoder.encode(frame).decode())
    now += 1
    emit(term.normal + term.move(size[1] - 1, 0) + term.normal_cursor)
