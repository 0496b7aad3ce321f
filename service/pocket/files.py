"""What the app keeps beside its games. The worker stores what is `unsaved` before it answers."""


class Files:
    """`kept` has each file by its path, such as `box/zna.toml`. No game's id has a `/`."""

    def __init__(self) -> None:
        self.kept: dict[str, bytes] = {}
        self.unsaved: set[str] = set()

    def put(self, path: str, data: bytes) -> None:
        if self.kept.get(path) != data:
            self.kept[path] = data
            self.unsaved.add(path)

    def delete(self, path: str) -> None:
        if self.kept.pop(path, None) is not None:
            self.unsaved.add(path)

    def within(self, folder: str) -> dict[str, bytes]:
        """The files of a folder, by name."""
        found = ((*path.partition("/"), data) for path, data in self.kept.items())
        return {name: data for own, _, name, data in found if own == folder}
