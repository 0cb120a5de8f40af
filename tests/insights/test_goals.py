import datetime as dt
from dataclasses import replace

import numpy as np
import pytest

from coach.insights.goals.goal import PastGoal
from coach.topics import load_topic
from tests.simulation import DAYS, TODAY, advice, facts, person

NOISE = np.random.default_rng(3).normal(size=DAYS)


def goal_of(topic, amounts, policy=None, **options):
    return facts(advice(person(topic, amounts), load_topic(topic, policy), **options), "goal")[0]


def later(week, topic="steps", level=6000, swing=1200, paused=(), **options):
    """The goal set today, and the advice once `week` has followed it."""
    amounts = level + swing * NOISE
    goal, as_of = goal_of(topic, amounts), TODAY + dt.timedelta(days=len(week))
    someone = person(topic, np.append(amounts, week), today=as_of)
    someone = replace(someone, paused=frozenset(TODAY + dt.timedelta(days=day) for day in paused))
    return goal, advice(someone, as_of=as_of, goals={topic: [PastGoal(goal)]}, **options)


def test_the_first_goal_has_a_little_under_an_even_chance_however_erratic_the_person():
    steady, erratic = (goal_of("steps", 8000 + swing * NOISE) for swing in (1300, 2080))
    assert [steady.chance, erratic.chance] == pytest.approx([0.44, 0.44], abs=0.001)
    assert erratic.target - erratic.baseline == pytest.approx(1.6 * (steady.target - steady.baseline), rel=0.01)


def test_goals_tighten_to_one_in_three_after_successes_and_ease_after_a_miss():
    amounts = 6000 + 2000 * NOISE
    old = goal_of("steps", amounts).model_copy(update={"target": 0, "start": dt.date.min, "end": dt.date.min})

    def chance(*outcomes):
        return goal_of("steps", amounts, goals={"steps": [PastGoal(old, outcome) for outcome in outcomes]}).chance

    assert [chance(*["met"] * streak) for streak in range(5)] == pytest.approx([0.44, 0.4, 0.36, 1 / 3, 1 / 3])
    assert chance("met", "unknown") == chance("met")
    assert 0.44 < chance("met", "met", "missed") < 0.5


def test_stated_chances_and_ranges_come_true():
    rng, rounds = np.random.default_rng(0), []
    for _ in range(400):
        amounts = rng.normal(6000, 1500, DAYS + 7)
        goal, week = goal_of("steps", amounts[:DAYS]), amounts[DAYS:].sum()
        rounds.append((week >= goal.target, goal.chance, goal.low <= week <= goal.high))
    met, chance, covered = np.mean(rounds, axis=0)
    assert met == pytest.approx(chance, abs=0.06)
    assert 0.78 < covered < 0.95


def test_reducing_minus_twenty_by_five_percent_gives_minus_twenty_one():
    goal = goal_of("calorie_balance", np.full(DAYS, -20.0), "flat")
    assert (goal.mode, goal.usual_per_day, goal.per_day) == ("less", pytest.approx(-20), pytest.approx(-21))


def test_a_progressive_goal_asks_a_little_more_than_last_weeks_improvement():
    goal = goal_of("energy", np.append(np.full(DAYS - 7, 10.0), np.full(7, 9.6)), "progressive")
    assert goal.target / goal.baseline == pytest.approx(0.95, abs=0.002)


def test_goals_stop_at_enough_and_then_hold():
    nearly, past = (goal_of("sleep", np.full(DAYS, hours), "flat") for hours in (7.9, 8.6))
    assert (nearly.mode, nearly.per_day) == ("more", 8)
    assert (past.mode, past.per_day) == ("hold", 8)


def test_a_users_own_target_is_the_goal():
    topic = load_topic("steps").for_user(target=7500)
    assert facts(advice(person("steps", 6000 + 900 * NOISE), topic), "goal")[0].target == 7 * 7500


def test_someone_who_joins_mid_week_has_a_goal_until_their_week_ends():
    goal = goal_of("steps", 6000 + 900 * NOISE, goals={}, week_start=3)
    assert (goal.days, goal.end) == (3, TODAY + dt.timedelta(days=2))


def test_a_goal_is_fixed_once_set():
    goal = goal_of("steps", 6000 + 900 * NOISE)
    assert goal_of("steps", 9000 + 900 * NOISE, goals={"steps": [PastGoal(goal)]}) == goal


@pytest.mark.parametrize(
    ("week", "status"),
    [([8000] * 3, "ahead"), ([5600] * 3, "behind"), ([900] * 5, "out_of_reach"), ([16_000] * 3, "reached")],
)
def test_progress_says_where_the_week_stands(week, status):
    goal, found = later(week)
    (progress,) = facts(found, "goal_progress")
    assert (progress.status, progress.so_far, progress.days_left) == (status, sum(week), 7 - len(week))
    assert progress.per_day == pytest.approx(max(goal.target - sum(week), 0) / progress.days_left)
    assert not facts(found, "goal")


@pytest.mark.parametrize(("share", "outcome"), [(1.5, "met"), (0.5, "improved"), (-1, "missed")])
def test_a_finished_goal_is_reviewed_as_the_next_is_set(share, outcome):
    goal, _ = later([6000])
    actual = goal.baseline + share * (goal.target - goal.baseline)
    _, found = later([actual / 7] * 7)
    (review,) = facts(found, "goal_review")
    assert (review.outcome, review.actual, review.target) == (outcome, pytest.approx(actual), goal.target)
    assert facts(found, "goal")[0].start == TODAY + dt.timedelta(days=7)


def test_paused_days_neither_count_against_a_goal_nor_train_the_models():
    _, ill = later([7000] * 4 + [100] * 3, paused=[4, 5, 6])
    _, unrecorded = later([7000] * 4 + [np.nan] * 3)
    assert facts(ill, "goal_review")[0].outcome == "met"
    assert ill.insights == unrecorded.insights


def test_too_few_days_close_a_goal_as_unknown():
    (review,) = facts(later([9000] * 3 + [np.nan] * 4)[1], "goal_review")
    assert (review.outcome, review.actual) == ("unknown", None)


def test_eating_too_little_is_never_a_success():
    (review,) = facts(later([1100] * 7, "calories", 2200, 200)[1], "goal_review")
    assert (review.outcome, review.past_limit) == ("missed", True)
    assert facts(later([1100] * 3, "calories", 2200, 200)[1], "goal_progress")[0].status == "past_limit"
    (progress,) = facts(later([3500] * 4, "calories", 2200, 200)[1], "goal_progress")
    assert (progress.status, progress.per_day) == ("out_of_reach", 1500)
