import argparse
import os
import tempfile

from tests.benchmarks import __doc__ as about
from tests.benchmarks import (
    crowds,
    envs,
    lag,
    lag_ssh,
    overload,
    pilots,
    play,
    scaling,
    server,
    tournament,
)

PARTS = {
    part.__name__: part
    for part in (
        play.snake, play.start, play.beat, play.modes, play.keyed, play.link,
        scaling.steps, scaling.clones, scaling.replays, scaling.storage, pilots.autopilot,
        server.arena, server.solo, server.menu, server.rooms, server.churn, overload.overload,
        crowds.crowds, crowds.workers,
        lag.skills, lag.lag, lag_ssh.lag_ssh, envs.envs, tournament.tournament,
    )
}  # fmt: skip

parser = argparse.ArgumentParser(
    prog="python -m tests.benchmarks",
    description=about,
    epilog="\n".join(f"{name:10} {part.__doc__}" for name, part in PARTS.items()),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("parts", nargs="*", help="by default, all of them")
chosen = parser.parse_args().parts or PARTS
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no part is called {unknown.pop()}")
for name in chosen:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        os.environ.update(TERM="xterm-256color", LANG="C.UTF-8", COLORTERM="truecolor", NO_COLOR="")
        print(f"{name}: {PARTS[name].__doc__}", flush=True)
        PARTS[name]()
