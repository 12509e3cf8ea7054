"""The reply to `scores`, with types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self


class BestGame(NamedTuple):
    moves: int
    time_ms: int


@dataclass(frozen=True)
class Scores:
    games: int
    wins: int
    perfect: int
    best: dict[int, BestGame]  # by the number of disks

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> Self:
        games = [game.split(":") for game in fields["best"].split(",") if game != "none"]
        best = {int(disks): BestGame(int(moves), int(time_ms)) for disks, moves, time_ms in games}
        return cls(int(fields["games"]), int(fields["wins"]), int(fields["perfect"]), best)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"best": {disks: game._asdict() for disks, game in self.best.items()}}
