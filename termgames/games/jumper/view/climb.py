"""The tower: a camera that follows the climber, and all that moves over the backdrop."""

from termgames.api import Camera, Canvas, Frame, Moment
from termgames.games.jumper.body import BODY_HEIGHT, BODY_WIDTH
from termgames.games.jumper.climb import Climber
from termgames.games.jumper.race import SharedClimb
from termgames.games.jumper.tower import STOREY, Platform
from termgames.games.jumper.view import lava
from termgames.games.jumper.view.backdrop import Backdrop
from termgames.games.jumper.view.base import NARROW, SPARK_TICKS, JumperView
from termgames.games.jumper.view.names import mend
from termgames.games.jumper.view.platforms import AT_REST, draw_platform, stage_of
from termgames.games.jumper.view.scenery import layout_of
from termgames.games.jumper.view.sprites import word
from termgames.games.jumper.view.zones import SECTION

BREADTH = 620  # the shaft and its walls
# A platform that changes or has a coin: its column, its stage, and any coin's picture.
Prop = tuple[Platform, int, int, str]


class ClimbView(JumperView[SharedClimb]):
    narrowest = BREADTH, SECTION

    def __init__(self, game: SharedClimb, canvas: Canvas, blocks: bool) -> None:
        layout = self._layout = layout_of(canvas.width, canvas.height)
        scale = 2 * canvas.height, SECTION
        camera = Camera(layout.left, 0, scale, scale, y_up=True)
        super().__init__(game, canvas, blocks, camera, layout.sprite_size)
        self._backdrop = Backdrop(canvas, game.tower, game.tuning.pixels_a_point, blocks)
        self._kept, self._dry = Frame(canvas), canvas
        self._kept_for: object = None
        self._in_view: list[Platform] = []
        self._in_view_for: object = None
        self._follow()

    @property
    def body(self) -> Climber:
        return self.game.bodies[0]

    def draw(self, moment: Moment) -> Frame:
        frame = Frame(self.canvas, self._behind_climbers(moment).over.copy())
        self._draw_climbers(frame, moment)
        if self.marks:
            mend(frame, self._backdrop.names, frame.over)
        return frame

    def _behind_climbers(self, moment: Moment) -> Frame:
        """Most ticks change none of it, so it is kept."""
        climber, layout, ticks = self.body, self._layout, self.game.ticks
        phase = 0 if moment.is_plain else ticks // lava.PHASE_TICKS % lava.PHASES
        backdrop = self._follow(), layout.pixels(climber.lava), phase
        props, is_warning = self._props(climber, moment), climber.is_surge_due
        embers = None if moment.is_plain else ticks - ticks % lava.EMBER_STEP
        ghost = self.ghost if self.ghost and self.ghost.status == "playing" else None
        rival = ghost and (ghost, ghost.ticks, climber.height)
        state = backdrop, self.marks, props, embers, climber.combo, is_warning, rival
        if state == self._kept_for:
            return self._kept
        self._backdrop.mark(self.marks)
        self._backdrop.show(*backdrop)
        frame = self._kept = Frame(self.canvas)
        self._kept_for, lava_dot = state, self.camera.dot(0, climber.lava)[1] + 1
        if (dry_rows := max(0, min(lava_dot // 2, frame.height))) != self._dry.height:
            self._dry = self.canvas.region(0, 0, frame.width, dry_rows)
        dry = self._above_lava(frame)
        if ghost:
            self._place_ghost(frame, dry, ghost)
        self._draw_props(dry, props)
        if embers is not None:
            lava.draw_embers(dry, layout, lava_dot, embers, self.blocks)
        self.draw_combo(frame, climber, layout.left)
        if is_warning:
            self._warn(frame)
        return frame

    def _above_lava(self, frame: Frame) -> Frame:
        return Frame(self._dry, frame.over)

    def _draw_climbers(self, frame: Frame, moment: Moment) -> None:
        climber = self.body
        is_alight = climber.is_burnt or climber.burning > 0
        seen = self._above_lava(frame) if moment.outro else frame
        self.draw_jumper(seen, climber, moment, is_alight)
        age = moment.outro if climber.is_burnt else climber.ticks - climber.lit_at
        if age < SPARK_TICKS:
            self._splash(frame, climber, age)

    def _splash(self, frame: Frame, climber: Climber, age: int) -> None:
        x, dot = self.camera.dot(climber.x + BODY_WIDTH // 2, climber.lava)
        self.draw_sparks(frame, x, dot + 1 - self.size // 2, age, "yellow")

    def _place_ghost(self, frame: Frame, dry: Frame, ghost: SharedClimb) -> None:
        """Behind the platforms; or, when it is out of sight, a pointer to it beside the tower."""
        height, climber = ghost.bodies[0].height, self.body
        row = self.camera.cell(0, height + BODY_HEIGHT)[1]
        if 0 <= row < dry.height:
            self.draw_ghost(dry, ghost)
            for platform in self.game.tower.between(height - STOREY, height + 3 * STOREY):
                if platform.kind == "plain":
                    x, dot = self.camera.dot(platform.x, platform.height)
                    draw_platform(dry, self._layout, platform, (x, dot + 1), AT_REST, self.blocks)
            return
        metres = abs(height - climber.height) // climber.tuning.pixels_a_point
        arrow, y = ("↑", 0) if row < 0 else ("↓", frame.height - 2)
        x = max(0, self._layout.left - self._layout.wall - 6)
        frame.text(x, y, "ghost", "dim", "page")
        frame.text(x, y + 1, f"{arrow}{max(5, metres - metres % 5):>3}m", "dim", "page")

    def _follow(self) -> int:
        """Aim the camera. Returns the level for the last row."""
        level = self._layout.pixels(self.body.in_view_from) // 2
        self.camera.top = 2 * (self.canvas.height + level) - 1
        return level

    def _props(self, climber: Climber, moment: Moment) -> list[Prop]:
        tower, lowest, props = self.game.tower, climber.in_view_from - STOREY, []
        if (tower, lowest) != self._in_view_for:
            self._in_view_for = tower, lowest
            seen = tower.between(lowest, lowest + SECTION + 3 * STOREY // 2)
            self._in_view = [each for each in seen if each.has_coin or each.kind != "plain"]
        for platform in self._in_view:
            has_coin = platform.has_coin and climber.has_coin(platform)
            coin = self.coin_at(platform.coin, moment) if has_coin else ""
            if platform.kind != "plain":
                column = self._layout.left + self._layout.pixels(platform.left_at(climber.ticks))
                props.append((platform, column, stage_of(platform, climber), coin))
            elif coin:
                props.append((platform, 0, AT_REST, coin))
        return props

    def _draw_props(self, frame: Frame, props: list[Prop]) -> None:
        for platform, column, stage, coin in props:
            if platform.kind != "plain":
                at = column, self.camera.dot(0, platform.height)[1] + 1
                draw_platform(frame, self._layout, platform, at, stage, self.blocks)
            if coin:
                self.draw_prize(frame, coin, platform.coin)

    def _warn(self, frame: Frame) -> None:
        if self.is_lettered:
            warning = word("LAVA SPEEDS UP!", "orange", self.size // 11)
            warning.draw(frame, (frame.width - warning.width) // 2, 2)
        else:
            frame.centre(1, " Lava speeds up! ", "page", "orange")

    def status(self) -> str:
        climber = self.body
        metres = max(0, climber.height - climber.lava) // climber.tuning.pixels_a_point
        if metres > 10:
            metres -= metres % 5  # or every jump would redraw it
        has_room = self.canvas.width >= NARROW
        news = f"Combo x{climber.combo}  " if climber.combo > 1 and has_room else ""
        if climber.burning and not climber.is_burnt:
            news = f"On fire {-(-climber.burning // self.game.tick_rate)}  "
        return f"{news}Lava {metres:>2} m  {self.jumps()}"

    def verdict(self) -> str:
        metres = self.body.highest // self.game.tuning.pixels_a_point
        return f"The lava caught you. You climbed {metres} m."
