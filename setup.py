"""The one build step that `pyproject.toml` cannot declare: compiling catalogues and packs."""

import runpy

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithCatalogues(build_py):
    def run(self) -> None:
        runpy.run_path("tools/compile_locales.py", run_name="__main__")
        runpy.run_path("tools/compile_packs.py", run_name="__main__")
        self.__dict__.pop("data_files", None)  # It may have been listed before they were made.
        super().run()


setup(cmdclass={"build_py": BuildWithCatalogues})
