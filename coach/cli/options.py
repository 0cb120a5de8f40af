"""Options that several commands share."""

import datetime as dt
from pathlib import Path
from typing import Annotated

import typer


def _use_folder(context: typer.Context, param: typer.CallbackParam, folder: Path | None) -> Path | None:
    if folder is not None:
        from coach.runtime.resources import given_folders

        given_folders[str(param.name)] = str(folder)
        context.find_root().call_on_close(given_folders.clear)
    return folder


def parse_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date. Write it as YYYY-MM-DD.") from None


TopicName = Annotated[str, typer.Option("--topic", help="What the values are, such as energy, steps or sleep.")]
AnyTopic = Annotated[
    str | None, typer.Option("--topic", help="Such as energy, steps or sleep. By default, all that the files hold.")
]
AsOf = Annotated[dt.date | None, typer.Option(parser=parse_date, metavar="DATE", help="The day to treat as today.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to spread the daily run over.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Locale = Annotated[str, typer.Option(help="The language of the messages, such as en or fr.")]
Rules = Annotated[Path | None, typer.Option(callback=_use_folder, help="A folder laid over the shipped rules.")]
Templates = Annotated[Path | None, typer.Option(callback=_use_folder, help="A folder laid over the shipped templates.")]
