"""An effect's figures as named lines of English, for the command line and the console."""

from babel.numbers import format_currency

from coach.experiments.definition import Arm
from coach.experiments.effect import Effect
from coach.experiments.price import MONTH
from coach.experiments.proximal import MessageEffect
from coach.experiments.verdict import percent, signed


def account(effect: Effect) -> dict[str, str]:
    lines = {"Users": f"{effect.users:,} against {effect.control_users:,}, followed for up to {effect.days} days"}
    if effect.effect is not None:
        lines["Effect"] = percent(effect.effect)
        lines["95%, at any look"] = _span(effect.sequential_low, effect.sequential_high)
        lines["95%, at one look"] = _span(effect.low, effect.high)
        value, low, high = (
            signed(one or 0, effect.baseline) for one in (effect.amount, effect.amount_low, effect.amount_high)
        )
        usual = signed(effect.baseline or 0).removeprefix("+")
        lines["A user's day"] = f"{value} {effect.unit} ({low} to {high}), from {usual}"
    if effect.currency:
        value, low, high = (_money(one, effect.currency) for one in (effect.money, effect.money_low, effect.money_high))
        lines[f"A user's {MONTH} days"] = f"{value} ({low} to {high})"
    lines["Stopped recording"] = f"{effect.dropped:,} against {effect.control_dropped:,}"
    if effect.erased or effect.control_erased:
        lines["Erased"] = f"{effect.erased:,} against {effect.control_erased:,}"
    if effect.muted is not None:
        lines["Muted"] = f"{effect.muted:,} against {effect.control_muted:,}"
        lines["Dismissed any"] = f"{effect.dismissed:,} against {effect.control_dismissed:,}"
    return lines


def message_account(effect: MessageEffect) -> str:
    if effect.effect is None:
        return "Too few to tell"
    words = {"better": "Helps", "worse": "Does harm", "changed": "Has an effect"}.get(effect.verdict, "Not clear")
    return f"{words}: {percent(effect.effect)} of a day ({_span(effect.low, effect.high)})"


def arm_account(arm: Arm) -> str:
    """What its users get."""
    changes = [
        arm.holdout and "nothing but warnings about a healthy limit",
        arm.policy and f"{arm.policy} goals",
        arm.news_days_a_week is not None and f"news on at most {arm.news_days_a_week} days a week",
        arm.muted_kinds and f"no {', '.join(arm.muted_kinds)}",
        *(f"{kind} only as {' or '.join(names)}" for kind, names in arm.wordings.items()),
        arm.withhold and f"{arm.withhold:.0%} of daily messages withheld at random",
    ]
    return "; ".join(change for change in changes if isinstance(change, str)) or "the usual coaching"


def _span(low: float | None, high: float | None) -> str:
    return f"{percent(low or 0)} to {percent(high or 0)}"


def _money(a_day: float | None, currency: str) -> str:
    return ("−" if (a_day or 0) < 0 else "+") + format_currency(abs(a_day or 0) * MONTH, currency, locale="en")
