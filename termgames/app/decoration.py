"""The art of the screens that are not games: the logo, icons, stars and confetti."""

from collections.abc import Sequence
from functools import cache, lru_cache

from termgames.api.bitmap import Bitmap
from termgames.api.font import lettering, with_shadow
from termgames.api.sheet import Sheet
from termgames.engine.dice import Dice
from termgames.terminal.canvas import Canvas, Surface, halves, solid
from termgames.terminal.text import clip

NAME = "TERMGAMES"
INKS = ("lime", "green", "teal", "cyan", "blue", "purple", "pink", "red", "orange")
CELLS_A_STAR = 70
CONFETTI_SECONDS = 2.5


@cache
def sheet(beside: str = __file__, name: str = "art.txt") -> Sheet:
    return Sheet(beside, name)


@lru_cache(maxsize=8)
def logo(height: int) -> Bitmap:
    """With letters that are 5 pixels tall, or a multiple of 7."""
    letters = [
        sheet().get(letter, height).recoloured({"green": ink})
        for letter, ink in zip(NAME, INKS, strict=True)
    ]
    rows = zip(*(letter.pixels for letter in letters), strict=True)
    word = Bitmap([ink for part in row for ink in (*part, None)][:-1] for row in rows)
    return with_shadow(word.resized(word.width * height // word.height, height), "shade")


def small_logo(surface: Surface, x: int, y: int, gap: int) -> None:
    for at, (letter, ink) in enumerate(zip(NAME, INKS, strict=True)):
        surface.text(x + at * (1 + gap), y, letter, ink)


def stars(canvas: Canvas) -> None:
    dice = Dice(5)
    for _ in range(canvas.width * canvas.height // CELLS_A_STAR):
        star = dice.pick("···+"), dice.pick(("shade", "shade", "wall")), "page"
        canvas.put(dice.below(canvas.width), dice.below(canvas.height), star)


def podium(canvas: Canvas, ranked: Sequence[tuple[str, int]]) -> None:
    """The first three names and scores, on steps. It takes 9 rows."""
    width = min(canvas.width // 3, 24)
    for rank, (name, score) in enumerate(ranked[:3]):
        ink, left = ("yellow", "text", "orange")[rank], (canvas.width - width) // 2
        step = canvas.region(left + width * (0, -1, 1)[rank], rank, width, canvas.height - rank)
        step.centre(0, clip(name, width - 1), "bright")
        step.fill(0, 1, width, 1, halves("page", f"light {ink}"))
        step.fill(0, 2, width, step.height, solid(f"dark {ink}"))
        figures = lettering(str(score), f"light {ink}")
        if figures.width < width:
            figures.draw(step, (width - figures.width) // 2, step.height - 1)
        else:
            step.centre(3, str(score), "bright")


def confetti(surface: Surface, seconds: float, blocks: bool) -> None:
    """Two bursts, from the bottom corners. Each piece follows from the time alone."""
    dice, (width, height) = Dice(9), (surface.width, 2 * surface.height - 4)
    for piece in range(min(24 + width * height // 200, 120)):
        across, up = dice.between(8, 50) / 100, dice.between(120, 220) / 100
        time, ink = 0.85 * seconds - dice.below(40) / 100, dice.pick((*INKS, "yellow", "bright"))
        x = int(width * across * time) if piece % 2 else width - 1 - int(width * across * time)
        y = int(height * (up * time - 1.15 * time * time))
        if time > 0 and 0 <= y < height:
            if blocks:
                surface.dot(x, height + 1 - y, ink)
            else:
                surface.text(x, (height + 1 - y) // 2, "*", ink)
