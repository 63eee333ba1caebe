"""The keyboard protocol. The sequences for keys are those that kitty 0.26 sends with flags 3."""

import pytest

from termgames.terminal.link import Link
from termgames.terminal.profile import Profile
from tests.support.emulator import Emulator


class Connection:
    def __init__(self, kitty=True, wanted=False):
        self.link, self.terminal = Link(Profile()), Emulator(kitty=kitty)
        self.link.want_releases(wanted)
        self.exchange(self.link.open(0))

    def exchange(self, data=b""):
        keys = []
        while data := data + self.link.take_replies():
            keys += self.link.receive(self.terminal.feed(data), 0)
            data = b""
        return [key[::2] for key in keys]

    def want(self, wanted):
        self.link.want_releases(wanted)
        return self.exchange()

    def type(self, text, now=0):
        return [key[::2] for key in self.link.receive(text.encode(), now)]


@pytest.mark.parametrize("at_first", [False, True])
def test_the_flags_are_on_only_while_releases_are_wanted(at_first):
    connection = Connection(wanted=at_first)
    for wanted in (at_first, True, True, False, False, True):
        connection.want(wanted)
        assert connection.terminal.keyboard_flags == [3] * wanted and connection.link.releases
    connection.link.want_releases(True)
    assert connection.link.take_replies() == b""


def test_a_terminal_without_the_protocol_is_sent_no_flags():
    connection = Connection(kitty=False)
    connection.want(True)
    assert b"\x1b[>" not in connection.terminal.output and not connection.link.releases
    assert connection.type("aa") == [("a", "press")] * 2


def test_a_terminal_with_the_protocol_but_no_releases_is_left_as_it_was():
    link = Link(Profile())
    link.open(0)
    link.want_releases(True)
    link.receive(b"\x1b[?0u\x1b[?1u", 0)
    assert link.take_replies().endswith(b"\x1b[<u") and not link.releases
    link.want_releases(False)
    link.want_releases(True)
    assert link.take_replies() == b""


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize("after", [False, True])
def test_closing_restores_the_flags_even_with_a_switch_unsent(before, after):
    connection = Connection(wanted=before)
    link = connection.link
    link.want_releases(after)
    connection.exchange(link.close(0))
    connection.want(not after)
    assert connection.terminal.is_restored and not link.pacer.unanswered
    connection.exchange(link.open(0))
    assert connection.terminal.keyboard_flags == [3] * (not after)


@pytest.mark.parametrize(
    ("name", "press", "release"),
    [
        ("a", "a", "97;1"),
        ("a", "A", "97;65"),
        ("space", " ", "32;1"),
        ("w", "Ц", "1094;65"),
        ("8", "8", "57407;129"),
        ("2", "2", "233;2"),  # Shift on AZERTY
        ("w", "W", "39;65"),  # Caps Lock in Hebrew
    ],
)
def test_a_text_key_repeats_until_its_release(name, press, release):
    connection = Connection(wanted=True)
    kinds = ("press", "repeat", "release", "press")
    assert connection.type(f"{press}{press}\x1b[{release}:3u{press}") == [(name, k) for k in kinds]


def test_the_release_of_an_earlier_key_lets_go_of_no_letter():
    assert Connection(wanted=True).type("a\x1b[112;1:3ua")[1:] == [
        ("p", "release"),
        ("a", "repeat"),
    ]


def test_a_key_pressed_before_the_flags_arrive_does_not_stick():
    connection = Connection()
    connection.link.want_releases(True)
    assert connection.type("\x1b[Caa") == [("right", "press"), ("a", "press"), ("a", "press")]
    assert connection.exchange() == [("right", "release"), ("a", "release")]


def test_once_the_flags_are_off_every_key_is_a_press():
    connection = Connection(wanted=True)
    connection.type("p")
    connection.want(False)
    assert connection.type("pp") == [("p", "press")] * 2


def test_losing_the_focus_lets_go_of_every_key():
    assert Connection(wanted=True).type("a\x1b[O")[1:] == [
        ("a", "release"),
        ("focus lost", "press"),
    ]


@pytest.mark.parametrize(("delay", "kinds"), [(0.1, []), (1, ["press", "release"])])
def test_the_release_of_the_enter_that_resumed_a_game_is_no_second_press(delay, kinds):
    connection = Connection()
    connection.type("\r")
    connection.want(True)
    assert connection.type("\r", delay) == [("enter", kind) for kind in kinds]
    assert connection.type("\r", delay)[0] == ("enter", "press")
