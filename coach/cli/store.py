"""Commands that work on the database."""

import typer

app = typer.Typer()
