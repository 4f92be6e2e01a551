"""The MQTT topics. docs/reference/stations.md lists them: add new ones, and rename none."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

MOST_SATELLITES = 64
LARGEST_PACKET = 2**18  # bytes; a view with the longest of texts stays well below

Report: TypeAlias = Literal["status", "state", "tap"]
REPORTS: tuple[Report, ...] = ("status", "state", "tap")  # what a satellite publishes


@dataclass(frozen=True, slots=True)
class Topics:
    game: str

    @property
    def pulse(self) -> str:
        return f"check-station/{self.game}/pulse"

    def station(self, name: str, what: Report | Literal["view"]) -> str:
        return f"check-station/{self.game}/stations/{name}/{what}"

    def public(self, what: Literal["hub", "verdict", "power", "frenzy", "#"]) -> str:
        return f"check-station/{self.game}/public/{what}"
