"""An experiment's effect by week, with a panel for each arm and topic."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from coach.charts.canvas import INK, MAIN, PALE, SOFT
from coach.errors import CoachError
from coach.experiments.effect import Effect
from coach.pictures.drawing import house_style

MOST_PANELS = 12


@house_style(font_size=10)
def effect_chart(effects: Sequence[Effect], format: str) -> bytes:
    drawn = [effect for effect in effects if effect.weeks]
    if not drawn:
        raise CoachError("There is no effect to draw yet. Wait until each arm has three users with a complete day.")
    if len(drawn) > MOST_PANELS or format not in ("png", "svg"):
        raise CoachError(f"A chart is a .png or .svg file of up to {MOST_PANELS} arms. Ask for one that is.")
    figure = Figure(figsize=(4.6, 2.7 * len(drawn)), layout="constrained")
    for axes, effect in zip(figure.subplots(len(drawn), squeeze=False)[:, 0], drawn, strict=True):
        weeks, values, lows, highs = zip(*((w.week, w.effect, w.low, w.high) for w in effect.weeks), strict=True)
        axes.vlines(weeks, lows, highs, PALE, linewidth=min(9, 120 / weeks[-1]))
        axes.plot(weeks, values, "o-", color=MAIN, markersize=5)
        axes.axhline(0, color=INK, linewidth=0.8)
        title = f"{effect.topic.replace('_', ' ').capitalize()}: {effect.arm} against control"
        axes.set_title(title, loc="left", weight="bold", color=INK)
        axes.set_xlabel("Week from each user's start, with its 95% interval", color=SOFT)
        axes.set_xlim(0.5, weeks[-1] + 0.5)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set(major_locator=MaxNLocator(5, steps=[1, 2, 5]), major_formatter=PercentFormatter(1))
        axes.grid(axis="y")
    picture = BytesIO()
    figure.savefig(picture, format=format, dpi=160)
    return picture.getvalue()
