"""A terminal, by pyte, with the modes and the queries that pyte does not know."""

import re

import pyte

_KITTY = re.compile(rb"\x1b\[([<>?])(\d*)u")
_UNFINISHED = re.compile(rb"\x1b(\[[<>?]?\d*)?\Z")
_MODE = re.compile(rb"\x1b\[\?([\d;]+)([hl])")
_BLINKING = 12  # which is part of the normal cursor on kitty
_AT_REST = {7, 25}  # wrapping, and the cursor


class _Screen(pyte.Screen):
    """With the sequences that ncurses uses and pyte lacks."""

    last = " "

    def draw(self, data):
        self.last = data[-1:]
        super().draw(data)

    def repeat(self, count=1):
        self.draw(self.last * count)

    def scroll_up(self, count=1):
        self._at_top(self.delete_lines, count)

    def scroll_down(self, count=1):
        self._at_top(self.insert_lines, count)

    def _at_top(self, action, count):
        x, y = self.cursor.x, self.cursor.y
        self.cursor.y = self.margins.top if self.margins else 0
        action(count)
        self.cursor.x, self.cursor.y = x, y


class _Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class Emulator:
    def __init__(self, size=(80, 24), answers=True, kitty=False):
        self.screen = _Screen(*size)
        self.screen.write_process_input = self._answer
        self._stream = _Stream(self.screen)
        self._answers, self._kitty = answers, kitty
        self._rest = self._replies = self.output = b""
        self.keyboard_flags = []

    def _answer(self, text):
        self._replies += text.encode() if self._answers else b""

    def feed(self, data):
        """Returns the terminal's answers."""
        self.output += data
        data, self._rest, self._replies = self._rest + data, b"", b""
        if unfinished := _UNFINISHED.search(data):
            data, self._rest = data[: unfinished.start()], unfinished[0]
        parts = _KITTY.split(data)
        self._stream.feed(parts[0])
        for kind, flags, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if kind == b">":
                self.keyboard_flags.append(int(flags))
            elif kind == b"<":
                self.keyboard_flags.pop()
            elif self._kitty:
                self._answer(f"\x1b[?{[0, *self.keyboard_flags][-1]}u")
            self._stream.feed(after)
        return self._replies

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def is_restored(self):
        modes = set(_AT_REST)
        for numbers, switch in _MODE.findall(self.output):
            change = modes.update if switch == b"h" else modes.difference_update
            change(map(int, numbers.split(b";")))
        pen = self.screen.cursor.attrs
        is_plain = (pen.fg, pen.bg, pen.reverse) == ("default", "default", False)
        return modes - {_BLINKING} == _AT_REST and not self.keyboard_flags and is_plain
