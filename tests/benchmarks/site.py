"""From a cold load to the playground's first answer, against Pyodide with nothing in it."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter

from docs.site.__main__ import Handler, build, server_for
from tests.browsers import chromium

BARE = {
    "bare.html": """<body><script>
        const worker = new Worker("bare.js", { type: "module" });
        worker.onmessage = () => document.body.classList.add("done");
    </script>""",
    "bare.js": """
        import { loadPyodide } from "./assets/pyodide/pyodide.js";
        import createPyodideModule from "./assets/pyodide/pyodide.asm.js";
        const indexURL = new URL("assets/pyodide/", location).href;
        postMessage((await loadPyodide({ indexURL, createPyodideModule })).runPython("1"));
    """,
}


def site():
    sent = []
    Handler.copyfile = lambda self, source, out: sent.append(out.write(source.read()))
    with TemporaryDirectory() as folder, server_for(folder, 0) as server:
        build(Path(folder))
        for name, text in BARE.items():
            Path(folder, name).write_text(text)
        Thread(target=server.serve_forever, daemon=True).start()

        def cold(path, sign):
            with chromium(flags=()) as browser:
                page = browser.new_page()
                sent.clear()
                started = perf_counter()
                page.goto(f"http://127.0.0.1:{server.server_port}/{path}")
                page.wait_for_function(f"document.querySelector('{sign}')", polling=10)
                return perf_counter() - started, sum(sent)

        runs = [
            (*cold("bare.html", ".done"), *cold("playground.html", ".moves .best"))
            for _ in range(5)
        ]
        server.shutdown()
    bare, _, ours, fetched = map(median, zip(*runs, strict=True))
    print(f"playground: {fetched / 1e6:.1f} MB, {ours:.2f} s; {ours / bare:.2f}× bare Pyodide")
