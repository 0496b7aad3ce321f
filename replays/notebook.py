"""Games and boards that draw themselves in a notebook."""

from collections.abc import Sequence

from msgspec.structs import asdict

from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.language.voice import voice_of
from deadreckon.core.scene import Scene
from deadreckon.events.voice import Voice


class Board(Scene, frozen=True, dict=True):
    """A scene with the voice that names its pieces, which is no field of it."""

    @classmethod
    def of(cls, scene: Scene, voice: Voice) -> "Board":
        board = cls(**asdict(scene))
        vars(board)["voice"] = voice
        return board

    def _repr_svg_(self) -> str:
        from deadreckon.replays.drawing.svg import svg_of

        return svg_of(self, vars(self).get("voice") or voice_of(SOURCE))


def game_html(board: Board, heading: str, story: Sequence[str], prompt: str) -> str:
    """The board is an image, so that its style sheet and the notebook's stay apart."""
    import base64
    from html import escape

    image = base64.b64encode(board._repr_svg_().encode()).decode()
    told = "".join(f"<li>{escape(each)}</li>" for each in story)
    return (
        f"<div><p><b>{escape(heading)}</b></p>"
        f'<img alt="{escape(str(board.title))}" style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{image}">'
        f"<ul>{told}</ul><p><b>{escape(prompt)}</b></p></div>"
    )
