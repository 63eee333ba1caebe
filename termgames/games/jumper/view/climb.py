"""The tower. The canvas scrolls, so the terminal moves the scenery and only new rows are sent."""

from termgames.api.art import burst, wall
from termgames.api.camera import Camera
from termgames.api.view import Moment
from termgames.games.jumper.climb import Climb, Climber
from termgames.games.jumper.tower import STOREY, WIDTH, Platform
from termgames.games.jumper.view.figure import PIXELS_A_COLUMN, JumperView
from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame, Surface, solid

PIXELS_A_ROW = 12
ROWS_A_STOREY = STOREY // PIXELS_A_ROW
COLUMNS = WIDTH // PIXELS_A_COLUMN
LOWEST, HIGHEST = 5, 12  # rows above the bottom between which the camera keeps the jumper
LEDGES = ("green", "teal", "blue", "purple", "pink")  # a new colour every so many storeys:
ZONE = 25
WAVE = "~  ~~   ~    ~~ "


class ClimbView(JumperView[Climb]):
    """Levels count rows up from the floor."""

    trail_every = 3

    def __init__(self, game: Climb, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        scale = (1, PIXELS_A_COLUMN), (2, PIXELS_A_ROW)
        self.camera = Camera((canvas.width - COLUMNS) // 2, 0, *scale, y_up=True)
        self._aim(max(-3, self.climber.height // PIXELS_A_ROW - LOWEST))
        self._lava = self._lava_level()
        self._followed = game.ticks
        self._paint_levels(self._bottom, self._bottom + canvas.height)

    @property
    def climber(self) -> Climber:
        return self.game.bodies[0]

    def _aim(self, bottom: int) -> None:
        """Put a level in the bottom row."""
        self._bottom, self.camera.top = bottom, 2 * (self.canvas.height + bottom) - 1

    def _lava_level(self) -> int:
        return (self.climber.lava + PIXELS_A_ROW // 2) // PIXELS_A_ROW - 1

    def draw(self, moment: Moment) -> Frame:
        climber = self.climber
        self._follow()
        if (lava := self._lava_level()) != self._lava:
            before, self._lava = self._lava, lava
            self._paint_levels(min(before, lava), max(before, lava) + 1)
        frame = Frame(self.canvas)
        lowest, highest = max(self._bottom, lava + 1) + 1, self._bottom + self.canvas.height
        for platform in self.game.tower.between(lowest * PIXELS_A_ROW, highest * PIXELS_A_ROW):
            if platform.kind in ("moving", "crumbling") and climber.is_solid(platform):
                self._paint_platform(frame, platform)
            if climber.has_coin(platform):
                frame.put(*self.place(*platform.coin), ("●", "yellow", "page"))
        self.draw_jumper(frame, climber, moment.outro, "red" if climber.is_burnt else "cyan")
        if climber.is_burnt:
            burst(frame, *self.focus(), moment.outro, "yellow")
        return frame

    def _follow(self) -> None:
        """Keep the jumper in view, and drift so that it stands low with the way ahead showing."""
        ticks, level, bottom = self.game.ticks, self.climber.height // PIXELS_A_ROW, self._bottom
        if self.climber.phase == "ground" and ticks > self._followed:
            bottom += min(max(level - LOWEST - bottom, 0), ticks - self._followed)
        self._followed = ticks
        bottom = max(-3, level - HIGHEST, min(bottom, level - 3))
        if rows := bottom - self._bottom:
            self._aim(bottom)
            self.canvas.scroll(rows)
            first = bottom + self.canvas.height - rows if rows > 0 else bottom
            self._paint_levels(first, first + abs(rows))

    def _paint_levels(self, first: int, end: int) -> None:
        canvas, left = self.canvas, self.camera.left
        for level in range(max(first, self._bottom), min(end, self._bottom + canvas.height)):
            y = self.place(0, level * PIXELS_A_ROW)[1]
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
            since = game.ticks - self.climber.cracked.get(platform.storey, -1000)
            is_going = since < game.tuning.crumble_ticks
            cells = [(":", "brown", "page") if is_going else (":", "page", "brown")] * columns
        else:
            cells = [solid(LEDGES[platform.storey // ZONE % len(LEDGES)])] * columns
            if self.blocks:
                cells[0], cells[-1] = ("▜", cells[0][1], "page"), ("▛", cells[0][1], "page")
            else:
                cells = [("#", cells[0][1], "page")] * columns
        surface.stamp(surface.index(x, y + 1), enumerate(cells))

    def status(self) -> str:
        below = max(0, self.climber.height - self.climber.lava) // PIXELS_A_ROW
        if below > 10:
            below -= below % 5  # or every jump would redraw it
        return f"Lava {below:>2} m  {self.jumps()}"

    def verdict(self) -> str:
        return f"The lava caught you. You climbed {self.climber.highest // PIXELS_A_ROW} m."
