"""What ends with no entry, and yet changes what a player may do: a status's time, or a limit's."""

from ..rules.check import limits
from ..rules.moment import Moment, later


class Lapses:
    def __init__(self, now: float) -> None:
        self._seen_to = now

    def since_last_asked(self, moment: Moment) -> set[str]:
        """Those for whom something has run out. It looks at most once a second."""
        if moment.now < later(self._seen_to, 1):
            return set()
        since, self._seen_to = self._seen_to, moment.now
        return {
            who
            for who, condition in moment.conditions.items()
            if condition.statuses or condition.uses
            for end in (
                *(each.until for each in condition.statuses if each.id and each.until),
                *limits.ends(moment, condition.uses),
            )
            if since < end <= moment.now
        }
