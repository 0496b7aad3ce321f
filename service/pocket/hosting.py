"""A service offers the app at `/app/`, where it has been built."""

import gzip
from functools import lru_cache
from pathlib import Path

from litestar import Response, get
from litestar.params import FromPath

from deadreckon.events.message import Msg
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.problems import NotFound

BUILT = Path(__file__).resolve().parents[2] / "dist" / "app"
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
}
_HEADERS = {"content-security-policy": "connect-src 'self' blob:; frame-ancestors 'none'"}
"""The document has the rest of its policy in it."""


@get(["/app", "/app/{name:path}"], include_in_schema=False)
async def get_app(request: AnyRequest, name: FromPath[str] = "/index.html") -> Response[bytes]:
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    return await Call(request).host.blocking(_file, request.scope["raw_path"], name, takes_gzip)


def _file(asked: bytes, name: str, takes_gzip: bool) -> Response[bytes]:
    built = {f"/{path.relative_to(BUILT).as_posix()}": path for path in BUILT.rglob("*.*")}
    if not built:
        raise NotFound(Msg("The app has not been built here: run `python3 bootstrap.py app`."))
    if asked.partition(b"?")[0] == b"/app":
        return Response(b"", status_code=308, headers={"location": "/app/"})
    if name not in built or not built[name].is_file():
        raise NotFound(Msg("The page has no such file."))
    path, headers = built[name], _HEADERS | {"vary": "Accept-Encoding"}
    if takes_gzip and path.suffix != ".bin":  # Those are compressed already.
        data, headers["content-encoding"] = _zipped(path, path.stat().st_mtime_ns), "gzip"
    else:
        data = path.read_bytes()
    media_type = _TYPES.get(path.suffix, "application/octet-stream")
    return Response(data, media_type=media_type, headers=headers)


@lru_cache(maxsize=256)
def _zipped(path: Path, changed: int) -> bytes:
    return gzip.compress(path.read_bytes(), 6)
