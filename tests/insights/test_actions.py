from coach.insights.goals.action import Action, least_recent

WALK = Action(type="lever", feature="walk", amount=1, covers=1)
GYM = Action(type="lever", feature="gym", amount=1, covers=0.5)
DAY = Action(type="day", amount=1, covers=1)


def test_of_two_levers_the_better_is_asked_for_again():
    assert least_recent([WALK, GYM], ["lever"]) == WALK


def test_types_take_turns_and_a_lever_rests_longest():
    assert least_recent([WALK, DAY], ["lever"]) == DAY
    assert least_recent([WALK, DAY], ["day", "lever"]) == DAY
    assert least_recent([WALK, DAY], [*["day"] * 4, "lever"]) == WALK
