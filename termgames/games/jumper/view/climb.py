"""The tower. The canvas scrolls, so the terminal moves the scenery and only new rows are sent."""

from termgames.engine.game import Actions
from termgames.games.jumper.climb import Climb
from termgames.games.jumper.tower import STOREY, WIDTH, Platform
from termgames.games.jumper.view import PIXELS_A_COLUMN, JumperView
from termgames.games.view.art import burst, wall
from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame, Size, Surface, solid

PIXELS_A_ROW = 12
ROWS_A_STOREY = STOREY // PIXELS_A_ROW
TOP, BOTTOM = 1, 23  # the rows that scroll
COLUMNS = WIDTH // PIXELS_A_COLUMN
LOWEST, HIGHEST = 5, 12  # rows above the bottom between which the camera keeps the jumper
LEDGES = ("green", "teal", "blue", "purple", "pink")  # a new colour every so many storeys:
ZONE = 25
WAVE = "~  ~~   ~    ~~ "


class ClimbView(JumperView[Climb]):
    left = (80 - COLUMNS) // 2
    trail_every = 3

    def __init__(self, game: Climb, size: Size, blocks: bool) -> None:
        super().__init__(game, size, blocks)
        self.canvas = Canvas(80, 24)
        # Levels count rows up from the floor. The camera is the level of the bottom row.
        self._camera = max(-3, game.height // PIXELS_A_ROW - LOWEST)
        self._lava = self._lava_level()
        self._followed = game.ticks
        self._paint_levels(self._camera, self._camera + BOTTOM - TOP)

    def dot_row(self, height: int) -> int:
        return 2 * (BOTTOM + self._camera) - 1 - height * 2 // PIXELS_A_ROW

    def _row(self, level: int) -> int:
        return BOTTOM - 1 - level + self._camera

    def _lava_level(self) -> int:
        return (self.game.lava + PIXELS_A_ROW // 2) // PIXELS_A_ROW - 1

    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        game = self.game
        self._follow()
        if (lava := self._lava_level()) != self._lava:
            lowest, self._lava = self._lava, lava
            self._paint_levels(lowest, lava + 1)
        frame = Frame(self.canvas)
        lowest = max(self._camera, lava + 1) + 1
        highest = self._camera + BOTTOM - TOP
        for platform in game.platforms(lowest * PIXELS_A_ROW, highest * PIXELS_A_ROW):
            if platform.kind in ("moving", "crumbling") and game.is_solid(platform):
                self._paint_platform(frame, platform)
            if platform.has_coin and platform.storey not in game.taken:
                x, y = self.place(*platform.coin)
                if y >= TOP:
                    frame.put(x, y, ("●", "yellow", "page"))
        self.draw_jumper(frame, afterglow, "cyan" if game.status == "playing" else "red")
        if game.status == "over":
            burst(frame, *self.focus(), afterglow, "yellow")
        return frame

    def _follow(self) -> None:
        """Keep the jumper in view, and drift so that it stands low with the way ahead showing."""
        game, level = self.game, self.game.height // PIXELS_A_ROW
        camera = self._camera
        if game.phase == "ground" and game.ticks != self._followed:
            camera += min(max(level - LOWEST - camera, 0), game.ticks - self._followed)
        self._followed = game.ticks
        camera = max(-3, level - HIGHEST, min(camera, level - 3))
        rows, self._camera = camera - self._camera, camera
        if rows:
            self.canvas.scroll(TOP, BOTTOM, rows)
            first = camera + BOTTOM - TOP - rows if rows > 0 else camera
            self._paint_levels(first, first + abs(rows))

    def _paint_levels(self, first: int, end: int) -> None:
        canvas, left = self.canvas, self.left
        for level in range(max(first, self._camera), min(end, self._camera + BOTTOM - TOP)):
            y = self._row(level)
            for x in (left - 2, left + COLUMNS):
                canvas.fill(x, y, 2, 1, wall(self.blocks))
                if self.blocks and level % 2:
                    canvas.put(x + level // 2 % 2, y, ("_", "page", "wall"))
            storey, part = divmod(level + 1, ROWS_A_STOREY)
            if level == self._lava:
                canvas.text(left, y, (WAVE * 5)[level * 5 % 16 :][:COLUMNS], "yellow", "orange")
            elif level < self._lava:
                canvas.fill(left, y, COLUMNS, 1, solid("red"))
            elif level < -1:
                canvas.fill(left, y, COLUMNS, 1, wall(self.blocks))
            else:
                canvas.fill(left, y, COLUMNS, 1, PAGE)
                platform = None if part else self.game.tower.at(storey)
                if platform and platform.kind in ("plain", "spring"):
                    self._paint_platform(canvas, platform)
                elif not level * 7 % 3:
                    canvas.put(left + level * level * 37 % COLUMNS, y, ("·", "wall", "page"))
            if not part and storey > 0 and not storey % 5:
                canvas.text(left + COLUMNS + 3, y, f"{level + 1} m", "dim", "page")

    def _paint_platform(self, surface: Surface, platform: Platform) -> None:
        game, columns = self.game, platform.width // PIXELS_A_COLUMN
        x, y = self.place(platform.left_at(game.ticks), platform.height)
        cells: list[Cell]
        if platform.kind == "spring":
            cells = [("/\\"[column % 2], "page", "yellow") for column in range(columns)]
        elif platform.kind == "moving":
            cells = [(glyph, "page", "text") for glyph in "<" + "=" * (columns - 2) + ">"]
        elif platform.kind == "crumbling":
            since = game.ticks - game.cracked.get(platform.storey, -1000)
            is_going = since < game.tuning.crumble_ticks
            cells = [(":", "brown", "page") if is_going else (":", "page", "brown")] * columns
        else:
            cells = [solid(LEDGES[platform.storey // ZONE % len(LEDGES)])] * columns
            if self.blocks:
                cells[0], cells[-1] = ("▜", cells[0][1], "page"), ("▛", cells[0][1], "page")
            else:
                cells = [("#", cells[0][1], "page")] * columns
        surface.stamp((y + 1) * surface.width + x, enumerate(cells))

    def status(self) -> str:
        game = self.game
        below = max(0, game.highest - game.lava) // PIXELS_A_ROW // 5 * 5
        return f"Lava {below:>2} m  {self.jumps()}"

    def verdict(self) -> str:
        return f"The lava caught you. You climbed {self.game.highest // PIXELS_A_ROW} m."
