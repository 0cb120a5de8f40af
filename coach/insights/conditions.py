"""When, and in which conditions, does this person do worst and best?"""

from typing import Any, Literal

from pydantic import SerializerFunctionWrapHandler, model_serializer

from coach.insights.facts import Amount, Facts, Feature, Record

CALENDAR = ("hour", "weekday")


class Clause(Record):
    """One part of a rule: a feature among some values, or between two bounds."""

    feature: Feature
    """`hour` (0 to 23), `weekday` (Monday is 0) or a context column, which is taken over the whole day."""
    values: list[bool] | list[int] | list[str] | None = None
    """Weekdays, hours in order (they may run past midnight), a tag's yes or no, or labels."""
    low: float | None = None
    """The lowest value that matches, if there is one."""
    high: float | None = None
    """The highest value that matches, if there is one."""

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value is not None}


class Condition(Facts):
    when: list[Clause]
    """The rule, all of whose parts must hold."""
    expected: Amount
    """The average when the rule holds, for one hour or day."""
    usual: Amount
    """The average at all times, for one hour or day."""
    per: Literal["hour", "day"]
    """Whether `expected` and `usual` are for an hour or for a day."""

    def features(self) -> list[str]:
        return [clause.feature for clause in self.when if clause.feature not in CALENDAR]

    def subject(self) -> str:
        # Bounds shift a little from day to day, and that is no news.
        return ",".join(clause.feature for clause in self.when)


class WorstCondition(Condition):
    """The conditions of this person's worst tenth."""

    kind = "worst_condition"


class BestCondition(Condition):
    """The conditions of this person's best tenth."""

    kind = "best_condition"
