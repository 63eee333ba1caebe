"""Where a session's player wants to go, when that is in another process of the arcade."""

from typing import Literal, NamedTuple


class Transfer(NamedTuple):
    action: Literal["run", "watch", "join", "online"]
    target: str = ""  # a command to run, or the id of the player to watch or join
    node: str = ""  # where that player is
