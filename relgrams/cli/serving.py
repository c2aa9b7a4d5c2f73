"""The commands that keep running."""

import typer

app = typer.Typer()
