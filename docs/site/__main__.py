"""`python -m docs.site OUT [--serve]`."""

import json
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

import click

from docs.site.assets import gather_assets, run
from docs.site.pages import HERE, STEPS, gather_pages, navigation, steps_page
from docs.site.search_index import add_names

MARK = ".fnsearch-site"  # says that a folder is ours to replace


def build(out):
    """Build the site in a scratch folder, and only then put it in place."""
    with TemporaryDirectory() as scratch:
        built, settings = Path(scratch, "site"), (HERE / "zensical.yml").read_text(encoding="utf-8")
        gather_pages(Path(scratch, "source"))
        Path(scratch, "mkdocs.yml").write_text(f"{settings}nav: {json.dumps(navigation())}\n")
        run(scratch, sys.executable, "-m", "zensical", "build")
        gather_assets(built / "assets", Path(scratch, "work"))
        add_names(built / "search.json")
        shutil.copy(HERE / "404.html", built)  # the generator's works only at the root of a host
        (built / "docs" / "course" / STEPS).write_text(steps_page(), encoding="utf-8")
        (built / MARK).touch()
        if (out / MARK).exists():
            shutil.rmtree(out)
        shutil.copytree(built, out, dirs_exist_ok=True)


class Handler(SimpleHTTPRequestHandler):
    """Windows takes types from its registry, which is often wrong about scripts."""

    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
    }

    def log_message(self, *arguments):
        pass


def server_for(folder, port):
    return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder))


@click.command()
@click.argument("out", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.option("--serve", is_flag=True, help="Then show it on 127.0.0.1.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="For --serve (8000).")
def main(out, serve, port):
    """Build the site in the folder OUT."""
    if not find_spec("zensical"):
        raise click.UsageError('Zensical is missing: run pip install ".[site]"')
    if not shutil.which("npm"):
        raise click.UsageError("npm is missing: install Node.js, which brings it")
    if out.exists() and any(out.iterdir()) and not (out / MARK).exists():
        raise click.UsageError(f"{out} holds other files: give a new folder, or an empty one")
    try:
        build(out)
        click.echo(f"Built in {out}")
        if serve:
            with server_for(out, port) as server:
                click.echo(f"Showing on http://127.0.0.1:{server.server_port}/ (Ctrl-C ends it)")
                server.serve_forever()
    except CalledProcessError as error:
        raise click.ClickException(f"{Path(error.cmd[0]).name} failed: see above") from None
    except OSError as error:
        raise click.ClickException(f"{error}: try another folder, or another --port") from None


if __name__ == "__main__":
    main()
