"""What every chart is drawn on: one figure, the house style, and the marks that several charts share."""

import datetime as dt
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from coach.topics import Topic
from coach.tracking.person import Floats, History

if TYPE_CHECKING:
    from matplotlib.text import Text

    from coach.pictures.labels import Labels

INK, SOFT, GRID = "#1c2733", "#566474", "#e4e8ed"
PAST, MAIN, PALE = "#c3ccd6", "#2f6fb3", "#b9d3ee"
# Teal and orange stay apart for colour-blind readers, and no chart relies on colour alone.
GOOD, BAD = "#12806f", "#c8571b"

# In points. Narrow enough that the smallest text can be read on a phone.
WIDTH, MARGIN, PLOT_HEIGHT, ROW_HEIGHT = 432, 14, 150, 40
TITLE, BODY, SMALL = 13, 10.5, 9.5
LINE_SPACING = 1.3


@dataclass(frozen=True)
class Row:
    """A horizontal bar from `start` to `end`, with its name above it and its value beside that."""

    name: str
    value: str
    end: float
    colour: str
    start: float = 0.0


class Canvas:
    """A chart calls `heading` once, draws on `axes`, and says in `details` what a reader who cannot see it misses."""

    def __init__(self, labels: "Labels", topic: Topic, today: dt.date, history: History | None) -> None:
        # Every kind imports this module, and most programs never draw.
        from matplotlib.backends.backend_agg import RendererAgg
        from matplotlib.figure import Figure

        self.labels, self.topic, self.today, self.history = labels, topic, today, history
        # At 72 dots an inch, a dot is a point.
        self.figure = Figure(figsize=(WIDTH / 72, 4), dpi=72)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.spines[:].set_visible(False)
        self.axes.tick_params(length=0, pad=5, labelsize=SMALL, labelcolor=SOFT)
        self.title = self.caption = ""
        self.details: list[str] = []
        self.height = PLOT_HEIGHT
        self._key: list[tuple[str, str, str]] = []
        self._renderer = RendererAgg(1, 1, 72)

    @property
    def alt(self) -> str:
        title = self.labels("chart.entry", name=self.labels.voice.topic.noun, value=self.title)
        parts = map(self.labels.sentence, (title, self.caption, *self.details))
        return " ".join(part if part.endswith((".", "?", "!")) else part + "." for part in parts)

    def heading(self, title: str, caption: str) -> None:
        self.title, self.caption = title, caption

    def key(self, name: str, colour: str, symbol: str = "■") -> None:
        """Add an entry to the legend under the chart."""
        self._key.append((symbol, colour, name))

    def tone(self, amount: float, over: float) -> str:
        """The colour of a day's amount against another: never that of praise past a healthy limit."""
        if self.topic.is_healthy_gain(amount, over):
            return GOOD
        return BAD if self.topic.sign * (amount - over) < 0 or not self.topic.healthy.allow(amount) else MAIN

    def days_before(self, date: dt.date, count: int) -> tuple[Floats, Floats]:
        """The totals and the hours of the days before a date, oldest first, with NaN for what is not known."""
        totals, hours = np.full(count, np.nan), np.full((count, 24), np.nan)
        if self.history is not None:
            index = self.history.index(date) - count + np.arange(count)
            known = (index >= 0) & (index < len(self.history.totals))
            totals[known] = self.history.totals[index[known]]
            if self.history.hours is not None:
                hours[known] = self.history.hours[index[known]]
        return totals, hours

    def note(
        self, text: str, x: float, y: float, colour: str = INK, below: bool = False, gap: float = 4, **style: Any
    ) -> None:
        """Write just above or below a point of the data."""
        self.axes.annotate(
            self.labels.sentence(text),
            (x, y),
            (0, -gap if below else gap),
            textcoords="offset points",
            ha="center",
            va="top" if below else "bottom",
            size=SMALL,
            color=colour,
            annotation_clip=False,
            zorder=5,
            **style,
        )

    def amount_axis(self) -> None:
        """Scale the vertical axis to what has been drawn, from zero, with room for notes."""
        from matplotlib.ticker import MaxNLocator

        low, high = min(self.axes.dataLim.ymin, 0), max(self.axes.dataLim.ymax, 0)
        room = 0.14 * (high - low) or 1
        low, high = low - room * (low < 0), high + room * (high > 0 or low == 0)
        # Lengths of time are round in hours or in minutes, whichever unit the topic counts in.
        minutes = self.labels.minutes
        unit = (60 if (high - low) * minutes >= 120 else 1) / minutes if minutes else 1
        locator = MaxNLocator(5, steps=[1, 2, 5, 10], integer=bool(minutes))
        ticks = [unit * float(tick) for tick in locator.tick_values(low / unit, high / unit)]
        write = self.labels.figure if minutes else self.labels.tick
        self.axes.set_yticks(ticks, [write(tick) if tick else "0" for tick in ticks])
        self.axes.set_ylim(low, high)
        self.axes.grid(axis="y", color=GRID)
        self.axes.set_axisbelow(True)
        self.axes.axhline(0, color=SOFT, linewidth=0.8, clip_on=False)

    def rows(self, rows: Sequence[Row], full: float | None = None) -> None:
        """Horizontal bars on tracks that run to `full`, or to the longest. Row i is at height i, from the top."""
        ends = [0.0, full or 0.0, *(end for row in rows for end in (row.start, row.end))]
        low, high = min(ends), max(ends) if any(ends) else 1.0
        self.height = ROW_HEIGHT * len(rows)
        self.axes.set(xlim=(low, high), ylim=(len(rows) - 0.7, -0.7), xticks=[], yticks=[])
        self.axes.barh(range(len(rows)), high - low, 0.36, low, color="#f1f4f7")
        across = self.axes.get_yaxis_transform()
        for y, row in enumerate(rows):
            self.axes.barh(y, row.end - row.start, 0.36, row.start, color=row.colour, edgecolor=row.colour)
            value = self.axes.text(
                1, y - 0.28, self.labels.sentence(row.value), transform=across, ha="right", weight="bold"
            )
            name = self.axes.text(0, y - 0.28, "", transform=across)
            self._fit(name, row.name, WIDTH - 3 * MARGIN - self._width(value), lines=1)
            self.details.append(self.labels("chart.entry", name=row.name, value=row.value))
        if low < 0:
            self.axes.vlines([0] * len(rows), np.arange(len(rows)) - 0.22, np.arange(len(rows)) + 0.22, INK, lw=0.8)

    def lay_out(self) -> None:
        """Stack the heading, the plot and the legend. Matplotlib's layout engines would draw it all twice."""
        placed: list[tuple[Text, float, float]] = []
        y = float(MARGIN)
        for words, size, colour, weight, lines in (
            (self.labels.voice.topic.noun, SMALL, MAIN, "bold", 1),
            (self.title, TITLE, INK, "bold", 2),
            (self.caption, BODY, SOFT, "normal", 4),
        ):
            text = self.figure.text(
                0, 0, "", size=size, va="top", linespacing=LINE_SPACING, color=colour, weight=weight
            )
            placed.append((text, MARGIN, y))
            y += self._fit(text, words, WIDTH - 2 * MARGIN, lines) * size * LINE_SPACING + 4
        top = y + 8
        under = max((label.get_text().count("\n") + 1 for label in self.axes.get_xticklabels()), default=0)
        y = top + self.height + under * SMALL * LINE_SPACING + 6 * bool(under)
        x = float(WIDTH)
        for symbol, colour, words in self._key:
            text = self.figure.text(0, 0, "", size=SMALL, color=SOFT)
            self._fit(text, words, WIDTH - 3 * MARGIN, lines=1)
            if x + 13 + self._width(text) > WIDTH - MARGIN:
                x, y = MARGIN, y + 17
            placed += [(self.figure.text(0, 0, symbol, size=SMALL, color=colour), x, y), (text, x + 13, y)]
            x += self._width(text) + 28
        height = round(y + MARGIN)
        left = MARGIN + max((self._width(label) + 5 for label in self.axes.get_yticklabels()), default=0)
        self.figure.set_size_inches(WIDTH / 72, height / 72)
        self.axes.set_position(
            (left / WIDTH, 1 - (top + self.height) / height, (WIDTH - MARGIN - left) / WIDTH, self.height / height)
        )
        for text, x, y in placed:
            text.set_position((x / WIDTH, 1 - y / height))

    def _fit(self, text: "Text", words: str, width: float, lines: int) -> int:
        """Wrap, and if need be cut, the words to a width. Gives the number of lines."""
        words = re.sub(r"(?<=\d) ", "\xa0", self.labels.sentence(words))  # a number stays on the line of its unit
        columns = min(len(words), 100) or 1
        while True:
            wrapped = textwrap.wrap(words, max(columns, 4), max_lines=lines, placeholder="…")
            text.set_text("\n".join(wrapped) if lines > 1 or len(words) <= columns else words[: columns - 1] + "…")
            if columns <= 4 or (taken := self._width(text)) <= width:
                return len(wrapped)
            columns = min(columns - 1, int(columns * width / taken) + 1)

    def _width(self, text: "Text") -> float:
        return text.get_window_extent(self._renderer).width
