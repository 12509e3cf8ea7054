"""The command that tells a builder what to buy and how to join it."""

from pathlib import Path

import click

from hanoi.cli import options
from hanoi.files import write_whole


@click.command()
@options.folder
@options.config
def wiring(output: Path, config: Path | None) -> None:
    """Write a wiring diagram, parts list and power budget."""
    from hanoi.config.file import load
    from hanoi.views.wiring import documents

    options.mention_unused_config(config)
    files = documents(load(config))
    output.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_whole(output / name, text.encode())
    click.echo(files["power.md"])
    options.say(f"Wrote {', '.join(files)} in {output}")
