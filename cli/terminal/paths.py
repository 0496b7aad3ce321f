"""The arguments that name files and folders."""

import re
from pathlib import Path

import click


def names_files(ctx: click.Context, parameter: click.Parameter) -> bool:
    form = parameter.make_metavar(ctx)
    return bool(re.search(r"\b(GAME|FILE|NEWFILE|PATH|SCRIPT|DIR|FROM|TO)\b", form))


def file_or_folder(typed: str) -> Path:
    """`Path` would take an unset variable for this folder, and `-` for a file of that name."""
    if typed in ("", "-"):
        raise ValueError(typed)
    return Path(typed)


def file_or_output(typed: str) -> Path | None:
    """`None` is standard output."""
    return None if typed == "-" else file_or_folder(typed)
