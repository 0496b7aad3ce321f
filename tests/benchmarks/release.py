"""The last release, installed from its commit, as a baseline."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from measure import COMMAND

COMMIT = "db99270"
Run = Callable[..., str]
"""Runs a command of deadreckon, and gives what it printed."""


def runner(folder: Path, **environment: str) -> Run:
    """Today's command line, at work in `folder`."""

    def run(*arguments: object) -> str:
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True)

    return run


def released(folder: Path) -> Run:
    """The release's command line, at work in `folder`."""
    source, installed = folder / "release-source", folder / "release"
    subprocess.check_call(["git", "clone", "-q", "-n", Path(__file__).parents[2], source])
    subprocess.check_call(["git", "-C", source, "checkout", "-q", COMMIT])
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", installed, source]
    subprocess.check_call(pip)
    return runner(folder, PYTHONPATH=str(installed))
