"""The studio's jobs, on a folder."""

import typer

app = typer.Typer(name="studio", help="Attendance, demand and recommendations for a studio.", no_args_is_help=True)
