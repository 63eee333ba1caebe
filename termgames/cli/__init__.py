"""Arguments and wiring. Each command imports only what it needs, so that all start quickly."""

import os
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from termgames.app.commands import HelpRequested, parse, parse_forced
from termgames.cli.output import complain, name_broken_plugins, show
from termgames.engine.errors import BadInput, Failure

# The module of each command that is no game. Its function there has the command's name.
_MODULES = {
    **dict.fromkeys(("scores", "replay"), "records"),
    **dict.fromkeys(("serve", "admin"), "hosting"),
    **dict.fromkeys(("tournament", "check", "doctor", "completion"), "tools"),
}


def main(arguments: list[str] | None = None) -> int:
    try:
        try:
            command = parse(arguments)
            if not command.command and (asked := os.environ.get("SSH_ORIGINAL_COMMAND")):
                command = parse_forced(asked, command)
        except HelpRequested as text:
            return show(str(text))
        return _handler(command.command)(command)
    except BadInput as error:
        name_broken_plugins(but=str(error))
        return complain(str(error), 2)
    except Failure as error:
        return complain(str(error), 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again as it exits
        return 141
    finally:
        name_broken_plugins()  # only now, when no picture can hide the line


def _handler(name: str) -> Callable[[Namespace], int]:
    module, function = (_MODULES[name], name) if name in _MODULES else ("playing", "play")
    handler: Callable[[Namespace], int] = getattr(import_module(f"{__name__}.{module}"), function)
    return handler
