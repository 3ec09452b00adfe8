// Run at build time, by Node: run precompile.py in the browser's own Python, on a folder.

import { loadPyodide } from "pyodide";

const [, , folder] = /** @type {any} */ (globalThis).process.argv;
const python = await loadPyodide();
python.mountNodeFS("/build", folder);
python.runPython('import runpy; runpy.run_path("/build/precompile.py")');
