import pytest

from termgames.api.bitmap import Bitmap
from termgames.api.font import lettering
from termgames.api.sheet import Sheet
from termgames.terminal.canvas import Canvas, Frame
from termgames.terminal.encoder import Encoder
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.palette import Palette
from termgames.terminal.profile import TRUECOLOUR, Profile
from termgames.terminal.theme import HUES, INKS, THEMES

PICTURE = Bitmap([["red", None, "red"], ["blue", "light green", None], [None, "red", "red"]])
SHEET = "; art\nr red\nG light green\n\n= dot 1\nr\n\n= dot 3\n.G\nr.\n"


@pytest.mark.parametrize("kind", [lambda canvas: canvas, Frame])
@pytest.mark.parametrize("x", range(-4, 7))
def test_a_bitmap_draws_as_its_pixels_would_one_by_one(kind, x):
    for y in range(-4, 8):
        quick, slow = (kind(Canvas(9, 5).region(2, 1, 5, 3)) for _ in range(2))
        for surface in (quick, slow):
            surface.fill(0, 0, 5, 3, ("▀", "pink", "brown"))
        PICTURE.draw(quick, x, y)
        for down, row in enumerate(PICTURE.pixels):
            for across, ink in enumerate(row):
                if ink:
                    slow.dot(x + across, y + down, ink)
        whole = [(each if kind is Frame else Frame(each)).flatten() for each in (quick, slow)]
        assert whole[0] == whole[1]


def test_variants():
    assert PICTURE.turned.pixels[0] == (None, "blue", "red")
    assert PICTURE.mirrored.pixels[1] == (None, "light green", "blue")
    assert PICTURE.recoloured({"green": "pink"}).pixels[1] == ("blue", "light pink", None)
    assert PICTURE.resized(6, 3).pixels[2] == (None, None, "red", "red", "red", "red")
    word = lettering("-1", "red", shadow="dark red")
    assert word.pixels[3][:4] == (None, "dark red", "dark red", "dark red") and word.width == 8


def sheet(tmp_path, text):
    (tmp_path / "art.txt").write_bytes(text.encode())
    return Sheet(tmp_path / "view.py", "art.txt")


@pytest.mark.parametrize("text", [SHEET, "\ufeff" + SHEET.replace("\n", " \r\n")])
def test_a_sheet_gives_the_largest_picture_that_fits(tmp_path, text):
    art = sheet(tmp_path, text)
    assert art.get("dot", 0).pixels == art.get("dot", 2).pixels == (("red",),)
    assert art.get("dot", 9).pixels == ((None, "light green"), ("red", None))


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("r red", "r rose", "line 2: there is no ink called 'rose'"),
        ("r.\n", "r?\n", "line 10: the mark '?' has no ink"),
        ("r.\n", "r..\n", "line 10: this row is 3 wide"),
        ("dot 3", "dot 1", "line 8: a picture needs"),
    ],
)
def test_a_mistake_in_a_sheet_gets_its_line(tmp_path, good, bad, message):
    with pytest.raises(ValueError) as error:
        sheet(tmp_path, SHEET.replace(good, bad))
    assert f"art.txt, {message}" in str(error.value)


@pytest.mark.parametrize("theme", THEMES[:-1])
@pytest.mark.parametrize("depth", [16, 256, TRUECOLOUR])
def test_every_ink_has_a_colour_and_shading_shows_against_the_floor(theme, depth):
    shades = Palette(Profile(colours=depth), theme).shades
    assert len({ink: shades[ink] for ink in INKS}) == 3 + 4 * len(HUES)
    assert all(shades[f"dark {hue}"] != shades["floor"] for hue in HUES)


def painted(profile, text):
    canvas = Canvas(20, 1)
    canvas.text(0, 0, text, "floor", "red")
    canvas.text(10, 0, text, "red", "floor")
    return Encoder(escape_codes_for(profile, "night"), (20, 1)).encode(Frame(canvas)).decode()


def test_half_blocks_are_sent_as_lower_ones_and_putty_gets_no_quadrants():
    assert painted(Profile(), "▀").count("▄") == 2
    assert set(painted(Profile("putty"), "▘▝▛▜▖▗▙▟▚▞")) & set("▘▝▛▜▖▗▙▟▚▞▄") == {"▄"}
