"""Names for keys. blessed reads each sequence; here its many spellings of a key become one."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from blessed import keyboard

from termgames.terminal.layouts import FORMS, key_for
from termgames.terminal.profile import capabilities


class Key(NamedTuple):
    name: str  # `up`, `w`, `space`, `?`, `ctrl+c`: the same whatever the script or Caps Lock
    text: str = ""  # what it would type
    kind: Literal["press", "repeat", "release"] = "press"


ESCAPE = Key("escape")
FOCUS_LOST, FOCUS_GAINED = Key("focus lost"), Key("focus gained")

_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128
_NAMES = {
    **{name: name for name in (
        "up", "down", "left", "right", "enter", "escape", "backspace", "tab", "home", "end",
        "delete", "insert", "pgup", "pgdown",
    )},
    **{"s" + name: name for name in ("up", "down", "left", "right")},
    "sr": "up", "sf": "down", "8": "up", "2": "down", "4": "left", "6": "right",
    "add": "+", "subtract": "-", "page_up": "pgup", "page_down": "pgdown",
}  # fmt: skip
# The kitty protocol's codes for the keypad with NumLock on.
_KEYPAD_TEXT = {**dict(enumerate("0123456789./*-+", 57399)), 57415: "=", 57416: ","}
# rxvt's arrows with Shift and with Ctrl, which blessed does not know.
_RXVT = {f"\x1b{lead}{final}": f"\x1b[{final.upper()}" for lead in "[O" for final in "abcd"}


@cache
def _tables() -> tuple[dict[str, int], dict[int, str]]:
    sequences = keyboard.get_keyboard_sequences(capabilities("xterm-256color"))
    return sequences, keyboard.get_keyboard_codes()


@lru_cache(maxsize=1024)
def name_key(token: str) -> Key | None:
    """The key for one whole character or sequence, or None if it is no key of ours."""
    if token in ("\x1b[O", "\x1b[I"):
        return FOCUS_LOST if token[-1] == "O" else FOCUS_GAINED
    if token in FORMS or (len(token) == 1 and token.isprintable()):
        return Key(key_for(token), token)
    token = _RXVT.get(token, token)
    sequences, codes = _tables()
    try:
        stroke = keyboard.resolve_sequence(token, sequences, codes, final=True)
        code, text = stroke.code, stroke.key_value
    except (ValueError, OverflowError):  # numbers that name no character
        return None
    if len(stroke) != len(token):
        return None
    kind: Literal["press", "repeat", "release"]
    kind = "release" if stroke.released else "repeat" if stroke.repeated else "press"
    if code in _KEYPAD_TEXT:
        text = _KEYPAD_TEXT[code]
    elif code is not None:
        name = _NAMES.get(codes.get(code, "").lower().removeprefix("key_").removeprefix("kp_"))
        return Key(name, "", kind) if name else None
    if not text or not text.isprintable():
        return None
    name = key_for(text[0])
    modifiers = stroke.modifiers_bits & ~(_LOCKS | _SHIFT)
    if not modifiers or kind == "release":
        return Key(name, text, kind)
    return Key(f"ctrl+{name}", "", kind) if modifiers == _CTRL else None
