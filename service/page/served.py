"""The routes of the page's document and files. A browser may keep them, as they hold no secret."""

from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec
from litestar import Response, Router, get
from litestar.params import FromPath, QueryParameter

from deadreckon.events.message import Msg
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.page.files import digest, document, files, import_map, policy, style_sheets
from deadreckon.service.problems import NotFound

VERSION = sha256(msgspec.json.encode(files())).hexdigest()[:12]
VERSION_HEADER = "deadreckon-page"

_ADDRESSES = {name: f"/page/{name}?v={VERSION}" for name in files()}
_MODULES = import_map({f"page/{name}": address for name, address in _ADDRESSES.items()})
_POLICY = policy(
    scripts=f"'self' 'sha256-{digest(_MODULES)}'", styles="'self'", connect="'self'", types="keeper"
)
_HEADERS = {"content-security-policy": f"{_POLICY}; frame-ancestors 'none'"}
_KEPT = _HEADERS | {"cache-control": f"private, max-age={30 * 24 * 3600}"}


@get(["/", "/judge", "/boards", "/receive", "/games/{game:str}", "/campaigns/{campaign:str}"])
async def get_page(request: AnyRequest) -> Response[str]:
    """Only a game's address is kept, since another program may have this port tomorrow."""
    text = document(
        "deadreckon",
        Call(request).voice,
        head="\n".join(
            f'<link rel="stylesheet" href="{_ADDRESSES[name]}">' for name in style_sheets()
        ),
        scripts=f'<script type="importmap">{_MODULES}</script>\n'
        f'<script type="module" src="{_ADDRESSES["main.js"]}"></script>',
    )
    headers = _KEPT if "game" in request.path_params else _HEADERS
    return Response(text, media_type="text/html", headers=headers)


@get("/page/{name:str}")
async def get_file(name: FromPath[str], v: Annotated[str, QueryParameter()] = "") -> Response[str]:
    if name not in files():
        raise NotFound(Msg("The page has no such file."))
    text, media_type = files()[name]
    return Response(text, media_type=media_type, headers=_KEPT if v == VERSION else _HEADERS)


@get("/page/keeper", sync_to_thread=True)
def get_keeper() -> Response[str]:
    """The service worker of a game's page."""
    script = (Path(__file__).parent / "workers" / "keeper.js").read_text(encoding="utf-8")
    given = f"self.FILES = {msgspec.json.encode([*_ADDRESSES.values()]).decode()};\n"
    headers = _HEADERS | {"service-worker-allowed": "/games/"}
    return Response(given + script, media_type="text/javascript", headers=headers)


ROUTER = Router("/", include_in_schema=False, route_handlers=[get_page, get_file, get_keeper])
