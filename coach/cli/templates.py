"""Commands for templates kept in files."""

import typer

app = typer.Typer(name="templates", help="Work with message templates.", no_args_is_help=True)
