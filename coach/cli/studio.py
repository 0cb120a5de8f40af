"""The studio's commands."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from coach.cli.options import AsOf, Json, Rules
from coach.cli.output import note, print_json_lines, with_progress
from coach.errors import CoachError

if TYPE_CHECKING:
    from coach.studio import Studio

app = typer.Typer(name="studio", help="Attendance, demand and recommendations for a studio.", no_args_is_help=True)

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="Holds items, venues, classes, bookings or history.csv.")]
Moment = Annotated[
    str | None, typer.Option("--as-of", metavar="TIME", help="A date or time to treat as now. Nothing later is used.")
]
Days = Annotated[int, typer.Option(help="How many days ahead.")]
Risk = Annotated[float | None, typer.Option(help="The chance of overcrowding to accept. By default the rules', 0.05.")]
Method = Annotated[
    Literal["heuristic", "network", "boosted", "blend"] | None,
    typer.Option(help="By default, whichever does best on the latest weeks."),
]
Explain = Annotated[bool, typer.Option("--explain", help="Add the main reasons for each answer.")]
DayFirst = Annotated[bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")]
Decimal = Annotated[Literal["point", "comma"] | None, typer.Option(help="The mark before decimals.")]


@app.command()
def attendance(
    folder: Folder,
    as_of: Moment = None,
    days: Days = 7,
    risk: Risk = None,
    method: Method = None,
    explain: Explain = False,
    as_json: Json = False,
    day_first: DayFirst = None,
    decimal: Decimal = None,
    rules: Rules = None,
) -> None:
    """Predict cancellations and no-shows, and how many bookings each coming class can safely take."""
    from coach import studio
    from coach.cli import studio_tables
    from coach.studio.records import records

    tables = _read(folder, day_first, decimal, "classes", "bookings")
    found = studio.attendance(tables, as_of, days, risk=risk, method=method, explain=explain)
    if as_json:
        print_json_lines(records(found.classes))
    else:
        studio_tables.show_attendance(found)


@app.command()
def demand(
    folder: Folder,
    threshold: Annotated[float, typer.Option(help="The number sold that a class should beat.")],
    as_of: Moment = None,
    days: Days = 7,
    pairs: Annotated[bool, typer.Option("--pairs", help="Rank item and venue pairs for advertising.")] = False,
    explain: Explain = False,
    as_json: Json = False,
    day_first: DayFirst = None,
    decimal: Decimal = None,
    rules: Rules = None,
) -> None:
    """Give each coming class's chance of selling more than a threshold."""
    from coach import studio
    from coach.cli import studio_tables
    from coach.studio.records import records

    tables = _read(folder, day_first, decimal, "classes")
    found = studio.demand(tables, as_of, days, threshold=threshold, explain=explain and not pairs)
    if as_json:
        print_json_lines(records(found.pairs if pairs else found.classes))
    else:
        studio_tables.show_demand(found, pairs)


@app.command()
def recommend(
    folder: Folder,
    as_of: Moment = None,
    top: Annotated[int, typer.Option(help="How many items for each member.")] = 10,
    member: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this member, who may be new.")] = None,
    explain: Explain = False,
    as_json: Json = False,
    day_first: DayFirst = None,
    decimal: Decimal = None,
    rules: Rules = None,
) -> None:
    """Suggest workouts or films to each member."""
    from coach import studio
    from coach.cli import studio_tables
    from coach.studio.records import member_records

    found = studio.recommend(_read(folder, day_first, decimal), as_of, top, members=member or None, explain=explain)
    if as_json:
        print_json_lines(member_records(found))
    else:
        studio_tables.show_suggestions(found)


@app.command()
def backtest(
    folder: Folder,
    as_of: Moment = None,
    weeks: Annotated[int, typer.Option(help="How many of the latest weeks to replay.")] = 8,
    risk: Risk = None,
    method: Method = None,
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, as .png or .svg.")] = None,
    as_json: Json = False,
    day_first: DayFirst = None,
    decimal: Decimal = None,
    rules: Rules = None,
) -> None:
    """Show the seats that overbooking would have gained in your past weeks, and the classes overcrowded."""
    from coach import studio
    from coach.cli import studio_tables
    from coach.studio.records import records

    if chart and not (chart.suffix.lower() in (".png", ".svg") and chart.parent.is_dir()):
        raise CoachError(f"The chart cannot be written to {chart}. Name a .png or .svg file in a folder that exists.")
    tables = _read(folder, day_first, decimal, "classes", "bookings")
    found = studio.backtest(tables, as_of, weeks, risk=risk, method=method, progress=_replaying)
    if as_json:
        print_json_lines(records(found.weeks))
    else:
        studio_tables.show_backtest(found)
    if chart:
        from coach.pictures.backtest import draw_backtest

        draw_backtest(found, chart)


@app.command("import")
def import_(folder: Folder, day_first: DayFirst = None, decimal: Decimal = None) -> None:
    """Store a folder's tables for the server and the coach. A row replaces the one with its id."""
    from coach.service.studio.refresh import add_tables
    from coach.store.database import Database
    from coach.studio.reading import tables_in

    stored = add_tables(Database(), tables_in(folder), day_first, decimal)
    _count_unusable(stored)
    counts = [f"{len(table):,} {name}" for name, table in stored.tables().items() if len(table)]
    print(f"Stored {', '.join(counts) or 'nothing'}.")


@app.command()
def refresh(as_of: Moment = None, rules: Rules = None) -> None:
    """Work out the stored studio's results now, as the scheduler does."""
    from coach.service.studio.refresh import refresh
    from coach.service.timing import utc_now
    from coach.store.database import Database

    status = refresh(Database(), utc_now(), as_of)
    for line in status["notes"]:
        note(line)
    print(f"Refreshed as of {status['as_of']}.")


@app.command()
def sample(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    cinema: Annotated[bool, typer.Option("--cinema", help="A chain of cinemas rather than a gym.")] = False,
    as_of: AsOf = None,
) -> None:
    """Write a simulated studio's files as they would stand today, to try the commands on and to copy the layout of."""
    from coach.studio import simulated_cinema, simulated_gym
    from coach.studio.arguments import moment
    from coach.studio.records import write_folder

    write_folder((simulated_cinema if cinema else simulated_gym)(moment(as_of).date()), folder)
    print(f"Wrote a simulated {'cinema chain' if cinema else 'gym'} to {folder}.")


def _replaying(cuts: list[Any]) -> Iterable[Any]:
    return with_progress(cuts, len(cuts), "Replaying")


def _read(folder: Path, day_first: bool | None, decimal: Literal["point", "comma"] | None, *needed: str) -> "Studio":
    from coach.studio.reading import checked, tables_in

    tables = tables_in(folder)
    if lacking := [name for name in needed if name not in tables]:
        raise CoachError(f"{folder} has no {lacking[0]}.csv, which this command needs. Add it.")
    studio = checked(tables, day_first, decimal)
    _count_unusable(studio)
    return studio


def _count_unusable(studio: "Studio") -> None:
    counts = [f"{n:,} {why} in {column}" for column, each in studio.unusable.items() for why, n in each.items() if n]
    if counts:
        note(f"Cells taken as unknown: {', '.join(counts)}.")
