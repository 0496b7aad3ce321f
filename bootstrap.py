"""Sets up `.venv` in this checkout, then runs one task in it.

python3 bootstrap.py demo     play a game, and show what deadreckon does with it
python3 bootstrap.py test     run the tests; further arguments go to pytest
python3 bootstrap.py lint     run ruff, mypy and import-linter, then tsc and Biome (with Node)
python3 bootstrap.py app      build the installable web app in dist/app (with Node)
python3 bootstrap.py bench    run the benchmarks; further arguments go to their runner
python3 bootstrap.py oldest   run `demo` and `serve` with the oldest libraries that are allowed
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
TYPESCRIPT = "typescript@7.1.2"
BIOME = "@biomejs/biome@2.6.12"

TASKS = {
    "demo": (".", [["deadreckon", "demo"]]),
    "test": (".[test]", [["pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "loadgroup"]]),
    "lint": (
        ".[test,lint]",
        [
            *(["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]),
            ["mypy", "--no-explicit-package-bases", "--follow-imports=silent", "tools"],
            ["npx", "--yes", "--package", TYPESCRIPT, "tsc", "--project", "service/page"],
            ["npx", "--yes", "--package", TYPESCRIPT, "tsc", "--project", "service/page/workers"],
            ["npx", "--yes", "--package", TYPESCRIPT, "tsc", "--project", "service/pocket"],
            ["npx", "--yes", "--package", TYPESCRIPT, "tsc", "--project", "service/pocket/workers"],
            ["npx", "--yes", BIOME, "ci", "--error-on-warnings"],
        ],
    ),
    "app": (".", [["python", "tools/build_app.py"]]),
    "bench": (".[bench]", [["python", "tests/benchmarks/run.py"]]),
    "oldest": (".[test]", [["python", "tests/oldest.py"]]),
}
"""What each task installs, and the commands that it runs."""


def run(*command: object) -> None:
    status = subprocess.call([str(word) for word in command], cwd=ROOT)
    if status:
        sys.exit(status)


def find(program: str) -> object:
    if program != "npx":
        return PROGRAMS / program
    return shutil.which(program) or sys.exit("To check the page's code, install Node 18 or later.")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"deadreckon needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    package, commands = TASKS[sys.argv[1]]
    if not any(PROGRAMS.glob("pip*")):
        run(sys.executable, "-m", "venv", VENV)
    print(f"Installing {package} in {VENV.name}", file=sys.stderr, flush=True)
    pip = [PROGRAMS / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "install", "--constraint", "constraints.txt", "--editable", package)
    for program, *arguments in commands:
        run(find(program), *arguments, *sys.argv[2:])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
