"""Flow analysis, to find a name that is bound twice on one path. Once in each branch is fine."""

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from toolz import concat

from fnsearch.fp.combinators import reduce

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SCOPES = (ast.Module, ast.ClassDef, ast.Lambda, *FUNCTIONS)

Binding: TypeAlias = tuple[str, int]  # a name, and a line


class Flow(NamedTuple):
    """The names that have been bound on the way to some point in a function."""

    bound: frozenset[str]
    twice: tuple[Binding, ...] = ()
    has_left: bool = False  # by `return` or `raise`


def rebound(scope: ast.AST) -> tuple[Binding, ...]:
    """The second bindings in a module, class or function. Scopes inside it are not entered."""
    return through(Flow(frozenset()), ast.iter_child_nodes(scope)).twice


def through(flow: Flow, nodes: Iterable[ast.AST | None]) -> Flow:
    """The flow after each of `nodes` in turn."""
    return reduce(after, flow, filter(None, nodes))


def after(flow: Flow, node: ast.AST) -> Flow:
    """The flow after one node."""
    match node:
        case ast.If() if is_a_main_block(node):
            return through(flow, node.orelse)
        case ast.If() | ast.IfExp():
            branches = (node.body, node.orelse)
            ways = (way if isinstance(way, Sequence) else (way,) for way in branches)
            return either(after(flow, node.test), ways)
        case ast.Match():
            cases = ((case.pattern, case.guard, *case.body) for case in node.cases)
            return either(after(flow, node.subject), (*cases, ()))
        case ast.Try() | ast.TryStar():
            rescues = ((handler,) for handler in node.handlers)
            return through(either(flow, ((*node.body, *node.orelse), *rescues)), node.finalbody)
        case ast.ExceptHandler():  # Python forgets the error's name afterwards
            return through(flow, node.body)
        case ast.MatchOr():
            return either(flow, ((pattern,) for pattern in node.patterns))
        case ast.Return() | ast.Raise():
            return through(flow, ast.iter_child_nodes(node))._replace(has_left=True)
        case ast.comprehension():  # its variables are its own
            return through(flow, (node.iter, *node.ifs))
        case ast.AugAssign() | ast.AnnAssign(value=None):
            return flow
        case ast.alias():  # to import a thing twice changes nothing
            return flow._replace(
                bound=flow.bound.union((node.asname or node.name.partition(".")[0],))
            )
    inside = flow if isinstance(node, SCOPES) else through(flow, ast.iter_child_nodes(node))
    name = name_bound_by(node)
    if name in (None, "_"):
        return inside
    again = ((str(name), getattr(node, "lineno", 0)),) if name in inside.bound else ()
    return inside._replace(bound=inside.bound.union((str(name),)), twice=inside.twice + again)


def either(flow: Flow, ways: Iterable[Iterable[ast.AST | None]]) -> Flow:
    """The flow after any one of several ways on."""
    ends = tuple(through(Flow(flow.bound), way) for way in ways)
    staying = tuple(end.bound for end in ends if not end.has_left)
    twice = flow.twice + tuple(concat(end.twice for end in ends))
    return Flow(flow.bound.union(*staying), twice, flow.has_left or not staying)


def name_bound_by(node: ast.AST) -> str | None:
    """The name that `node` itself binds, if any."""
    match node:
        case ast.Name(ctx=ast.Store()):
            return node.id
        case ast.arg():
            return node.arg
        case ast.MatchAs() | ast.MatchStar():
            return node.name
        case ast.MatchMapping():
            return node.rest
        case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
            is_a_type = any(ast.unparse(each).endswith("overload") for each in node.decorator_list)
            return None if is_a_type else node.name
    return None


def is_a_main_block(node: ast.AST) -> bool:
    """Whether this is `if __name__ == "__main__":`, which is a program's impure edge."""
    tests = ("__name__ == '__main__'", "'__main__' == __name__")
    return isinstance(node, ast.If) and ast.unparse(node.test) in tests
