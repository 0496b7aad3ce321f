"""Compiles the shipped packs to JSON, which a command reads faster than TOML.

Each file is named by its pack's checksum, so a pack that was edited since is read as TOML. Every
build runs this, so it imports nothing of deadreckon.
"""

import json
import tomllib
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILED = ROOT / "core" / "files" / "compiled"


def main() -> None:
    texts = (path.read_text("utf-8") for path in ROOT.glob("core/games/**/packs/*.toml"))
    files = {COMPILED / f"{sha256(text.encode()).hexdigest()[:32]}.json": text for text in texts}
    COMPILED.mkdir(exist_ok=True)
    for path in {*COMPILED.glob("*.json")} - {*files}:
        path.unlink()
    for path, text in files.items():
        if not path.exists():
            (aside := path.with_suffix(".part")).write_text(json.dumps(tomllib.loads(text)))
            aside.replace(path)


if __name__ == "__main__":
    main()
