import pytest
from hypothesis import given
from hypothesis import strategies as st

from termgames.terminal.decoder import ESCAPE_WAIT, Decoder, Report
from termgames.terminal.keys import ESCAPE, Key

KEYS = {
    "up": ["\x1b[A", "\x1bOA", "\x1b[1;5A", "\x1b[1;2A", "\x1bOx", "\x1b[a", "\x1b[57419u"],
    "left": ["\x1b[D", "\x1bOD", "\x1b[1;3D", "\x1bOt", "\x1b[1;129D"],
    "w": ["w", "W", "ц", "Ц", "\x1b[119u", "\x1b[119;65;87u", "\x1b[1094::119;;1094u"],
    "8": ["8", "８", "٨", "۸", "\x1b[57407;129u", "\x1b[57407;129:3u"],
    "+": ["+", "\x1b[57413;;43u", "\x1b[57413;129:3u"],
    "-": ["-", "\x1b[57412;;45u", "\x1b[57412;129:3u"],
    "space": [" ", "\u3000", "\x1b[32u", "\x1b[32;;32u"],
    "enter": ["\r", "\n", "\x1bOM", "\x1b[13u", "\x1b[57414;129u"],
    "escape": ["\x1b[27u"],
    "backspace": ["\x7f", "\x08", "\x1b[127u"],
    "?": ["?", "؟", "？", "\x1b[47:63;2;63u"],
    "ctrl+c": ["\x03", "\x1b[99;5u", "\x1b[1089::99;5u", "\x1b[968;5u"],
    "ctrl+l": ["\x0c"],
}
NOISE = [
    b"\x1b[200~wasd q\x1b[A\x1b[201~", b"\x1b[<0;10;20M", b"\x1b[M qq", b"\x1b[99;99;99z",
    b"\x1b]11;rgb:aa/dd/ww\x07", b"\x1bP>|quux\x1b\\", b"\xff\xfe", b"\x80", b"\x1b[[A", b"\x1bq",
    b"\x1b[" + b"9" * 5000 + b"u", b"\x1b[99999999999u", b"\x1b[?62;22c", b"\x1b(B",
]  # fmt: skip
SPELLINGS = [(name, each.encode()) for name, spellings in KEYS.items() for each in spellings]


def decode(*packets, gap=0.01):
    decoder = Decoder()
    timed = enumerate(packets, 1)
    events = [event for n, packet in timed for event in decoder.feed(packet, n * gap)]
    return events + decoder.feed(b"", 1000)


@pytest.mark.parametrize(("name", "data"), SPELLINGS)
def test_every_spelling_of_a_key_has_one_name(name, data):
    assert [key.name for key in decode(data)] == [name]


@pytest.mark.parametrize(
    "typed",
    ["цфыв", "ЦФІВ", "ςασδ", "ςΑΣΔ", "صشسي", "صشسی", "׳שדג", "ไฟหก", "ㅈㅁㄴㅇ", "ㅉㅁㄴㅇ", "წასდ",
     "ｗａｓｄ", "ＷＡＳＤ"],
)  # fmt: skip
def test_other_scripts_steer_by_position_and_type_as_they_are(typed):
    assert decode(typed.encode()) == [Key(*pair) for pair in zip("wasd", typed, strict=True)]


def test_the_keypad_types_under_the_kitty_protocol():
    data = "".join(f"\x1b[{code};129u" for code in range(57399, 57414))
    assert "".join(key.text for key in decode(data.encode())) == "0123456789./*-+"


@pytest.mark.parametrize("noise", NOISE, ids=range(len(NOISE)))
def test_noise_is_no_key_and_swallows_none(noise):
    assert decode(noise + b"x") == [Key("x", "x")]


@given(
    st.lists(st.sampled_from([data for _, data in SPELLINGS] + NOISE) | st.binary(max_size=3)),
    st.lists(st.integers(0, 60)),
)
def test_any_split_gives_the_same_keys(pieces, cuts):
    data, cuts = b"".join(pieces), [0, *sorted(cuts), None]
    packets = [data[cuts[n] : cuts[n + 1]] for n in range(len(cuts) - 1)]
    assert decode(*packets, gap=0.0001) == decode(data)


def test_an_arrow_that_a_slow_link_splits_is_not_escape():
    assert decode(b"\x1b", b"[", b"A", gap=0.25) == [Key("up")]


def test_a_lone_escape_arrives_after_a_wait():
    decoder = Decoder()
    assert decoder.feed(b"\x1b", 1) == []
    assert decoder.escape_deadline == 1 + ESCAPE_WAIT
    assert decoder.feed(b"", decoder.escape_deadline) == [ESCAPE]


def test_kitty_repeats_and_releases():
    keys = decode(b"\x1b[1;1:2C\x1b[1;1:3C\x1b[100;1:3u")
    assert [key[::2] for key in keys] == [
        ("right", "repeat"),
        ("right", "release"),
        ("d", "release"),
    ]


def test_a_cursor_report_is_not_f3():
    assert decode(b"\x1b[1;1R\x1b[0n") == [Report("column", 1), Report("status", 0)]


@pytest.mark.parametrize("chord", [b"\x1b]", b"\x1bP", b"\x1bX", b"\x1b^", b"\x1b_"])
def test_alt_with_a_key_that_opens_a_string_does_not_end_the_keyboard(chord):
    assert decode(chord, b"\x1b[A", b"\x1b[0n") == [Key("up"), Report("status", 0)]
    assert decode(chord, b"w", b"w", gap=0.2) == [Key("w", "w")]
