from statistics import mean, stdev
from time import process_time, thread_time

import termgames
from tests.benchmarks import report

SEEDS = range(5000, 5100)  # the autopilot was tuned on 0 to 15


def autopilot():
    """Snake's autopilot on 30x30, over 100 seeds"""
    steps, cpu, slowest, lost = [], [], 0, 0
    for seed in SEEDS:
        began = process_time()
        game = termgames.new_game("snake", seed=seed, size=(30, 30))
        pilot = termgames.autopilot(game)
        while game.status == "playing":
            asked = thread_time()
            presses = pilot()
            slowest = max(slowest, thread_time() - asked)
            game.step(*presses)
        steps.append(game.ticks)
        cpu.append(process_time() - began)
        lost += game.status != "won"
    report("games lost", lost, "", 0)
    report("mean steps", mean(steps), "", 47_900)
    report("its standard error", stdev(steps) / len(steps) ** 0.5)
    report("CPU a game, mean", mean(cpu), "s", 20)
    report("CPU a game, most", max(cpu), "s", 20)
    report("CPU for the slowest move", slowest * 1000, "ms", 10)
