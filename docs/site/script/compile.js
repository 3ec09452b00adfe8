// Run at build time, by Node: compile a folder with the browser's own Python, to save it doing so.

import { loadPyodide } from "pyodide";

const [, , folder] = /** @type {any} */ (globalThis).process.argv;
const python = await loadPyodide();
python.mountNodeFS("/package", folder);
python.runPython(`
import compileall, py_compile
compileall.compile_dir("/package", quiet=1, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
`);
