"""The states of play. An event leads to the next state and to effects, which the scene performs.

loading --> ready --> playing --> over
   |         ^ |       |   ^
   |         | v       v   |
   |        idle    paused --> counting
   '----------------^ (or away, which counts down by itself when the focus returns)

A silent link leads to `stalled`, which ignores keys that were pressed before the pause was seen.
"""

from typing import Literal

State = Literal[
    "loading", "ready", "idle", "playing", "paused", "away", "stalled", "counting", "over"
]
Event = Literal[
    # Keys. One key may be several of these, and the first that the state has a row for counts.
    "move", "pause", "restart", "enter", "space", "retry", "watch", "key",
    # The player's window and link.
    "blur", "focus", "hidden", "dropped", "confirmed",
    # Time, and what came of it.
    "timer", "fresh", "restored", "autopilot", "counted", "ended",
]  # fmt: skip
Effect = Literal[
    "keep_key", "load", "use_kept_keys", "start", "steer", "advance", "stop", "go_back", "save",
    "start_count", "count", "finish", "outro", "restart", "watch",
]  # fmt: skip
Row = tuple[State, tuple[Effect, ...]]

_CONTINUE: tuple[Event, ...] = ("pause", "enter", "space")
TRANSITIONS: dict[tuple[State, Event], Row] = {
    ("loading", "key"): ("loading", ("keep_key",)),
    ("loading", "timer"): ("loading", ("load",)),
    ("loading", "fresh"): ("ready", ("use_kept_keys",)),
    ("loading", "restored"): ("paused", ("use_kept_keys",)),
    ("loading", "autopilot"): ("playing", ("start", "use_kept_keys")),
    ("ready", "move"): ("playing", ("start", "steer")),
    ("ready", "pause"): ("idle", ()),
    **{("idle", event): ("ready", ()) for event in _CONTINUE},
    ("playing", "move"): ("playing", ("steer",)),
    ("playing", "timer"): ("playing", ("advance",)),
    ("playing", "pause"): ("paused", ("stop", "save")),
    ("playing", "hidden"): ("paused", ("stop", "save")),
    ("playing", "blur"): ("away", ("stop", "save")),
    ("playing", "dropped"): ("stalled", ("go_back", "stop", "save")),
    ("playing", "ended"): ("over", ("finish",)),
    **{("paused", event): ("counting", ("start_count",)) for event in _CONTINUE},
    **{("away", event): ("counting", ("start_count",)) for event in (*_CONTINUE, "focus")},
    ("stalled", "confirmed"): ("paused", ()),
    ("counting", "timer"): ("counting", ("count",)),
    ("counting", "counted"): ("playing", ("start",)),
    ("counting", "move"): ("playing", ("start", "steer")),
    ("counting", "key"): ("playing", ("start",)),
    ("counting", "hidden"): ("paused", ()),
    ("counting", "blur"): ("away", ()),
    ("over", "timer"): ("over", ("outro",)),
    ("over", "retry"): ("over", ("restart",)),
    ("over", "watch"): ("over", ("watch",)),
    **{(state, "restart"): (state, ("restart",)) for state in ("idle", "paused", "away", "over")},
}
