"""Change some of a sample's facts at random, to reach the cases of a template that no sample does."""

import datetime as dt
import random
from types import NoneType
from typing import Any, TypeVar, get_args

from pydantic import BaseModel

from coach.insights.facts import Amount, Feature
from coach.messages.samples import choices_of, field_types

Record = TypeVar("Record", bound=BaseModel)

SHARE_CHANGED = 0.3
FACTORS = (-0.2, 0.2, 0.6, 0.9, 1, 1, 1.1, 1.5, 3)


def varied(record: Record, today: dt.date, chance: random.Random) -> Record:
    """Each fact keeps its type, but together they may be impossible."""
    amounts = [value for value in vars(record).values() if type(value) is float and value]

    def other(value: Any, hint: Any) -> Any:
        if options := choices_of(hint):
            return chance.choice(options)
        if value is None:
            return chance.choice(amounts) if amounts and Amount in get_args(hint) else None
        if NoneType in get_args(hint) and chance.random() < 0.5:
            return None
        match value:
            case float() if 0 <= value <= 1 and hint != Amount:
                return chance.random()
            case float() if value:
                return chance.choice([one for one in amounts if 0.5 <= one / value <= 2]) * chance.choice(FACTORS)
            case bool():
                return not value
            case int():
                return chance.randint(0, 4)
            case dt.date() if not isinstance(value, dt.datetime):
                return today - dt.timedelta(chance.randint(0, 1))
            case str() if hint == Feature:
                return chance.choice(["weekday", "walk"])
            case BaseModel():
                return varied(value, today, chance)
            case [BaseModel(), *_]:
                return [varied(item, today, chance) for item in value]
        return value

    hints = field_types(type(record))
    changed = [name for name in hints if chance.random() < SHARE_CHANGED]
    return record.model_copy(update={name: other(getattr(record, name), hints[name]) for name in changed})
