"""The classic chase's view."""

from termgames.api.view import Moment
from termgames.games.chase.classic import Classic
from termgames.games.chase.view.common import INKS, ChaseView
from termgames.games.chase.view.painter import Look, Scene
from termgames.terminal.canvas import Frame

ARRIVAL_TICKS, FIDGET_TICKS = 8, 10


class ClassicView(ChaseView[Classic]):
    def scene(self) -> Scene:
        """One place for the whole minute: repainting would cost a slow link a catch."""
        return Scene(self.game.seed, has_ring=True)

    def draw_play(self, frame: Frame, moment: Moment, now: int) -> None:
        game, painter, places = self.game, self.painter, self.hero_places()
        self.draw_time(frame, game.tuning.seconds)
        age, ink = now - game.arrived, INKS[game.kind]
        is_new = game.arrived > 0 and age < ARRIVAL_TICKS
        pose = 0 if moment.is_plain else age // FIDGET_TICKS % 2
        faces_left = places[moment.seat][0] < game.monster[0]
        # It shows whole at once, since the player has to find it.
        look = Look(game.kind, ink, pose, faces_left, halo="bright" if is_new else "")
        for hero in game.heroes:
            if not moment.is_plain:
                self.draw_burst(frame, hero, now)
            self.draw_points(frame, hero, now, "yellow")
        painter.figure(frame, *game.monster, look)
        for seat, place in enumerate(places):
            self.draw_hero(frame, seat, place, now)

    def verdict(self) -> str:
        return "Time is up."
