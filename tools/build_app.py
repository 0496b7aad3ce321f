"""Writes the installable app, a static folder for any HTTPS host: python tools/build_app.py"""

import base64
import hashlib
import json
import shutil
import struct
import tempfile
import zlib
from pathlib import Path

import app_runtime
import msgspec
from app_runtime import PYODIDE, ROOT

from deadreckon.core.language.catalogues import SOURCE, languages
from deadreckon.core.language.voice import voice_of
from deadreckon.service.page.files import digest, document, files, import_map, style_sheets
from deadreckon.service.pocket.routes import FIXED

Files = dict[str, bytes]

_POCKET = ROOT / "service" / "pocket"
_BLUE, _PAPER = "#1456ad", "#f7f4ee"
_ICONS = (192, 512)


def own_files(scratch: Path) -> Files:
    """All that changes from one version to the next."""
    found = {f"page/{name}": text.encode() for name, (text, _) in files().items()}
    for path in sorted([*_POCKET.rglob("*.js"), *_POCKET.glob("*.css")]):
        found[f"pocket/{path.relative_to(_POCKET).as_posix()}"] = path.read_bytes()
    for language in languages():
        for route, answer in FIXED.items():
            found[f"answers/{language}{route}.json"] = msgspec.json.encode(answer(language))
    found |= {f"icon-{size}.png": _icon(size) for size in _ICONS}
    found["python.bin"] = app_runtime.packages(scratch)
    found["licences.txt"] = app_runtime.licences()
    return found


def assemble(own: Files, runtime: Files) -> Files:
    """The whole app. A folder is named by its content, so that no address ever changes meaning."""
    version, engine = f"v-{_hash(own | runtime)}", f"pyodide-{PYODIDE}-{_hash(runtime)}/"
    found = {f"{version}/{name}": data for name, data in own.items()}
    found |= {engine + name: data for name, data in runtime.items()}
    build = {"version": version, "runtime": engine, "languages": languages(), "fixed": [*FIXED]}
    found["index.html"] = _document(version, json.dumps(build)).encode()
    found["manifest.json"] = _manifest(version)
    listed = [(name, f"sha256-{_sha256(data)}", len(data)) for name, data in found.items()]
    given = f"self.VERSION = {json.dumps(version)};\nself.FILES = {json.dumps(listed)};\n"
    found["sw.js"] = given.encode() + own["pocket/workers/sw.js"]
    return found


def write(app: Files, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in app.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def parts() -> tuple[Files, Files]:
    with tempfile.TemporaryDirectory() as scratch:
        return own_files(Path(scratch)), app_runtime.runtime(Path(scratch))


def over_the_wire(app: Files) -> int:
    """The bytes of a first visit, from a host that compresses."""
    return sum(len(zlib.compress(data)) for data in app.values())


def _sha256(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _hash(found: Files) -> str:
    listed = "".join(f"{name} {_sha256(data)}\n" for name, data in sorted(found.items()))
    return hashlib.sha256(listed.encode()).hexdigest()[:12]


def _document(version: str, build: str) -> str:
    modules = import_map(
        {
            "page/": f"./{version}/page/",
            "page/site.js": f"./{version}/pocket/site.js",
            "pocket/": f"./{version}/pocket/",
        }
    )
    policy = (
        f"default-src 'none'; script-src 'self' 'sha256-{digest(modules)}'; style-src 'self'; "
        "connect-src 'self' blob:; worker-src 'self'; manifest-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'; trusted-types workers"
    )
    styles = [*(f"page/{name}" for name in style_sheets()), "pocket/pocket.css"]
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="referrer" content="no-referrer">',
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{version}/icon-{_ICONS[0]}.png">',
        *(f'<link rel="stylesheet" href="{version}/{name}">' for name in styles),
    ]
    scripts = [
        f'<script id="build" type="application/json">{build}</script>',
        f'<script type="importmap">{modules}</script>',
        f'<script type="module" src="{version}/pocket/main.js"></script>',
    ]
    return document(
        "deadreckon", voice_of(SOURCE), head="\n".join(head), scripts="\n".join(scripts)
    )


def _manifest(version: str) -> bytes:
    types = ["application/octet-stream", "application/x-ndjson", "text/plain", ".jsonl"]
    manifest = {
        "name": "deadreckon",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _BLUE,
        "background_color": _PAPER,
        "icons": [
            {"src": f"{version}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
            for n in _ICONS
        ],
        "share_target": {
            "action": "share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "log", "accept": types}]},
        },
    }
    return json.dumps(manifest, indent=2).encode()


def _icon(size: int) -> bytes:
    """The five of a die, as a PNG of two colours."""
    pips = [complex(x, y) * size for x in (0.3, 0.7) for y in (0.3, 0.7)] + [(0.5 + 0.5j) * size]
    rows = (
        bytes([0, *(any(abs(x + y * 1j - pip) < size / 12 for pip in pips) for x in range(size))])
        for y in range(size)
    )
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex(_BLUE[1:] + _PAPER[1:]),
        b"IDAT" + zlib.compress(b"".join(rows)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )


if __name__ == "__main__":
    write(built := assemble(*parts()), ROOT / "dist" / "app")
    print(f"The app is in dist/app: {over_the_wire(built) / 1e6:.1f} MB, once compressed.")
