"""Whatever is drawn, and in whatever order, the terminal must end up showing it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termgames.terminal.canvas import Canvas, Frame
from termgames.terminal.encoder import Encoder
from termgames.terminal.escape_codes import _colour, escape_codes_for
from termgames.terminal.profile import TRUECOLOUR, Profile, capabilities
from termgames.terminal.screen import Screen
from termgames.terminal.spans import spans_of
from tests.support.emulator import Emulator
from tests.support.looks import drawn, shown

PROFILES = [
    Profile(),
    Profile("xterm-kitty", TRUECOLOUR),
    Profile("screen", 8),
    Profile("xterm-16color", 16, "ascii"),
    Profile("linux", 8, "narrow"),
    Profile("vt100", 0),
]
WIDTH, HEIGHT = 16, 6
xs, ys = st.integers(-1, WIDTH), st.integers(-1, HEIGHT)
inks = st.sampled_from(["page", "floor", "wall", "red", "green", "lime", "text"])
cells = st.tuples(st.sampled_from(" ▀█▟▌x·"), inks, inks)
strokes = st.one_of(
    st.tuples(st.just("text"), xs, ys, st.text("ab 漢é\x1bสัका", max_size=6), inks, inks),
    st.tuples(st.just("fill"), xs, ys, xs, ys, cells),
)
frames = st.tuples(st.lists(strokes, max_size=4), st.lists(strokes, max_size=2))


def draw(canvas, kept, passing):
    frame = Frame(canvas)
    for surface, each in ((canvas, kept), (frame, passing)):
        for name, *arguments in each:
            getattr(surface, name)(*arguments)
    return frame


class Viewer:
    def __init__(self, profile, size):
        self.codes = escape_codes_for(profile, "night")
        self.encoder, self.terminal = Encoder(self.codes, size), Emulator(size)

    def check(self, frame):
        self.terminal.feed(self.encoder.encode(frame))
        screen = self.terminal.screen
        assert shown(screen) == drawn(frame, self.codes.palette, screen)
        assert self.encoder.encode(frame) == b""


@pytest.mark.parametrize("profile", PROFILES, ids=lambda profile: profile.kind)
@given(st.lists(st.tuples(frames, st.integers(-2, 2)), max_size=6), st.sampled_from([0, 3]))
def test_the_terminal_shows_each_frame(profile, steps, margin):
    canvas, viewer = Canvas(WIDTH, HEIGHT), Viewer(profile, (WIDTH + margin, HEIGHT + margin))
    for frame, down in steps:
        if down:
            canvas.region(0, 1, WIDTH, HEIGHT - 2).scroll(down)
        viewer.check(draw(canvas, *frame))


@given(st.lists(st.tuples(frames, st.sets(st.integers(0, 2))), max_size=8))
def test_viewers_share_an_encoding_even_when_some_skip_frames(steps):
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.encoded = {}
    viewers = [Viewer(profile, (WIDTH, HEIGHT)) for profile in (Profile(), Profile(), PROFILES[2])]
    for (kept, passing), skipping in steps:
        draw(canvas, kept, [])
        for number, viewer in enumerate(viewers):
            if number not in skipping:
                viewer.check(draw(canvas, [], passing if number else []))


scrolls = st.tuples(st.integers(0, 2), st.integers(-5, 5), st.lists(strokes, max_size=1))


@given(st.lists(st.tuples(st.lists(scrolls, max_size=2), frames, st.booleans()), max_size=6))
def test_scrolls_may_come_in_any_number_on_a_shared_canvas_and_between_frames(steps):
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.encoded = {}
    viewers = [Viewer(Profile(), (WIDTH, HEIGHT)) for _ in range(2)]
    for y in range(HEIGHT):
        canvas.text(0, y, str(y) * WIDTH)
    for moves, frame, is_skipped in [([], ([], []), False), *steps]:
        for top, down, kept in moves:
            draw(canvas, kept, [])
            canvas.region(0, top, WIDTH, HEIGHT - 2).scroll(down)
        frame = draw(canvas, *frame)
        for viewer in viewers[is_skipped:]:
            viewer.check(frame)


@pytest.mark.parametrize("kitty", [False, True])
def test_a_glyph_of_unsure_width_shifts_and_leaves_nothing(kitty):
    canvas, terminal = Canvas(8, 1), Emulator((8, 1), kitty=kitty)
    encoder = Encoder(escape_codes_for(Profile(), "night"), (8, 1))
    for text in ("xxxxxxxx", "काสั|कि|."):
        canvas.text(0, 0, text)
        terminal.feed(encoder.encode(Frame(canvas)))
    cells = [terminal.screen.buffer[0][x].data.strip() for x in range(8)]
    assert cells == ["का", "", "สั", "|", "कि", "", "|", "."]


@pytest.mark.parametrize("down", [-1, 2])
def test_a_sprite_does_not_scroll_away_with_the_scenery(down):
    canvas, viewer = Canvas(WIDTH, HEIGHT), Viewer(Profile(), (WIDTH, HEIGHT))
    for _ in range(2):
        viewer.check(draw(canvas, [], [("text", 3, 2, "o", "red")]))
        canvas.scroll(down)


def test_a_scroll_costs_less_than_two_rows():
    canvas, encoder = Canvas(80, 24), Encoder(escape_codes_for(Profile(), "night"), (80, 24))
    for y in range(24):
        canvas.text(0, y, chr(65 + y) * 80)
    encoder.encode(Frame(canvas))
    canvas.region(0, 1, 80, 22).scroll(1)
    canvas.text(0, 1, "z" * 80)
    assert 80 < len(encoder.encode(Frame(canvas))) < 160


def test_the_cells_beside_a_half_block_that_has_gone_are_painted_again():
    canvas, screen = Canvas(8, 2), Screen((8, 2), (8, 2))
    screen.changes(Frame(canvas, {1: ("▄", "red", "page"), 5: ("x", "red", "page")}))
    codes = escape_codes_for(Profile(), "night")
    spans = spans_of(screen.changes(Frame(canvas)), screen.shown, screen, codes)
    assert [(x, len(cells)) for x, _, cells, _ in spans] == [(0, 3), (5, 1)]


def test_a_blank_on_the_page_is_never_in_reverse_video():
    codes = escape_codes_for(Profile(), "night")
    reversed_pen = codes.change(codes.unknown_pen, (codes.palette.shades["page"], 1, True))[1]
    assert reversed_pen[" ", "text", "page"][1].colours[2] is False


def test_colours_are_spelt_as_blessed_spells_them_for_xterm():
    xterm, kitty = capabilities("xterm-256color"), capabilities("xterm-kitty")
    spellings = [(index, xterm.color(index), xterm.on_color(index)) for index in range(256)]
    spellings.append(((1, 20, 255), kitty.color_rgb(1, 20, 255), kitty.on_color_rgb(1, 20, 255)))
    for shade, *sequences in spellings:
        ours = [b"\x1b[%bm" % _colour(shade, behind)[1:] for behind in (False, True)]
        assert ours == [sequence.encode() for sequence in sequences]
