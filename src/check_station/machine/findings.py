"""What is found to be well or amiss with this machine. Each finding comes with its remedy."""

import getpass
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from ..hardware.drivers import parse_address
from ..hardware.events import Health
from ..rules.sheet.sheets import Text
from ..wording import capitalised, in_each_language, page, translated

Mark: TypeAlias = Literal["ok", "note", "mend"]


class Finding(NamedTuple):
    mark: Mark
    key: str  # a line of the wording page `doctor`
    values: Mapping[str, object]

    def for_a_shell(self) -> Text:
        return translated(f"doctor.{self.key}", user=getpass.getuser(), **self.values)

    def for_a_phone(self) -> Text:
        """The page `remedies` has another line wherever the doctor's needs a shell."""
        name = "remedies" if self.key in page("en", "remedies") else "doctor"
        values = dict(self.values)
        if side := values.get("side"):  # the page shows a pad's address already
            pad = translated(f"doctor.{side}")
            values["reader"] = in_each_language(lambda language: capitalised(pad[language]))
        return translated(f"{name}.{self.key}", **values)


class Findings(list[Finding]):
    def add(self, mark: Mark, key: str, /, **values: object) -> None:
        self.append(Finding(mark, key, values))

    def add_reader(self, text: str, side: str | None, health: Health) -> None:
        """Says how the reader at an address is. The fault of a spare one is only a note."""
        address = parse_address(text)
        assert address
        own = f"{health.fault}_{address.driver}"
        is_urgent = side and health.fault != "starting"
        self.add(
            "ok" if not health.fault else "mend" if is_urgent else "note",
            own if own in page("en", "doctor") else health.fault or "answers",
            reader=reader_name(text, side),
            side=side,
            device=address.device,
            detail=health.detail,
        )


def reader_name(address: str, side: str | None) -> Text:
    if not side:
        return Text.of(address)
    return translated("doctor.pad", pad=translated(f"doctor.{side}"), address=address)
