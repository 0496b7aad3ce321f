"""The group's box, kept on the phone."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from deadreckon.core.files.packs import BadPack, Pack, readings_in
from deadreckon.core.ruleset import Ruleset
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays.box import Box
from deadreckon.replays.content import check_packs
from deadreckon.service.pocket.files import Files
from deadreckon.service.schemas.games import Order, PackText

FOLDER = "box"


class Additions(Order, frozen=True, kw_only=True):
    packs: tuple[PackText, ...]


class Rewriting(Order, frozen=True, kw_only=True):
    """The pack's text as it was shown, and as it is to be. With none, the pack is removed."""

    before: str
    text: Annotated[str, Meta(max_length=limits.PACK_BYTES)]


class KeptBox(Box, frozen=True, kw_only=True):
    files: Files

    @property
    def is_kept(self) -> bool:
        return True

    def texts(self) -> dict[str, str]:
        """Each pack, by its ruleset's id."""
        found = self.files.within(FOLDER).items()
        return {name.removesuffix(".toml"): data.decode() for name, data in found}

    def packs(self, ruleset: Ruleset[Any]) -> tuple[Pack, ...]:
        text = self.texts().get(ruleset.id, "")
        return (Pack(str(self.path(ruleset)), text),) if text else ()

    def rewrite(self, ruleset: Ruleset[Any], order: Rewriting) -> None:
        """A fault changes nothing."""
        path = self.path(ruleset)
        if order.before != self.texts().get(ruleset.id, ""):
            raise BadInput(Msg("The box was changed in another tab. Open it again."))
        if order.text.strip() and (
            problems := check_packs(ruleset, [Pack(str(path), order.text)]).problems
        ):
            raise BadPack(problems)
        self._write(path, order.text)

    def take_in(self, ruleset: Ruleset[Any], text: str) -> None:
        """Add a pack of another box. Our readings stand, and a record that differs is refused."""
        path, own = self.path(ruleset), self.packs(ruleset)
        if not own:
            self._write(path, text)
        elif not own[0].text.startswith(text):
            self.keep(ruleset, [Pack(str(path), text)], readings_in(ruleset, own))

    def _write(self, path: Path, text: str) -> None:
        if text.strip():
            self.files.put(f"{FOLDER}/{path}", text.encode())
        else:
            self.files.delete(f"{FOLDER}/{path}")
