"""The command that tells a builder what to buy and how to join it."""

from pathlib import Path

import click

from hanoi.cli import options
from hanoi.files import write_generated


@click.command()
@options.folder
@options.config
@click.option("--pi", is_flag=True, help="For a Raspberry Pi computer in place of a Pico.")
def wiring(output: Path, config: Path | None, pi: bool) -> None:
    """Write wiring pictures, a parts list and a power budget."""
    from hanoi.config.file import load
    from hanoi.wiring import documents

    options.mention_unused_config(config)
    files = documents(load(config), pi)
    write_generated(output, {name: text.encode() for name, text in files.items()})
    click.echo(files["power.md"])
    options.say(f"Wrote {', '.join(files)} in {output}")
