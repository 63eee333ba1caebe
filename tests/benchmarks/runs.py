"""Runs to measure with, played by the autopilots."""

import os

from termgames.engine.match import Recorder
from termgames.engine.run import Run
from termgames.games import catalog


def record(game, mode, seconds, seed=9001, tuning=(), **options):
    """Returns the run, its file and its seconds. The chase is run by held keys, as people do."""
    setup = catalog.make_setup(game, mode, seed, options)
    setup.tuning.update(tuning)
    played, recorder = catalog.start(setup), Recorder(Run(setup))
    pilot, elapsed = catalog.autopilot(played), 0
    while elapsed < seconds and played.status == "playing":
        elapsed += 1 / played.tick_rate
        presses, held = ((), pilot()) if game == "chase" else (pilot(), ())
        played.step(*presses, held=held)
        recorder.note(played.ticks, presses, held)
    run = recorder.run(played.ticks, played.score)
    with open(path := f"{os.environ['HOME']}/{game}-{mode}.json", "wb") as file:
        file.write(run.to_json())
    return run, path, elapsed
