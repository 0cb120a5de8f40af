"""Signs that the arms are no longer alike by chance alone, so that no difference between them can be trusted."""

from typing import NamedTuple

from scipy import special

# Strict, as is usual for a sample ratio mismatch: the checks run at every look, and a false alarm costs a verdict.
CHANCE = 0.001


class Attrition(NamedTuple):
    """Of one arm. The erased are among the assigned."""

    assigned: int
    dropped: int
    erased: int


def problems(arm: Attrition, control: Attrition, planned_share: float | None) -> list[str]:
    found, size, others = [], arm.assigned, control.assigned
    if not size + others:
        return []
    if planned_share is not None:
        tail = min(
            special.bdtr(size, size + others, planned_share), special.bdtr(others, size + others, 1 - planned_share)
        )
        if 2 * tail < CHANCE:
            found.append(
                f"The arm has {size:,} users to the control's {others:,}, where {planned_share:.0%} of them were "
                "planned: too far off for chance. Find out how users were lost or added."
            )
    for fate, gone, others_gone in (
        ("have stopped recording", arm.dropped, control.dropped),
        ("were erased", arm.erased, control.erased),
    ):
        if gone + others_gone and _differ([gone, size - gone], [others_gone, others - others_gone]):
            found.append(
                f"{gone / size:.0%} of the arm and {others_gone / others:.0%} of the control {fate}: "
                "too far apart for chance, so those who remain may not be alike."
            )
    return found


def _differ(*counts: list[int]) -> bool:
    from scipy.stats import fisher_exact  # slow to import, and only this needs it

    return bool(fisher_exact(counts).pvalue < CHANCE)
