"""Commands that coach from a file."""

import typer

app = typer.Typer()
