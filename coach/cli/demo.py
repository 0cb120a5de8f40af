"""The coach on simulated people."""

import typer

app = typer.Typer()
