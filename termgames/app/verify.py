"""Reading a replay file, and rerunning a run with no terminal."""

from termgames.engine.errors import BadInput
from termgames.engine.match import Match
from termgames.engine.run import MAX_BYTES, Run, parse_run
from termgames.games import catalog
from termgames.terminal.text import clip


def read_replay(path: str) -> Run:
    try:
        with open(path, "rb") as file:
            run = parse_run(file.read(MAX_BYTES + 1))
        Match(catalog.start(run.setup), run)  # checks its game, options and actions
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return run


def verify(run: Run) -> tuple[bool, str]:
    """Whether the run earns the score that it claims, and a line that says so."""
    game = catalog.start(run.setup)
    Match(game, run).play_to(run.ticks)
    score = game.final_score(run.seat)
    line = f"Score {score}: {' '.join(game.setup[:2])}, {game.ticks} ticks"
    if run.player:
        line += f", by {clip(run.player, 16)}"
    if (score, game.ticks) != (run.score, run.ticks):
        return False, f"{line}. This differs from its claim of {run.score} in {run.ticks} ticks."
    usual = catalog.usual_tuning(run.setup)._asdict()
    retuned = [name for name, value in run.setup.tuning.items() if usual[name] != value]
    return True, f"{line}. Verified" + (f", with its own {', '.join(retuned)}." if retuned else ".")
