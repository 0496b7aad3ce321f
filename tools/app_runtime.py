"""The app's Python: Pyodide and the wheels, pinned, and our package as bytecode."""

import base64
import codecs
import gzip
import hashlib
import io
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOWNLOADS = ROOT / "build" / "app"
PYODIDE = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STANDARD = "python_stdlib.zip"
_REQUIREMENTS = ROOT / "tools" / "app-requirements.txt"
_LICENSORS = ROOT / "tools" / "app-licences.txt"
_LINUX = ("--platform", "manylinux2014_x86_64", "--python-version", "3.13")
_COMPILER = ROOT / "tools" / "compile_app.mjs"
_LICENCE = re.compile(r"[^/]+\.dist-info/(.*/)?(LICEN|COPYING)[^/]*")
_UNUSED = {
    *("_pyrepl", "bdb", "doctest", "ftplib", "imaplib", "mailbox", "optparse", "pdb"),
    *("pickletools", "poplib", "pydoc", "smtplib", "unittest", "wsgiref", "xmlrpc"),
}
"""Parts of the standard library that are left out."""
_NOTICE = f"""\
Pyodide {PYODIDE} is under the Mozilla Public License 2.0. Its source, with that of the libraries
that it is built from, is at https://github.com/pyodide/pyodide.

It holds CPython, under the PSF License. That is unchanged, but for the standard library, most of
which is shipped, as bytecode. What CPython takes in from others is acknowledged at
https://docs.python.org/3.14/license.html.

The licences follow, and then those of the packages that the app ships.
"""
_LICENCES = {
    "micropip": {"LICENSE": "Pyodide"},
    "backports_zstd": {"LICENSE.txt": "CPython", "LICENSE_zstd.txt": "Zstandard, in CPython"},
}
"""Pyodide's npm package has no licence file. These wheels have the same texts."""


def _run(program: str, *arguments: object) -> None:
    found = shutil.which(program) or sys.exit("To build the app, install Node 18 or later.")
    if subprocess.call([found, *map(str, arguments)], stdout=subprocess.DEVNULL):
        sys.exit(f"The app was not built, since {Path(program).name} failed.")


def _digest(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def pyodide() -> Path:
    """The folder of Pyodide as npm has it."""
    archive, folder = DOWNLOADS / f"pyodide-{PYODIDE}.tgz", DOWNLOADS / f"pyodide-{PYODIDE}"
    folder.mkdir(parents=True, exist_ok=True)
    if not archive.exists():
        _run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", "--pack-destination", DOWNLOADS)
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != _SHA512:
        sys.exit(f"{archive} is not the Pyodide that is pinned. Delete it, and build again.")
    with tarfile.open(archive) as packed:
        for name in (*_RUNTIME, _STANDARD):
            member = packed.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())
    return folder


def _wheels(pinned: Path, platform: tuple[str, ...]) -> list[Path]:
    folder = DOWNLOADS / f"wheels-{_digest(pinned)}"
    if not (folder / "whole").exists():
        pip = ("-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps")
        wanted = ("--only-binary", ":all:", *platform, "--require-hashes", "-r", pinned)
        _run(sys.executable, *pip, *wanted, "--dest", folder)
        (folder / "whole").touch()
    return sorted(folder.glob("*.whl"))


def _own_files() -> Iterator[tuple[str, Path]]:
    """What our wheel would hold, but for the command line and the page's own files."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, folder in project["tool"]["setuptools"]["package-dir"].items():
        for path in sorted((ROOT / folder).rglob("*")):
            is_test = package == "deadreckon.examples" and path.suffix not in (".script", ".toml")
            is_elsewhere = folder == "cli" or (folder == "service" and path.suffix != ".py")
            if path.is_file() and not (is_test or is_elsewhere or "__pycache__" in path.parts):
                inner = path.relative_to(ROOT / folder).as_posix()
                yield f"{package.replace('.', '/')}/{inner}", path


def _contents(folder: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def runtime(scratch: Path) -> dict[str, bytes]:
    """Pyodide's files, by name. The standard library is compiled once for each Pyodide.

    It is compressed as a whole, which makes it smaller than a zip's files are one by one.
    """
    folder = pyodide()
    compiled = folder / f"{_digest(_COMPILER, Path(__file__))}.bin"
    if not compiled.exists():
        with zipfile.ZipFile(folder / _STANDARD) as source:
            used = (n for n in source.namelist() if Path(n.split("/")[0]).stem not in _UNUSED)
            source.extractall(scratch / "standard", used)
        _run("node", _COMPILER, folder, scratch / "standard")
        with zipfile.ZipFile(whole := io.BytesIO(), "w") as packed:
            for name, data in _contents(scratch / "standard").items():
                packed.writestr(zipfile.ZipInfo(name), data)
        (partial := folder / "partial").write_bytes(gzip.compress(whole.getvalue(), mtime=0))
        partial.replace(compiled)
    files = {name: (folder / name).read_bytes() for name in _RUNTIME}
    return files | {"standard.bin": compiled.read_bytes()}


def licences() -> bytes:
    """The whole text of the licence of each thing that is not ours."""
    texts = [_NOTICE]
    for wheel in (*_wheels(_LICENSORS, _LINUX), *_wheels(_REQUIREMENTS, _PLATFORM)):
        project, version = wheel.name.split("-")[:2]
        with zipfile.ZipFile(wheel) as packed:
            own = [n for n in packed.namelist() if _LICENCE.fullmatch(n)]
            for name in own or sys.exit(f"{wheel.name} has no licence file."):
                whose = _LICENCES.get(project, {}).get(Path(name).name, f"{project} {version}")
                texts.append(f"{whose}\n\n{packed.read(name).decode()}")
    return codecs.BOM_UTF8 + f"\n{'-' * 79}\n".join(texts).encode()


def packages(scratch: Path) -> bytes:
    """The packages as the worker unpacks them."""
    folder = scratch / "packages"
    for wheel in _wheels(_REQUIREMENTS, _PLATFORM):
        with zipfile.ZipFile(wheel) as packed:
            packed.extractall(folder, [n for n in packed.namelist() if ".dist-info/" not in n])
    for name, path in _own_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
    _run("node", _COMPILER, pyodide(), folder, "packed")
    return (folder / "packed").read_bytes()
