import os
from pathlib import Path

import compile_locales
import compile_packs
import pytest
from click.testing import CliRunner
from hypothesis import settings

from deadreckon.cli.main import deadreckon

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("thorough", database=None, deadline=None, max_examples=1500)
settings.load_profile("seeded")

os.environ["DEADRECKON_LANG"] = "en"
os.environ["DEADRECKON_BOX"] = "none"
if "PYTEST_XDIST_WORKER" not in os.environ:
    compile_locales.main()
    compile_packs.main()

# Child processes find the toy ruleset, which is installed by being on the path.
_SUPPORT = str(Path(__file__).with_name("support"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [_SUPPORT, os.environ.get("PYTHONPATH")]))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DEADRECKON_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs `deadreckon ARGS` in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0, input=None):
        result = CliRunner().invoke(deadreckon, [str(arg) for arg in args], input=input)
        assert result.exit_code == status, result.output
        assert "Traceback" not in result.output
        return result

    return run
