"""A posted value in its topic's unit, and the checks that stop a wrong unit from passing for a fact."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from coach.errors import CoachError
from coach.sources.rules import Plausible, Unit, likely_unit
from coach.store.rows import MICROSECONDS_A_DAY, ObservationRow
from coach.store.topics import reading_rules
from coach.topics import Topic

_HOUR = MICROSECONDS_A_DAY // 24
_TYPICAL = 5  # days; among fewer, an unlikely amount may be one bad reading rather than a wrong unit


@dataclass(frozen=True)
class Scale:
    """A topic's units and plausible amounts. Lengths of time are in microseconds, or None if unknown."""

    topic: Topic
    units: dict[str, Unit]
    plausible: Plausible
    least: float
    surely_possible: float
    """However short the row."""

    def converted(self, value: float, name: str, length: int | None) -> float:
        if (unit := self.units.get(name.strip().lower())) is None:
            choices = ", ".join(dict.fromkeys(unit.name for unit in self.units.values()))
            raise CoachError(f"{name!r} is not a unit of {self.topic.name}. Send one of: {choices}.")
        if not unit.per_hour:
            return value * unit.size
        if length is None:
            raise CoachError(f"{unit.name} is a rate, so it needs a length of time. Send the row's end too.")
        return value * unit.size * length / _HOUR

    def check(self, value: float, unit: str | None, length: int | None) -> None:
        name, most = self.topic.name, self.plausible.most * math.ceil((length or 1) / MICROSECONDS_A_DAY)
        if value < self.least:
            raise CoachError(f"{name} cannot be {value:g}. Send the amount in {self.topic.unit}, or null if unknown.")
        if length and self.topic.counted_on == "end" and (hour := self.units.get("hours")):
            most = min(most, (2 * length / _HOUR + 1) * hour.size)  # nobody sleeps for much longer than they lie
        if abs(value) > most:
            holder = "a day" if most == self.plausible.most else "its start and end"
            advice = "Check the value and its unit." if unit else self._advice(abs(value), most)
            raise CoachError(f"{value:g} {self.topic.unit} is more {name} than {holder} can hold. {advice}")

    def unlikely_users(self, rows: Sequence[ObservationRow]) -> Iterator[tuple[str, str]]:
        """Those whose typical day nobody has, with the problem."""
        days: dict[tuple[str, str, int], float] = defaultdict(float)
        for row in rows:
            if row.value and (row.end is None or row.end - row.start <= MICROSECONDS_A_DAY):
                days[row.user_id, row.source, row.start // MICROSECONDS_A_DAY] += row.value
        users, high = defaultdict(list), self.plausible.usual[1]
        for (user_id, *_), total in days.items():
            users[user_id].append(total)
        for user_id, totals in users.items() if self.topic.combine == "sum" else ():
            if len(totals) >= _TYPICAL and (typical := median(totals)) > high:
                amount, name = f"about {typical:,.0f} {self.topic.unit} a day", self.topic.name
                advice = f'{self._advice(typical, high)} If it is right, send "unit": "{self.topic.unit}".'
                yield user_id, f"These rows give {user_id!r} {amount}, which is unlikely for {name}. {advice}"

    def _advice(self, value: float, most: float) -> str:
        likely = likely_unit(value, most, self.units)
        return f'If it is in {likely}, send "unit": "{likely}".' if likely else f"Send it in {self.topic.unit}."


def scale_of(topic: Topic) -> Scale:
    rules = reading_rules()
    units, plausible = rules.units_for(topic), rules.plausible.get(topic.name, Plausible())
    return Scale(topic, units, plausible, rules.least(topic), plausible.most if topic.counted_on == "start" else 0)
