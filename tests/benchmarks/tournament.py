import os
import subprocess
from pathlib import Path
from time import process_time

import termgames
from tests.benchmarks import report
from tests.bots.samples import GREEDY
from tests.support import TERMGAMES


def tournament():
    """Games a CPU second in a tournament, beside a bare loop over `step` and `snapshot`"""
    _compare("Snake on 12x12", 2000, 1, "--size 12x12", size=(12, 12))
    _compare("the duel", 20, 2, "--players 2", seats=2)
    _compare("the arena, 4 bots", 3, 4, "--mode arena", mode="arena", seats=4)


def _compare(title, seeds, bots, flags, **options):
    exec(GREEDY, scope := {})
    choose, games, began = scope["choose"], seeds * bots, process_time()
    for number in range(games):
        game = termgames.new_game("snake", seed=1 + number // bots, **options)
        while game.status == "playing":
            if bots == 1:
                game.step(choose(game.snapshot()))
            else:
                game.step(*(f"{choose(game.snapshot(seat))}:{seat}" for seat in range(bots)))
    bare = process_time() - began
    files = [Path.home() / f"bot{number}.py" for number in range(bots)]
    for file in files:
        file.write_text(GREEDY)
    command = [*TERMGAMES, "tournament", "snake", *files, f"--games={seeds}", *flags.split()]
    began = sum(os.times()[2:4])
    subprocess.run(command, check=True, capture_output=True)
    report(f"{title}: the bare loop", games / bare)
    report(f"{title}: the tournament", games / (sum(os.times()[2:4]) - began))
