"""Commands that question the inferred world."""

import typer

app = typer.Typer()
