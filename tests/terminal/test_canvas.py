from termgames.terminal.canvas import Canvas, Frame


def rows(frame):
    glyphs = "".join(cell[0] for cell in frame.flatten())
    return [glyphs[start : start + frame.stride] for start in range(0, len(glyphs), frame.stride)]


def test_a_region_has_its_own_corner_and_keeps_drawing_inside():
    canvas = Canvas(6, 4, (".", "text", "page"))
    region = canvas.region(1, 1, 3, 2)
    region.text(-1, 0, "abcdef")
    frame = Frame(region)
    frame.fill(2, 1, 9, 9, ("#", "text", "page"))
    frame.put(0, -1, ("!", "text", "page"))
    assert rows(frame) == ["......", ".bcd..", "...#..", "......"]


def test_a_narrow_region_scrolls_without_its_neighbours():
    canvas = Canvas(3, 3)
    for y, line in enumerate(("abc", "def", "ghi")):
        canvas.text(0, y, line)
    canvas.region(1, 0, 1, 3).scroll(1)
    assert rows(Frame(canvas)) == ["a c", "dbf", "gei"]


def test_a_followers_own_change_does_not_reach_the_encoding_that_it_shared():
    source, follower = Canvas(4, 1), Canvas(4, 1)
    source.encoded = {}
    source.text(0, 0, "a")
    source.commit()
    follower.follow(source)
    assert follower.cells == source.cells and follower.encoded is source.encoded
    follower.text(2, 0, "b")
    follower.commit()
    assert follower.encoded is not source.encoded
