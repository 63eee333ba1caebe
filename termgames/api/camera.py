"""From places in a game's world to places in a rectangle."""

from termgames.terminal.canvas import Size


class Camera:
    """Heights count dots, which are half rows, so that a dot is as tall as a column is wide."""

    def __init__(
        self,
        left: int = 0,
        top: int = 0,
        across: tuple[int, int] = (1, 1),
        down: tuple[int, int] = (2, 1),
        y_up: bool = False,
    ) -> None:
        """The world's (0, 0) is at column `left` and dot `top`.

        `across` is so many columns for so many of the world's units, and `down` so many dots.
        """
        self.left, self.top = left, top
        self._columns, self._x_units = across
        self._dots, self._y_units = down
        self._sign = -1 if y_up else 1

    def dot(self, x: int, y: int) -> tuple[int, int]:
        return (
            self.left + x * self._columns // self._x_units,
            self.top + self._sign * (y * self._dots // self._y_units),
        )

    def cell(self, x: int, y: int) -> tuple[int, int]:
        column, dot = self.dot(x, y)
        return column, dot // 2

    def follow(self, focus: tuple[int, int], world: Size, window: Size, margin: Size) -> None:
        """Keep a place in the window. It moves in jumps: sliding would repaint every frame.

        `world` is the size of all that there is to see, in cells.
        """
        seen, corner = self.cell(*focus), [self.left, self.top // 2]
        for axis in (0, 1):
            spare = world[axis] - window[axis]
            if spare <= 2:
                corner[axis] = -(spare // 2)
            elif not margin[axis] <= seen[axis] < window[axis] - margin[axis]:
                centred = seen[axis] - corner[axis] - window[axis] // 2
                corner[axis] = -max(0, min(centred, spare))
        self.left, self.top = corner[0], 2 * corner[1]
