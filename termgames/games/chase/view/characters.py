"""The figures as character art, which reads without colour.

Each has a picture for each of the WIDTHS, with its rows parted by `|`: at rest, and in a stride.
"""

from functools import cache

from termgames.api import Sprite

WIDTHS = (2, 4, 6, 8)
_MIRRORED = str.maketrans("()[]{}<>/\\`'", ")(][}{><\\/'`")
_ART = {
    "hero": (
        ("@@", "@@"),
        ("(..)|/[]\\", "(..)|<[]\\"),
        (" _==_ | (..) | /[]\\ ", " _==_ | (..) |-/[]> "),
        ("  _==_  | ( .. ) | /[##]\\ |  /  \\  ", "  _==_  | ( .. ) | <[##]/ |  /  >  "),
    ),
    "ghost": (
        ("::", "::"),
        (":..:|.::.", ":..:|'::."),
        (" .... | :..: | .::. ", " .... | :..: | '::. "),
        ("  ....  | : .. : | .::::. |  .  .  ", "  ....  | : .. : | '::::. |  .  '  "),
    ),
    "slime": (
        ("oo", "oo"),
        (" __ |(oo)", " .. |(oo)"),
        ("      | .--. |(_oo_)", "  __  | (oo) | (__) "),
        ("        |  .--.  | ( oo ) |(______)", "   __   |  /  \\  | ( oo ) | (____) "),
    ),
    "hare": (
        ("^^", "^^"),
        (" \\/ |(^^)", "\\\\  |(^^)"),
        (' (\\/) | (^^) |o("") ', "(\\(\\  | (^^) |o/  \\ "),
        (' (\\  /) |  \\\\//  | ( ^^ ) |o(")(") ', "(\\ (\\   | \\\\_\\\\  | ( ^^ ) |o/    \\ "),
    ),
    "bat": (
        ("><", "><"),
        ("/\\/\\|'><'", "\\  /|^><^"),
        (" ^__^ |/(><)\\|\\ vv /", "\\ ^^ /|\\(><)/|  vv  "),
        ("  ^__^  | /(><)\\ |/ \\vv/ \\|\\/    \\/", "\\      /|\\\\^__^//| \\(><)/ |   vv   "),
    ),
    "skull": (
        ("xx", "XX"),
        ("[xx]| mm ", "[xx]| MM "),
        (" .--. |[ xx ]| \\mm/ ", " .--. |[ xx ]| \\MM/ "),
        (" .----. |[  xx  ]| \\ /\\ / |  mmmm  ", " .----. |[  xx  ]| \\ /\\ / |  MMMM  "),
    ),
    "scared": (
        (";;", ";;"),
        ("{;;}| ~~ ", "{;;}| -~ "),
        (" .--. |{ ;; }| \\~~/ ", " .--.'|{ ;; }| \\~~/ "),
        (" .----. |{  ;;  }| \\    / |  ~~~~  ", " .----.'|{  ;;  }| \\    / |  ~~~~  "),
    ),
    "star": (
        ("**", "**"),
        ("\\**/|/**\\", "-**-|-**-"),
        (" \\**/ |-****-| /**\\ ", "  **  |=****=|  **  "),
        (" \\ ** / |--****--|--****--| / ** \\ ", "   **   |==****==|==****==|   **   "),
    ),
}


@cache
def character(name: str, width: int, is_striding: bool, is_mirrored: bool, sunk: int) -> Sprite:
    """It has half as many rows as columns, and `sunk` quarters of them are underground."""
    rows = _ART[name][WIDTHS.index(width)][is_striding].split("|")
    if is_mirrored:
        rows = [row[::-1].translate(_MIRRORED) for row in rows]
    if hidden := len(rows) * sunk // 4:
        rows = [""] * (hidden - 1) + rows[:-hidden] + ["~" * width]
    return Sprite("|".join(rows))
