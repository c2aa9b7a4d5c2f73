"""Whether a file's rejects show that it is damaged, or was misread."""

from collections import Counter

from relgrams.errors import RelgramsError
from relgrams.reading.drafts import BROKEN, HEADLINE_ONLY, NO_ARTICLE, DamagedFile

FEW_REJECTS = 4
"""So few say nothing of how a file was read, however small it is."""
THE_REST = "the rest of the file"
"""The place of a reject that stands for all that follows the damage."""
_TAKE_THE_REST = "or take the rest with the setting reading.max_reject_share=1."


class RejectTally:
    """Counts records by their reason."""

    def __init__(self) -> None:
        self.records = 0
        self.counts: Counter[str] = Counter()
        self.first_places: dict[str, str | None] = {}
        self._cut_by: str | None = None

    def add(self, reason: str | None, place: str | None, *, cut_short: bool = False) -> None:
        self.records += 1
        if reason:
            self.counts[reason] += 1
            self.first_places.setdefault(reason, place)
            if cut_short and not self._cut_by:
                self._cut_by = _located(reason, place)

    def refuse_bad_file(self, name: str, max_share: float) -> None:
        """Raise `DamagedFile` if the sound records can be kept, and a plain error if the file was probably misread."""
        if self._cut_by:
            raise DamagedFile(
                f"Cannot read {'all of ' * (self.records > 1)}{name}: {self._cut_by}. "
                "Get a whole copy, convert it, or name its format in reading.format (--format)."
            )
        kinds = [reason for reason in self.counts if reason.startswith(BROKEN)]
        broken = sum(self.counts[reason] for reason in kinds)
        if broken > max_share * self.records and broken >= min(self.records, FEW_REJECTS + 1):
            raise DamagedFile(
                f"{name} is mostly rejects: {broken:,} of {self.records:,} records are broken. The first is a "
                f"{_located(kinds[0], self.first_places[kinds[0]])}. Check its format, {_TAKE_THE_REST}"
            )
        # Images and bare headlines beside articles do not count.
        harmless = Counter(
            {why: n for why, n in self.counts.items() if why.startswith((NO_ARTICLE, HEADLINE_ONLY))}
        )
        rejects = self.counts - harmless if harmless.total() < self.records else self.counts
        records = self.records - self.counts.total() + rejects.total()
        if rejects.total() > max(FEW_REJECTS, max_share * records):
            causes = "; ".join(
                f"{count:,} × {why}" + (f" (first at {place})" if (place := self.first_places[why]) else "")
                for why, count in rejects.most_common(3)
            )
            raise RelgramsError(
                f"{name} is mostly rejects: {rejects.total():,} of {records:,} records were set aside. "
                f"{causes}. Check its format and its text column, {_TAKE_THE_REST}"
            )


def _located(reason: str, place: str | None) -> str:
    return reason if place in (None, THE_REST) else f"{reason}, at {place}"
