"""Signs that the arms are no longer alike by chance alone, so that no difference between them can be trusted."""

from scipy import special

from coach.tracking.person import Flags

# Strict, as is usual for a sample ratio mismatch: the checks run at every look, and a false alarm costs a verdict.
CHANCE = 0.001


def problems(treated: Flags, dropped: Flags, planned_share: float | None) -> list[str]:
    from scipy.stats import fisher_exact  # slow to import, and only this needs it

    found, size, others = [], int(treated.sum()), int((~treated).sum())
    if not len(treated):
        return []
    if planned_share is not None:
        tail = min(
            special.bdtr(size, len(treated), planned_share), special.bdtr(others, len(treated), 1 - planned_share)
        )
        if 2 * tail < CHANCE:
            found.append(
                f"The arm has {size:,} users to the control's {others:,}, where {planned_share:.0%} of them were "
                "planned: too far off for chance. Find out how users were lost or added."
            )
    gone, others_gone = int(dropped[treated].sum()), int(dropped[~treated].sum())
    if dropped.any() and fisher_exact([[gone, size - gone], [others_gone, others - others_gone]]).pvalue < CHANCE:
        found.append(
            f"{gone / size:.0%} of the arm and {others_gone / others:.0%} of the control have stopped recording: "
            "too far apart for chance, so those who remain may not be alike."
        )
    return found
