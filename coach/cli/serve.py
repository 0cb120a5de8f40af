"""The server and its keys."""

import typer

app = typer.Typer()
