"""Which of the processes that answer to one name is believed."""

from dataclasses import dataclass

SILENCE = 5  # seconds, after which the other end counts as down
HANDOVER = 3  # after which a newcomer is taken for the same machine, restarted without a word


@dataclass(slots=True)
class Claim:
    """The first to come holds it for as long as it is heard."""

    holder: str | None = None
    _heard: float = -SILENCE
    _rival: bool = False
    _contested: float = -SILENCE

    def hear(self, run: str, now: float) -> bool:
        """Whether `run` is the holder now."""
        if run != self.holder:
            if self.holder and now - self._heard < HANDOVER:
                self._rival = True
                return False
            self.holder = run
        elif self._rival:  # the holder spoke after its rival, so both are alive
            self._contested = now
        self._heard, self._rival = now, False
        return True

    def release(self) -> None:
        self.holder = None

    def alive(self, now: float) -> bool:
        return self.holder is not None and now - self._heard < SILENCE

    def contested(self, now: float) -> bool:
        return now - self._contested < SILENCE
