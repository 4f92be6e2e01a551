"""Decides which process to believe when several use one name."""

from dataclasses import dataclass

SILENCE = 5  # seconds, after which the other end counts as down
HANDOVER = 3  # after which a newcomer is taken for the same machine, restarted without a word


@dataclass(slots=True)
class Claim:
    """One name. The first process to use it keeps it for as long as it is heard."""

    holder: str | None = None
    since: float = 0
    _owns: bool = False
    _heard: float = -SILENCE
    _rival: bool = False
    _contested: float = -SILENCE

    def hear(self, run: str, now: float, owns: bool = False) -> bool:
        """Notes a message from `run`, and says whether that process has the name now.

        One that `owns` the name takes it back at once from one that does not.
        """
        if run != self.holder:
            if self.holder and now - self._heard < HANDOVER and (self._owns or not owns):
                self._rival = True
                return False
            self.holder, self.since = run, now
        elif self._rival:  # the holder spoke after its rival, so both are alive
            self._contested = now
        self._heard, self._rival, self._owns = now, False, owns
        return True

    def release(self) -> None:
        self.holder = None

    def alive(self, now: float) -> bool:
        return self.holder is not None and now - self._heard < SILENCE

    def contested(self, now: float) -> bool:
        return now - self._contested < SILENCE
