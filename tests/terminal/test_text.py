import pytest
from hypothesis import given
from hypothesis import strategies as st

from termgames.terminal.palette import spell
from termgames.terminal.text import MAX_MARKS, by_column, clip, fit, plain, width

texts = st.text("a 漢สัก्ाःé\u0301\ufe0f\u200d\u202e\x1b👍") | st.text()


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("สวัสดี", ["ส", "วั", "ส", "ดี"]),
        ("नमस्ते", ["न", "म", "स्", "ते"]),
        ("काम", ["का", "", "म"]),
        ("काः", ["का", "", "ः"]),
        ("漢\u0301e\u0301", ["漢\u0301", "", "é"]),
        ("\u0301\u093ex", ["x"]),
        ("x" + "\u0301" * 99, ["x" + "\u0301" * MAX_MARKS]),
        ("❤\ufe0f\u200d\u00a0", ["❤", " "]),
        ("\x1b\x9b\u202e\u2066", ["?"] * 4),
    ],
    ids=range(9),
)
def test_a_column_holds_a_whole_glyph(text, columns):
    assert list(by_column(text)) == columns
    assert plain(text) == "".join(columns) and width(plain(text)) == len(columns)


def test_clip_keeps_a_glyph_whole_or_drops_it():
    assert [clip("วัकाx", columns) for columns in range(-1, 5)] == ["", "", "วั", "วั", "วัका", "วัकाx"]
    assert clip("xकाः", 3) == "x"


@given(texts, st.integers(0, 8))
def test_every_measure_agrees(text, columns):
    assert width(plain(text)) == len(by_column(text)) and plain(text).isprintable()
    assert len(by_column(fit(text, columns))) == columns
    for glyph in filter(None, by_column(text)):
        assert width(spell(glyph, "narrow")) == width(spell(glyph, "ascii")) == width(glyph)
        assert spell(glyph, "ascii").isascii()


def test_a_marked_latin_letter_is_spelt_in_as_many_columns():
    assert [spell(glyph, "ascii") for glyph in ("x\u0301", "x\u0903", "का")] == ["x", "x ", "??"]
