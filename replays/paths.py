"""From what users name (a file, a folder or a glob) to files."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from deadreckon.events import disk
from deadreckon.events.errors import BadInput, cause_of
from deadreckon.events.message import Msg


def find_files(named: Iterable[str | os.PathLike[str]], suffix: str = ".jsonl") -> list[Path]:
    """Each file once, in order. A folder stands for every file with `suffix` beneath it."""
    return list(map(Path, find_names(named, suffix)))


def find_names(named: Iterable[str | os.PathLike[str]], suffix: str = ".jsonl") -> list[str]:
    """The same files as plain strings, which are quicker where there are thousands."""
    found: dict[str, str] = {}
    for name in named:
        try:
            files = [file for match in _matches(str(name)) for file in _files(match, suffix)]
        except OSError as error:
            raise BadInput(
                Msg("{name} cannot be read: {cause}.", name=name, cause=cause_of(error))
            ) from None
        if not files:
            raise BadInput(Msg("{name} holds no {suffix} file.", name=name, suffix=suffix))
        for file, real in files:
            found.setdefault(real, file)
    return list(found.values())


def find_games(named: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """As `find_files`, without the campaigns' logs that lie among the games."""
    files = find_files(named)
    return [file for file in files if not _is_campaign(file)] or files


def _is_campaign(path: Path) -> bool:
    return b'"events":[{"type":"campaign_opened"' in disk.start_of(path, 256)


def _matches(name: str) -> list[Path]:
    if Path(name).exists():
        return [Path(name)]
    # A pattern passes in silence over a folder that it cannot list, so those are named too.
    folders = [str(each) for each in Path(name).parents]
    closed = [each for folder in folders for each in _glob(folder) if _is_closed(each)]
    matches = sorted({*_glob(name), *closed})
    if not matches:
        raise BadInput(
            Msg("{name} matches nothing." if "*" in name else "{name} does not exist.", name=name)
        )
    return [Path(match) for match in matches]


def _glob(pattern: str) -> list[str]:
    return glob.glob(pattern, recursive=True) if glob.has_magic(pattern) else []  # noqa: PTH207


def _is_closed(path: str | Path) -> bool:
    return Path(path).is_dir() and not os.access(path, os.R_OK | os.X_OK)


def _files(path: Path, suffix: str) -> Iterator[tuple[str, str]]:
    """Each file with its real path. A folder may hold many thousands, so none is asked for it.

    A folder that cannot be listed, and a link to nothing, are given too: reading them says so.
    """
    real = os.path.realpath(path)
    try:
        with os.scandir(path) as entries:
            listed = sorted(entries, key=lambda entry: entry.name)
    except OSError:
        yield str(path), real
        return
    inside = str(path / "_").removesuffix("_")
    for entry in listed:
        name = entry.name
        if entry.is_dir(follow_symlinks=False):
            if name != "lost+found":
                yield from _files(path / name, suffix)
        # Hidden names are left out, such as the `._` twins that macOS leaves on a USB stick.
        elif name.lower().endswith(suffix) and not name.startswith("."):
            own = os.path.realpath(entry) if entry.is_symlink() else real + os.sep + name
            yield inside + name, own
