"""What someone in a poor way hears from one week to the next."""

import pytest

from tests.service.living import daily, day


@pytest.mark.parametrize(
    ("topic", "usual", "week"), [("mood", 4, [1] * 7), ("calories", 2200, [2100, 1400, 1400, 2100, 2100, 2100, 2100])]
)
def test_a_poor_week_is_told_once_and_not_by_both_its_review_and_the_next_goal(backend, topic, usual, week):
    backend.post(daily(days=range(-40, 0), topic=topic, usual=usual, context=None))
    backend.run(0)
    rows = daily(days=range(7), topic=topic, context=None)
    backend.post([row | {"value": value} for row, value in zip(rows, week, strict=True)])
    backend.run(7)
    told = [one for one in backend.messages(date=day(7)) if one["kind"] in ("goal", "goal_review")]
    assert [one["kind"] for one in told] == ["goal"] and "doctor" in told[0]["message"]
