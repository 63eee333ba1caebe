"""A terminal, by pyte, with the modes and the queries that pyte does not know."""

import re
import unicodedata

import pyte

_KEYBOARD_OR_SCREEN = re.compile(rb"\x1b\[([<>?]\d*u|\?1049[hl])")
_UNFINISHED = re.compile(rb"\x1b(\[[<>?]?\d*)?\Z")
_MODE = re.compile(rb"\x1b\[\?([\d;]+)([hl])")
_BLINKING = 12  # which is part of the normal cursor on kitty
_AT_REST = {7, 25}  # wrapping, and the cursor


class _Screen(pyte.Screen):
    """With the sequences that ncurses uses and pyte lacks."""

    last = " "
    drawn_to = None
    marks_take_a_column = True  # spacing marks do in xterm and tmux, and do not in kitty

    def draw(self, data):
        self.last = data[-1:]
        for char in [data] if data.isascii() else data:
            category = unicodedata.category(char[0])
            has_base = self.drawn_to == (self.cursor.x, self.cursor.y)
            if category[0] != "M":
                super().draw(char)
            elif has_base:
                row, x = self.buffer[self.cursor.y], self.cursor.x - 1
                x -= not row[x].data
                row[x] = row[x]._replace(data=row[x].data + char)
            if category == "Mc" and self.marks_take_a_column and self.cursor.x < self.columns:
                cell = self.cursor.attrs._replace(data="" if has_base else char)
                self.buffer[self.cursor.y][self.cursor.x] = cell
                self.cursor.x += 1
            self.drawn_to = (self.cursor.x, self.cursor.y)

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
        self.screen.marks_take_a_column = not kitty
        # Each screen has its own stack of keyboard flags.
        self._main_flags, self._alternate_flags = [], []
        self.keyboard_flags = self._main_flags

    def _answer(self, text):
        self._replies += text.encode() if self._answers else b""

    def feed(self, data):
        """Returns the terminal's answers."""
        self.output += data
        data, self._rest, self._replies = self._rest + data, b"", b""
        if unfinished := _UNFINISHED.search(data):
            data, self._rest = data[: unfinished.start()], unfinished[0]
        parts = _KEYBOARD_OR_SCREEN.split(data)
        self._stream.feed(parts[0])
        for code, after in zip(parts[1::2], parts[2::2], strict=True):
            if not code.endswith(b"u"):
                self.keyboard_flags = self._alternate_flags if b"h" in code else self._main_flags
            elif code.startswith(b">"):
                self.keyboard_flags.append(int(code[1:-1]))
            elif code.startswith(b"<"):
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
        has_flags = self._main_flags or self._alternate_flags
        return modes - {_BLINKING} == _AT_REST and not has_flags and is_plain
