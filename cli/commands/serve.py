"""`serve`."""

import os
from contextlib import closing

import click

from deadreckon.cli.arguments.box import open_box
from deadreckon.cli.arguments.options import box_option
from deadreckon.cli.terminal.output import say
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.service.links import Link, new_token
from deadreckon.service.settings import Settings
from deadreckon.service.stores import open_library

_DEFAULT = Settings()


@click.command(cls=Command, context_settings={"show_default": True})
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--store", envvar="DEADRECKON_STORE", metavar="URL", help="postgresql://... for DIR.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=_DEFAULT.port, help="0: any."
)
@click.option("--host", default=_DEFAULT.host, metavar="ADDRESS", help="Where to listen.")
@click.option(
    "--public-url",
    default="",
    show_default=False,
    metavar="URL",
    help="Where players reach the service.",
)
@click.option(
    "--rate", type=click.IntRange(1), metavar="N", default=100, help="Requests a second, a caller."
)
@click.option(
    "--workers", type=click.IntRange(1, 64), metavar="N", default=2, help="For odds and audits."
)
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    metavar="N",
    default=30,
    help="For one audit, at most.",
)
@box_option
def serve(
    folder: str | None,
    store: str | None,
    port: int,
    host: str,
    public_url: str,
    rate: int,
    workers: int,
    seconds: int,
    box: str,
) -> None:
    """Host the games in a folder (this one by default) or in PostgreSQL, over HTTP.

    It prints the operator's link, whose token is new at each start unless DEADRECKON_TOKEN sets it.

    \b
    Example:
      deadreckon serve games --port 8000
    """
    from deadreckon.service import server

    if folder and store:
        raise BadInput(Msg("Give a folder or --store, not both."))
    given = os.environ.get("DEADRECKON_TOKEN", "").strip()
    settings = Settings(
        host=host,
        port=port,
        public_url=public_url,
        operator_token=given or new_token(),
        rate=rate,
        burst=5 * rate,
        workers=workers,
        heavy_seconds=seconds,
        box=open_box(box).folder,
    )

    def announce(link: Link) -> None:
        say(Msg("Serving {games} at {address}", games=library.name, address=link.name))
        shown = f"{link.name}#$DEADRECKON_TOKEN" if given else str(link)
        say(Msg("Operator's link: {link}", link=shown))

    with closing(open_library(store or folder or ".")) as library:
        server.serve(library, settings, announce)
