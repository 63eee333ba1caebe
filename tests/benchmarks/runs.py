"""Runs to measure with, played by the autopilots."""

import os

from termgames.engine.inputs import Input
from termgames.engine.match import Match
from termgames.games import catalog


def record(game, mode, seconds, seed=9001, tuning=(), **options):
    """Returns the run, its file and its seconds. The chase is run by held keys, as people do."""
    setup = catalog.make_setup(game, mode, seed, options)
    setup.tuning.update(tuning)
    match = Match(played := catalog.start(setup))
    pilot, elapsed = catalog.autopilot(played), 0
    while elapsed < seconds and played.status == "playing":
        elapsed += 1 / played.tick_rate
        match.send(0, Input(held=pilot()) if game == "chase" else Input(pilot()))
        match.play_to(played.ticks + 1)
    run = match.run()
    with open(path := f"{os.environ['HOME']}/{game}-{mode}.json", "wb") as file:
        file.write(run.to_json())
    return run, path, elapsed
