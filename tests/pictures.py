"""Makes docs/images again, from the output of the real program. Needs DejaVu Sans Mono.

python -m tests.pictures
"""

import os
import select
import tempfile
import time
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support import TERMGAMES
from tests.support.emulator import Emulator
from tests.support.tty import spawn

FOLDER = Path(__file__).parent.parent / "docs" / "images"
WIDTH, HEIGHT = 8, 16  # of a cell, in pixels
FRAME_SECONDS = 0.07
FONT = ImageFont.truetype("DejaVuSansMono.ttf", 13)
# The part of a cell that a block fills, in eighths from the top. Fonts leave gaps round these.
BLOCKS = {"▀": (0, 4), **{block: (7 - n, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}}
ANSI = {
    "black": "000000", "red": "e0483e", "green": "3fc54a", "brown": "d6c23a", "blue": "3b7ddd",
    "magenta": "c95bd6", "cyan": "2fc6cc", "white": "d8d8d8",
    "brightblack": "767676", "brightred": "ff6e67", "brightgreen": "5ffa68",
    "brightbrown": "fffc67", "brightblue": "5c9dff", "brightmagenta": "ff77ff",
    "brightcyan": "60fdff", "brightwhite": "ffffff", "bfightmagenta": "ff77ff",  # as pyte has it
}  # fmt: skip


def record(command, size, seconds):
    """What the program prints, with the seconds since it first printed."""
    with tempfile.TemporaryDirectory() as home:
        env = {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "COLORTERM": "truecolor"}
        env |= {"TERM": "xterm-256color", "LANG": "C.UTF-8", "NO_COLOR": "", "LOGNAME": "player"}
        process, master, slave, _ = spawn([*TERMGAMES, *command.split()], size, env)
        select.select([master], [], [], 10)
        start, output = time.monotonic(), []
        while (left := start + seconds - time.monotonic()) > 0:
            if select.select([master], [], [], left)[0]:
                output.append((time.monotonic() - start, os.read(master, 1 << 16)))
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)
    return output


@cache
def cell_picture(char):
    named = char.fg.replace("default", "white"), char.bg.replace("default", "black")
    front, back = (f"#{ANSI.get(colour, colour)}" for colour in named)
    front, back = (back, front) if char.reverse else (front, back)
    picture = Image.new("RGB", (WIDTH, HEIGHT), back)
    if block := BLOCKS.get(char.data):
        picture.paste(front, (0, block[0] * HEIGHT // 8, WIDTH, block[1] * HEIGHT // 8))
    else:
        ImageDraw.Draw(picture).text((0, 0), char.data, front, FONT)
    return picture


def frames(command, size, start, seconds=FRAME_SECONDS):
    output, terminal = record(command, size, start + seconds), Emulator(size)
    for number in range(round(seconds / FRAME_SECONDS)):
        now = start + number * FRAME_SECONDS
        # A frame may arrive in several pieces, with hardly any time between them.
        while output and output[0][0] <= now:
            at, data = output.pop(0)
            terminal.feed(data)
            now = max(now, at + 0.003)
        picture = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT))
        for y in range(size[1]):
            for x in range(size[0]):
                picture.paste(cell_picture(terminal.screen.buffer[y][x]), (x * WIDTH, y * HEIGHT))
        yield picture


def animation(name, size, *clips):
    first, *rest = (frame for command, *times in clips for frame in frames(command, size, *times))
    duration = round(FRAME_SECONDS * 1000)
    first.save(FOLDER / name, save_all=True, append_images=rest, duration=duration, loop=0)


def stills(name, size, across, *shots):
    pictures = [next(frames(command, size, start)) for command, start in shots]
    width, height = (side + WIDTH for side in pictures[0].size)
    down = -(-len(pictures) // across)
    sheet = Image.new("RGB", (across * width - WIDTH, down * height - WIDTH), "#444")
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number % across * width, number // across * height))
    sheet.quantize(dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


if __name__ == "__main__":
    demo = "{} --mode {} --autopilot --seed {}".format
    arena = demo("snake", "arena", 3)
    tower, meadow = demo("jumper", "climb", 1), demo("jumper", "classic", 1)
    hunt = demo("chase", "hunt", 1)
    animation("arcade.gif", (120, 35), ("", 0.5, 2), (tower, 1, 4), (hunt, 7, 4), (arena, 8, 4))
    stills("snake.png", (120, 35), 2, (demo("snake", "arcade", 3), 25), (arena, 14))
    stills("jumper.png", (120, 35), 2, (tower, 14), (meadow, 3))
    stills("chase.png", (120, 35), 1, (hunt, 14))
    looks = [f"--theme {theme}" for theme in ("night", "lcd", "paper", "colourblind", "mono")]
    stills("themes.png", (80, 24), 3, *((f"{hunt} {look}", 3) for look in (*looks, "--ascii")))
