"""The commands that work on a file."""

import click

COMMANDS: list[click.Command] = []
