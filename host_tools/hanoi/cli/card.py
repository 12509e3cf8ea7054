"""The command that writes a sign to stand beside an exhibit."""

from pathlib import Path

import click

from hanoi.cli import options
from hanoi.files import write_generated


@click.command()
@options.config
@click.option("--output", "-o", type=options.FILE, default="card.html", show_default=True)
def card(config: Path | None, output: Path) -> None:
    """Write a one-page card that tells visitors how to play."""
    from hanoi.config.file import load
    from hanoi.operations.card import take_photos
    from hanoi.views.card import page

    options.check_suffix(output, ".html")
    options.mention_unused_config(config)
    settings = load(config)
    write_generated(output.parent, {output.name: page(settings, take_photos(settings)).encode()})
    options.say(f"Wrote {output}. Open it in a browser to print it, or to save it as a PDF.")
