"""What each message does by the end of the next day, from a micro-randomised trial.

The estimator is weighted and centred least squares (Boruvka and others, 2018), with errors clustered by user.
"""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from coach.experiments.outcomes import WEEK, mean_of_known
from coach.experiments.regression import ALPHA, LEVEL_FLOOR, USERS_PER_COVARIATE, Estimate
from coach.topics import Topic
from coach.tracking.person import Floats

DAYS_BEFORE, DAYS_AFTER = 4 * WEEK, 2
# Clustered errors are too small with fewer users than this, or fewer messages sent or withheld.
FEWEST = 10
GROUP = ["kind", "wording"]


class MessageEffect(BaseModel):
    """Sending against withholding, for one kind on one topic, or for one of its wordings."""

    experiment: str
    topic: str
    kind: str
    wording: str | None = Field(None, description="Such as en/anomaly#plain, or null for the kind as a whole")
    users: int
    sent: int
    withheld: int
    effect: float | None = Field(None, description="The change by the end of the next day, as a share of a usual day")
    low: float | None = Field(None, description="95% for all of the experiment's kinds, or all its wordings, together")
    high: float | None = None
    verdict: Literal["better", "worse", "changed", "not_clear", "too_few"] = "too_few"


def tally(decisions: pd.DataFrame, days: Floats, topic: Topic) -> pd.DataFrame:
    """Sums for each kind and wording, which add up over batches of users.

    A decision has `user_id, chance, withheld` and the GROUP. Its row of `days` runs from DAYS_BEFORE its date.
    """
    level = mean_of_known(days[:, :DAYS_BEFORE])
    # A night is counted on the day of waking, so the one on the message's own date was over before it came.
    first = DAYS_BEFORE + (topic.counted_on == "end")
    outcome = days[:, first:].sum(axis=1)
    usable = ~np.isnan(outcome + level)
    decisions, days, level, outcome = decisions[usable], days[usable], level[usable], outcome[usable]
    average = (float(np.abs(level).mean()) if len(level) else 0) or 1.0
    scale = np.full(len(level), average) if topic.negative else (level + LEVEL_FLOOR * average) / (1 + LEVEL_FLOOR)

    # All of these were known when the coin was tossed, so they take out noise and cannot add bias.
    same_days = [mean_of_known(days[:, day % WEEK : DAYS_BEFORE : WEEK]) for day in range(first, days.shape[1])]
    past = np.column_stack([level, days[:, first - 1], mean_of_known(days[:, first - WEEK : first]), *same_days])
    past = np.where(np.isnan(past), level[:, None], past) / scale[:, None]
    kinds = pd.get_dummies(decisions["kind"]).to_numpy(float)
    terms = np.column_stack([np.ones(len(level)), past, kinds])[:, : max(len(level) // USERS_PER_COVARIATE, 1)]
    residuals = outcome / scale - terms @ np.linalg.lstsq(terms, outcome / scale, rcond=None)[0]

    withheld = decisions["withheld"].to_numpy(float)
    centred = decisions["chance"].to_numpy(float) - withheld
    each = decisions[["user_id", *GROUP]].assign(
        score=centred * residuals, weight=centred**2, sent=1 - withheld, withheld=withheld
    )
    own = pd.concat([each, each.assign(wording="")]).groupby([*GROUP, "user_id"]).sum()
    squares = {"score_2": own["score"] ** 2, "product": own["score"] * own["weight"], "weight_2": own["weight"] ** 2}
    return own.assign(users=1, **squares).groupby(GROUP).sum()


def message_effects(experiment: str, tallies: Iterable[tuple[Topic, pd.DataFrame]]) -> list[MessageEffect]:
    """From each topic's tallies, added up. Bonferroni's correction is for the kinds, and again for the wordings."""
    found, estimated = [], []
    for topic, sums in tallies:
        for row in sums.sort_index().reset_index().itertuples():
            counts = {name: int(getattr(row, name)) for name in ("users", "sent", "withheld")}
            names = {"kind": row.kind, "wording": row.wording or None}
            found.append(MessageEffect(experiment=experiment, topic=topic.name, **names, **counts))
            if min(counts.values()) >= FEWEST:
                value = row.score / row.weight
                # A few users may have most of the messages, and then count as fewer.
                clusters = max(row.weight**2 / row.weight_2, 2)
                squares = max(row.score_2 - 2 * value * row.product + value**2 * row.weight_2, 0)
                error = np.sqrt(squares * clusters / (clusters - 1)) / row.weight
                estimated.append((found[-1], topic, Estimate(value, error, round(clusters) - 1)))
    kinds = sum(one.wording is None for one, *_ in estimated)
    for one, topic, estimate in estimated:
        one.effect = estimate.value
        one.low, one.high = estimate.interval(ALPHA / (kinds if one.wording is None else len(estimated) - kinds))
        if one.low <= 0 <= one.high:
            one.verdict = "not_clear"
        elif topic.opt_in or not topic.sign:
            one.verdict = "changed"
        else:
            one.verdict = "better" if topic.sign * estimate.value > 0 else "worse"
    return found
