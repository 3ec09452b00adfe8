"""The `fnsearch` command. Its subcommands are in the other files of this folder."""

import click

from fnsearch.shell.commands import debug, explaining, learning, playing, searching, teaching
from fnsearch.shell.refusals import Commands, run

COMMANDS = (
    learning.check,
    searching.choose,
    explaining.compare,
    debug.debug,
    explaining.explain,
    searching.games,
    teaching.grade,
    playing.match,
    playing.play,
    explaining.quiz,
    searching.score,
    searching.solve,
    learning.workshop,
)


@click.group(
    cls=Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="fnsearch", message="fnsearch %(version)s")
def cli() -> None:
    """Game-tree search with no mutable state.

    A BOARD is text such as '{:size 3 :board [4]}', a file, or - for standard input.
    Without one, a command uses the game's opening board.
    """


def main() -> int:
    """Run a command, and give its exit status."""
    return run(cli)
