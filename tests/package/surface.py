"""What users can rely on, read off the package: names, arguments, members and flags.

`python -m tests.package.surface FILE` records it, which is done once for each release.
"""

import importlib
import inspect
import json
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

from fnsearch.shell.commands import cli


def default(argument):
    value = argument.default
    if argument.kind == argument.VAR_POSITIONAL:
        return "any number"
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if isinstance(value, int | float | str | None) else "optional"


def arguments(f):
    """Each public argument, with its place (or "keyword") and its default."""
    return {
        name: ["keyword" if each.kind == each.KEYWORD_ONLY else place, default(each)]
        for place, (name, each) in enumerate(inspect.signature(f).parameters.items())
        if not name.startswith("_")
    }


def described(value):
    if inspect.isfunction(value):
        return arguments(value)
    if not inspect.isclass(value) or issubclass(value, Exception):
        return {}
    names = [*dir(value), *(each.name for each in (fields(value) if is_dataclass(value) else ()))]
    members = {
        f".{name}": arguments(member) if inspect.isfunction(member) else {}
        for name in names
        if not name.startswith("_")
        for member in [getattr(value, name, None)]
    }
    return arguments(value) | members


def exports(module_name):
    module = importlib.import_module(module_name)
    return {name: described(getattr(module, name)) for name in module.__all__}


def flags(command):
    places = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each not in places]
    return {
        **{f"argument {n}": each.required for n, each in enumerate(places)},
        **{flag: each.is_flag for each in options for flag in each.opts + each.secondary_opts},
    }


def surface(modules):
    commands = {name: flags(command) for name, command in cli.commands.items()}
    return {"modules": {name: exports(name) for name in modules}, "commands": commands}


if __name__ == "__main__":
    lessons = [
        f"fnsearch.lessons.{name}" for name in ("minimax", "negamax", "alpha_beta", "memory")
    ]
    found = surface(
        [
            "fnsearch",
            "fnsearch.games",
            "fnsearch.trees",
            "fnsearch.clock",
            "fnsearch.laws",
            "fnsearch.debugging",
            *lessons,
        ]
    )
    Path(sys.argv[1]).write_text(json.dumps(found, sort_keys=True) + "\n", encoding="utf-8")
