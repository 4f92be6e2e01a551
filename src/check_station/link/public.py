"""What props may act on: no more than the room sees on a display."""

from collections.abc import Iterator
from typing import Literal

from pydantic import TypeAdapter

from ..rules.entries import Entry, NewNight, Power, Verdict
from ..views.public import VerdictView, public_verdict
from ..wording import Language

_fields = TypeAdapter(VerdictView).dump_python


def news(
    entry: Entry, language: Language
) -> Iterator[tuple[Literal["verdict", "power", "frenzy"], dict[str, object]]]:
    event, source = entry.event, {"station": entry.station, "number": entry.number}
    if isinstance(event, NewNight):
        return
    if isinstance(event, Verdict) and entry.station and not event.secret:
        yield "verdict", {**source, **_fields(public_verdict(entry, language))}
    if isinstance(event, Power) and entry.station and not (event.secret or event.decided_by):
        actor, target = (
            who and entry.names[who].public[language] for who in (event.actor, event.target)
        )
        names = {"actor": actor, "target": target}
        yield "power", {**source, "check": event.name[language], "names": names}
    for change in () if entry.is_secret else entry.changes:
        before, after = change.before.frenzy, change.after.frenzy
        if before != after and (frenzy := after or before):
            name, active = entry.names[change.who].public[language], after is not None
            yield "frenzy", {**source, "name": name, "trigger": frenzy.trigger, "active": active}
