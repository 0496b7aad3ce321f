"""`upload`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.options import json_option
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.links import show_links
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.files import FileStore
from deadreckon.service.client import Service


@click.command(cls=Command)
@click.argument("file", type=file_or_folder)
@click.argument("service", metavar="LINK")
@json_option
def upload(file: Path, service: str, as_json: bool) -> None:
    """Put a log on a service, and get its links. It takes the operator's link.

    If the game is there already, the steps that the log has gained are added.

    \b
    Example:
      deadreckon upload friday.jsonl "http://127.0.0.1:8000/#TOKEN"
    """
    show_links(Service(service, voice().language).upload(FileStore(file).read()), as_json)
