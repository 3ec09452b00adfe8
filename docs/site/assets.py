"""All that the site needs besides its pages. It is copied in, so that no other host is asked."""

import re
import shutil
import subprocess
import sys
import tomllib
from zipfile import ZIP_DEFLATED, ZipFile

from docs.site.licences import licences
from docs.site.pages import HERE, ROOT

PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
#: The Python and the platform of the Pyodide in package.json.
TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


def gather_assets(assets, work):
    shutil.copytree(HERE / "script", work / "script")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, work)
    run(work, "npm", "ci", "--silent")
    entries = (
        "script/main.js",
        "script/worker.js",
        "script/link.js",
        "script/site.css",
        "script/playground.css",
        "script/board.css",
    )
    bundling = ("--bundle", "--minify", "--format=esm", "--splitting", "--log-level=warning")
    run(work, "npm", "exec", "--", "esbuild", *entries, *bundling, f"--outdir={assets}")
    (assets / "pyodide").mkdir()
    for name in PYODIDE:
        shutil.copy(
            work / "node_modules" / "pyodide" / name,
            assets / "pyodide" / name.replace(".mjs", ".js"),
        )

    package = installed(work / "package", "toolz", "pyrsistent", "lark")
    for ours in ("fnsearch", "docs/examples", "docs/site/browser"):
        shutil.copytree(ROOT / ours, package / ours, ignore=shutil.ignore_patterns("__pycache__"))
    laws = installed(work / "laws", "hypothesis")
    shutil.copy(HERE / "precompile.py", work)
    run(work, "node", "script/compile.js", work)
    shutil.copyfile(work / "python_stdlib.zip", assets / "pyodide" / "python_stdlib.zip")
    zipped(package, assets / "package.zip")
    zipped(laws, assets / "laws.zip")
    (assets / "licences.txt").write_text(licences(work, package, laws), encoding="utf-8")


def run(folder, program, *arguments):
    subprocess.run([shutil.which(program) or program, *map(str, arguments)], cwd=folder, check=True)


def installed(folder, *packages):
    """A folder with these packages in it, within our bounds, as the browser's Python needs them."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bounded = [each for each in project["dependencies"] if re.match(r"\w+", each)[0] in packages]
    options = ("--quiet", "--disable-pip-version-check", "--no-compile", "--only-binary=:all:")
    run(
        ROOT,
        sys.executable,
        "-m",
        "pip",
        "install",
        *options,
        *TARGET,
        "--target",
        folder,
        *bounded,
    )
    return folder


def zipped(folder, path):
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, file.relative_to(folder))
