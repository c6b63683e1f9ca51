"""Commands that play a Magi-Race."""

import click

COMMANDS: list[click.Command] = []
