"""Frames that are drawn early must be the very ones that would have been drawn on time."""

import random
from contextlib import nullcontext

import pytest

from termgames.app.solo_room import SoloRoom
from termgames.hosts import ahead, local
from tests.support import DOWN, LEFT, RIGHT, UP
from tests.support.fake_host import FakeHost


class ScriptedTty:
    """It sleeps on a fake clock. A cue is a time, and keys, an event or a stall's length."""

    raw = nullcontext

    def __init__(self, now, cues, polls):
        self.now, self.events, self.written = now, [], []
        self._cues, self._polls = [(now + at, cue) for at, cue in cues], polls
        self._answers = b""

    def size(self):
        return 80, 24

    def read(self, timeout):
        if self._answers:
            answers, self._answers = self._answers, b""
            return answers
        if not self._cues:
            raise EOFError
        wakes_at = self.now + min(self._polls, 99 if timeout is None else timeout)
        if wakes_at < self._cues[0][0]:
            self.now = wakes_at
            return b""
        at, cue = self._cues.pop(0)
        self.now = max(self.now, at) + (cue if isinstance(cue, float) else 0)
        self.events += [cue] * (cue == "resize")
        return cue if isinstance(cue, bytes) else b""

    def write(self, data):
        if data:
            self.written.append((round(self.now, 4), data))
        self._answers += b"\x1b[0n" * data.count(b"\x1b[5n")


def play(monkeypatch, command, cues, polls=99, settings="", is_remote=False):
    """What the local host writes and when, the run, and how often the console had a turn."""
    host = FakeHost(command, settings=settings, is_remote=is_remote)
    tty, scene, turns, pump = ScriptedTty(host.now, cues, polls), host.scene, [], host.console.pump
    monkeypatch.setattr(host.console, "pump", lambda now: turns.append(now) or pump(now))
    for module in (ahead, local):
        monkeypatch.setattr(module, "monotonic", lambda: tty.now)
    local._run(host.console, tty, None)
    return tty.written, scene.room.match.run(), len(turns)


def random_cues(seed):
    chance, at = random.Random(seed), 0.0
    keys = [key.encode() for key in (UP, DOWN, LEFT, RIGHT) * 6 + ("w", "s", "p", "\x1b")]
    cues = [(0.01, RIGHT.encode())]
    for _ in range(25):
        at += chance.uniform(0.02, 0.9)
        cues.append((at, chance.choice([*keys, "resize", 0.05, 0.6])))
    return cues


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
@pytest.mark.parametrize(
    ("flags", "polls", "settings"),
    [
        ("--mode wrap --fruit 99", 99, ""),
        ("--mode wrap --fruit 60 --fps 25 --ascii", 0.05, "lag = 150"),
        ("--mode arcade", 99, ""),
        ("--mode maze", 99, 'lag = "off"'),
        ("--players 2", 99, ""),
    ],
)
def test_drawing_ahead_changes_no_byte_and_no_time(monkeypatch, flags, polls, settings, seed):
    arguments = f"snake --seed {seed} {flags}", random_cues(seed), polls, settings
    *early, early_turns = play(monkeypatch, *arguments)
    monkeypatch.setattr(SoloRoom, "look_ahead", lambda *_: iter(()))
    *on_time, turns = play(monkeypatch, *arguments)
    assert early == on_time and early_turns < turns


def test_nothing_is_drawn_ahead_while_a_key_is_held_down(monkeypatch):
    looks = []
    monkeypatch.setattr(SoloRoom, "look_ahead", lambda *_: looks.append(1) or iter(()))
    play(monkeypatch, "snake --mode wrap", [(n / 30, RIGHT.encode()) for n in range(15, 60)])
    assert len(looks) == 1  # after the first


def test_a_remote_terminal_gets_each_frame_drawn_on_time(monkeypatch):
    monkeypatch.setattr(SoloRoom, "look_ahead", pytest.fail)
    assert play(monkeypatch, "snake", [(0.5, RIGHT.encode()), (1.5, b"p")], is_remote=True)[1].ticks
