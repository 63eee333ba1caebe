"""What both modes show: the heroes, their catches and the time."""

from abc import abstractmethod
from typing import TypeVar

from termgames.api import OUTRO_FRAMES, Canvas, Easing, Frame, Moment, Size, View, clock
from termgames.games.chase.hero import BOX, PIXEL, TICK_RATE, Chase, Hero
from termgames.games.chase.view.painter import BURST_TICKS, POPUP_TICKS, Look, Painter, Scene
from termgames.games.chase.view.pixels import PixelPainter
from termgames.games.chase.view.text import TextPainter

G = TypeVar("G", bound=Chase)
HERO_INKS = ("cyan", "pink", "yellow", "blue")  # not the seats' own, one of which is the slime's
GHOST_INK = "dim"
INKS = {"slime": "lime", "hare": "orange", "bat": "purple", "skull": "red", "scared": "blue"}
FRONT, BACK, SIDE = 0, 2, 4  # the hero's poses, each followed by its step
BLINK_TICKS, FLASH_TICKS = 6, 3
LOW_TICKS, URGENT_TICKS, COUNTDOWN_TICKS = 10 * TICK_RATE, 5 * TICK_RATE, 3 * TICK_RATE


def is_lit(tick: int) -> bool:
    """For whatever blinks. It stays under three flashes a second."""
    return tick // BLINK_TICKS % 2 == 0


class ChaseView(View[G]):
    @classmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        return (PixelPainter if blocks else TextPainter).measure(space)

    def __init__(self, game: G, canvas: Canvas, blocks: bool, reach: int = BOX) -> None:
        super().__init__(game, canvas, blocks)
        self.painter: Painter = (PixelPainter if blocks else TextPainter)(canvas, reach)
        self._easings = [Easing(150 * PIXEL) for _ in game.heroes]
        self._scene: Scene | None = None
        self._seat = 0

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def draw_play(self, frame: Frame, moment: Moment, now: int) -> None:
        """`now` is the game's tick, but runs on after the end so that effects finish."""

    def draw(self, moment: Moment) -> Frame:
        scene = self.scene()
        if moment.is_plain and self._scene:  # a new place would take a slow link seconds to paint
            scene = scene._replace(place=self._scene.place)
        if scene != self._scene:
            self._scene = scene
            self.painter.scenery(scene)
        frame, self._seat = Frame(self.canvas), moment.seat
        self.draw_play(frame, moment, self.game.ticks + 3 * moment.outro)
        if 0 < moment.outro < OUTRO_FRAMES:
            self.painter.headline(frame, "TIME UP", "red")
        return frame

    @property
    def ticks_left(self) -> int:
        return max(0, self.game.last_tick - self.game.ticks)

    @property
    def is_counting_down(self) -> bool:
        return 0 < self.ticks_left <= COUNTDOWN_TICKS

    def draw_time(self, frame: Frame, seconds: int, change: int = 0) -> None:
        """`seconds` fills the bar, and `change` is as for `Painter.time_bar`, in ticks."""
        left, full = self.ticks_left, seconds * TICK_RATE
        ink = "green" if left > LOW_TICKS else "yellow" if left > URGENT_TICKS else "red"
        is_alarmed = 0 < left <= URGENT_TICKS and -left % TICK_RATE < TICK_RATE // 3
        ink = "light red" if is_alarmed else ink
        self.painter.time_bar(left / full, ink, change / full, "red" if change > 0 else "bright")
        if is_alarmed or change > 0:
            self.painter.alarm(frame, "red")
        if self.is_counting_down:
            self.painter.headline(frame, str(-(-left // TICK_RATE)), "red")

    def hero_places(self) -> list[tuple[int, int]]:
        """Call it once a frame."""
        pairs = zip(self._easings, self.game.heroes, strict=True)
        return [easing.place(self.game, hero.x, hero.y) for easing, hero in pairs]

    def draw_hero(
        self,
        frame: Frame,
        seat: int,
        place: tuple[int, int],
        now: int,
        flash: str = "",
        halo: str = "",
    ) -> None:
        pose = self._pose(self.game.heroes[seat], place, now)
        self.painter.figure(frame, *place, Look("hero", HERO_INKS[seat], *pose, flash, halo))

    def draw_ghost(self, frame: Frame, now: int) -> None:
        """Call it before any other figure, so that it hides none."""
        if self.ghost:
            hero = self.ghost.heroes[0]
            pose = self._pose(hero, (hero.x, hero.y), now)
            self.painter.figure(frame, hero.x, hero.y, Look("ghost", GHOST_INK, *pose))

    def _pose(self, hero: Hero, place: tuple[int, int], now: int) -> tuple[int, bool]:
        """And whether it is mirrored."""
        (x, y), (across, down), is_running = place, hero.heading, hero.last_run == now
        if across:
            is_stepping = is_running and self.painter.stride(x, 0)
            pose, is_mirrored = SIDE + is_stepping, across < 0
        else:  # the other foot's step is the same one, mirrored
            pose = (BACK if down < 0 else FRONT) + is_running
            is_mirrored = is_running and self.painter.stride(0, y) == 1
        return pose, is_mirrored

    def draw_burst(self, frame: Frame, hero: Hero, now: int) -> None:
        tick, x, y, _ = hero.last_catch
        if (age := now - tick) < BURST_TICKS:
            name = "scared" if hero.last_prey == "skull" else hero.last_prey
            if age < FLASH_TICKS:
                self.painter.figure(frame, x, y, Look(name, INKS[name], flash="bright"))
            self.painter.burst(frame, x, y, age, INKS[name])

    def draw_points(self, frame: Frame, hero: Hero, now: int, ink: str) -> None:
        tick, x, y, points = hero.last_catch
        if now - tick < POPUP_TICKS:
            self.painter.popup(frame, x, y, now - tick, f"+{points}", ink)

    def focus(self) -> tuple[int, int]:
        hero = self.game.heroes[self._seat]
        return self.painter.cell(hero.x, hero.y)

    def status(self) -> str:
        return clock(self.ticks_left, TICK_RATE)
