"""Fuzz one of our parsers: `python -m tests.fuzz PARSER [libFuzzer's flags]`.

Whatever it is given, a parser must raise BadInput or return something that can be played.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["termgames", "argparse", "shlex", "tomllib"]):
    from termgames.api.view import Moment
    from termgames.app.commands import HelpRequested, build_parser, parse_remote
    from termgames.app.config import GAME_SETTINGS, from_command
    from termgames.app.game_screen import ScreenCache
    from termgames.app.verify import verify
    from termgames.engine.errors import BadInput
    from termgames.engine.match import Match
    from termgames.engine.run import parse_run
    from termgames.games import catalog
    from termgames.games.snake.level import from_text
    from termgames.storage.settings import Settings, parse_settings
    from termgames.storage.settings_file import edit
    from termgames.terminal.decoder import Decoder

PARSER = build_parser(remote=True)


def play(game):
    pilot, match, screens = catalog.autopilot(game), Match(game), ScreenCache()
    for _ in range(8):
        game.step(*pilot())
        screens.get(match, (80, 24), True).draw(Moment(), "", ()).flatten()


def keys(data):
    whole, split = Decoder(), Decoder()
    pieces = [event for byte in data for event in split.feed(bytes([byte]), 0)]
    assert whole.feed(data, 0) == pieces


def level(data):
    grid = from_text(data.decode(errors="replace"), "fuzzed")
    for options in ({}, {"mode": "wrap"}, {"mode": "maze"}, {"mode": "arcade"}, {"players": 2}):
        play(catalog.start(catalog.make_setup("snake", None, 1, {"level": grid, **options})))


def replay(data):
    run = parse_run(data)
    verify(run._replace(ticks=min(run.ticks, 300)))
    screen = ScreenCache().get(Match(catalog.start(run.setup), run), (80, 24), True)
    screen.draw(Moment(run.seat), run.player, ())


def command(data):
    words = parse_remote(data.decode(errors="replace"), PARSER)
    if words.command in GAME_SETTINGS:
        play(catalog.start(from_command(words, Settings(), "2027-01-01", remote=True).setup))


def settings(data):
    parse_settings(text := data.decode(errors="replace"), GAME_SETTINGS)
    assert parse_settings(edit(text, ("snake", "fps"), 7), GAME_SETTINGS).games["snake"]["fps"] == 7


FIXTURES = Path(__file__).parent / "fixtures"
SEEDS = {
    keys: [b"\x1b[A\x1bOB\x1b[1;5C\x1b[97;1:3u\x1b[200~q\x1b[201~\x1b[<0;1;1M\x1b[1;3R\xd1\x84"],
    level: [b"; c\nname = n\nstart\n#####\n#@  #\n# # #\n#   #\n#####\nend\n", b"@...\n.\n.\n."],
    replay: [path.read_bytes() for path in FIXTURES.glob("v*/*.json") if path.stat().st_size < 3e3],
    command: [
        b"snake --mode maze --level garden --fruit 3 --fps 9 --seed 1 --theme lcd --ascii",
        b"snake --size 5x4 --players 2 --autopilot", b"snake --room 'a b'", b"jumper --daily",
        b"chase --mode classic --help", b"scores snake --json", b"replay 12",
    ],
    settings: [
        b'name = "a"\ntheme = "lcd"\n[snake]\nmode = "maze"\n[keys]\nup = ["i", "up"]\n',
        b'snake = {fps = 3}\nkeys.quit = "x"\nascii = true # c\n',
    ],
}  # fmt: skip
target = {parser.__name__: parser for parser in SEEDS}[sys.argv[1]]


def try_one(data):
    with suppress(BadInput, HelpRequested):
        target(data)


with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(SEEDS[target]):
        Path(corpus, str(number)).write_bytes(seed)
    flags = ["-max_total_time=180", "-timeout=20", f"-artifact_prefix={tempfile.gettempdir()}/"]
    atheris.Setup([sys.argv[0], corpus, *flags, *sys.argv[2:]], try_one)
    atheris.Fuzz()
