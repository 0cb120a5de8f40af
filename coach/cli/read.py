"""Show how a file was understood."""

import typer

app = typer.Typer()
