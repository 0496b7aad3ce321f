"""Starts the `deadreckon` command."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def start() -> None:
    # A short command would spend a fifth of its time looking for garbage in the modules that it
    # imports: as they load, and again as it exits.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from deadreckon.cli.main import main

    main()


if __name__ == "__main__":
    start()
