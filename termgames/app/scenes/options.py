"""A game's options, for its next run from the menu."""

from typing import Any

from termgames.api import Option
from termgames.app.scenes.lists import ListScene
from termgames.app.session import Session
from termgames.games import catalog


class OptionsScene(ListScene):
    title, ink = "Options", "teal"
    hints = (("↑↓", "choose"), ("←→", "change"), ("backspace", "default"))

    def __init__(
        self, session: Session, game: str, mode: str, options: list[Option], chosen: dict[str, Any]
    ) -> None:
        """It changes `chosen`, which has the options that are not at their defaults."""
        super().__init__(session)
        self._about, self._listing = f"{game} {mode}".capitalize(), catalog.find(game)[0]
        self._options, self._chosen = options, chosen

    def subtitle(self) -> str:
        return self._about

    def _value(self, option: Option) -> Any:
        return self._chosen.get(option.name, option.default)

    def rows(self) -> list[str]:
        rows = []
        for option in self._options:
            value = self._value(option)
            if value is None:
                value = "none"
            text = value if isinstance(value, str | int) else option.label(value)
            rows.append(f"{(option.setting or option.name).capitalize():12}◀ {text} ▶")
        return rows

    def turn(self, step: int) -> None:
        option = self._options[self.selected]
        value = self._value(option)
        presets = option.presets if value in option.presets else (value, *option.presets)
        self._choose(option, presets[(presets.index(value) + step) % len(presets)])

    def _choose(self, option: Option, value: Any) -> None:
        """Of two that exclude each other, the later choice stays, in whichever mode it is made."""
        self._chosen[option.name] = value
        for other in self._listing.options() if value is not None else ():
            if option.name == other.replaces or other.name == option.replaces:
                self._chosen.pop(other.name, None)

    def pick(self) -> None:
        self.session.pop()

    def reset(self) -> None:
        option = self._options[self.selected]
        self._choose(option, option.default)
