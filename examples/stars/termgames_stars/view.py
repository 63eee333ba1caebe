from termgames.api import Camera, Canvas, Frame, Moment, Size, View, solid

from .core import HEIGHT, WIDTH, Stars


class StarsView(View[Stars]):
    @classmethod
    def measure(cls, game: Stars, space: Size, blocks: bool) -> Size:
        return max(space[0], 46), max(space[1], 12)

    def __init__(self, game: Stars, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        canvas.fill(0, 0, canvas.width, canvas.height, solid("floor"))
        pixels = 2 * (canvas.height - 3)  # less a row for banners, one for baskets, one for names
        self.camera = Camera(top=2, across=(canvas.width, WIDTH), down=(pixels, HEIGHT))

    def draw(self, moment: Moment) -> Frame:
        frame = Frame(self.canvas)
        if self.ghost:
            self.draw_basket(frame, self.ghost.baskets[0], "", "dim")
        for seat, x in enumerate(self.game.baskets):
            self.draw_basket(frame, x, self.name_of(seat), f"seat{seat}")
        frame.text(*self.focus(), "★", "yellow")
        return frame

    def draw_basket(self, frame: Frame, x: int, name: str, ink: str) -> None:
        (left, row), (end, _) = self.camera.cell(x - 1, HEIGHT), self.camera.cell(x + 2, HEIGHT)
        frame.text(left, row, "\\" + "_" * (end - left - 2) + "/", ink)
        frame.text(left, row + 1, name, ink)

    def focus(self) -> tuple[int, int]:
        return self.camera.cell(self.game.x, self.game.y)

    def status(self) -> str:
        return f"{self.game.stars_left} to fall"
