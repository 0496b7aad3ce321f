// Makes bytecode with the Python that will run it: node compile_app.mjs PYODIDE FOLDER [NAME]
// With a NAME, the folder's files are then packed into one of that name, as the worker reads it.

import { pathToFileURL } from "node:url";

const [runtime, folder, name] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/build", folder);
python.runPython(`
import py_compile
from pathlib import Path

for path in sorted(Path("/build").rglob("*.py")):
    py_compile.compile(
        path,
        path.with_suffix(".pyc"),
        path.relative_to("/build").as_posix(),
        doraise=True,
        optimize=0 if {"deadreckon", "pyodide", "_pyodide"} & set(path.parts) else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    path.unlink()
`);
if (name) {
  python.globals.set("name", name);
  python.runPython(`
import json
from compression import zstd

paths = (path for path in sorted(Path("/build").rglob("*")) if path.is_file())
files = {path.relative_to("/build").as_posix(): path.read_bytes() for path in paths}
index = json.dumps([(path, len(data)) for path, data in files.items()]).encode()
Path("/build", name).write_bytes(zstd.compress(b"".join([index, b"\\n", *files.values()]), 9))
`);
}
