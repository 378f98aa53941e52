"""The simulated films that ship with the package. `python -m datasets.films.demos` makes them."""

from dataclasses import dataclass
from pathlib import Path

from referee.rules import GameKind, Side, Variant


@dataclass(frozen=True)
class Demo:
    variant: Variant

    @property
    def film(self) -> Path:
        return Path(__file__).with_name("films") / f"{self.variant.game}.mp4"


DEMOS = {
    GameKind.PELMANISM: Demo(Variant(players=("Right", "Left"), ranks="J-A")),
    GameKind.OLD_MAID: Demo(
        Variant(GameKind.OLD_MAID, ("Right", "Left"), ranks="10-A", seats=(Side.RIGHT, Side.LEFT))
    ),
}
