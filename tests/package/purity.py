"""Reads source code, and names every place where it could mutate something.

It has all of `check_pure`'s rules, even in a `__main__` block, and stricter ones besides.
"""

import ast

from fnsearch.laws.mutations import MUTABLE_SYNTAX, found_at, name_of

IMPURE_MODULES = {
    *("random", "secrets", "time", "datetime", "uuid"),
    *("io", "os", "pathlib", "shutil", "tempfile", "socket", "subprocess", "logging", "threading"),
    *("click", "rich", "lark"),
}
IMPURE_NAMES = {
    *("print", "input", "open", "exec", "eval", "stdin", "stdout", "stderr", "setrecursionlimit"),
    *("read_text", "read_bytes", "findsource", "getsource"),
    *("setattr", "delattr", "__setitem__", "__delitem__", "globals", "vars"),
    *("evolver", "cache", "lru_cache", "cached_property", "memoize"),
}
MUTABLE_FUNCTIONS = {
    *("list", "dict", "set", "bytearray", "sorted", "deque", "defaultdict", "Counter", "thaw"),
    *("assoc", "dissoc", "merge", "valmap", "keymap", "groupby", "frequencies"),
}
MUTABLE_METHODS = {"split", "splitlines", "tolist", "findall"}
#: These read their argument at once, and keep no hold of it.
CONSUMERS = {
    *("tuple", "frozenset", "pmap", "pvector", "sorted", "dict", "join", "MappingProxyType"),
    *("sum", "min", "max", "any", "all", "len", "dissoc"),
}
READERS = {"get", "items", "keys", "values", "count", "index"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FROZEN_BASES = {"NamedTuple", "Enum", "Exception", "BaseException"}


def is_overload(node):
    return "overload" in map(name_of, getattr(node, "decorator_list", ()))


def bindings(node):
    """The names that `node` binds in the scope around it."""
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return [] if isinstance(node, ast.Lambda) or is_overload(node) else [node.name]
    if isinstance(node, COMPREHENSIONS):
        return [each.target.id for each in ast.walk(node) if isinstance(each, ast.NamedExpr)]
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.arg):
        return [node.arg]
    if isinstance(node, ast.alias):
        return [node.asname or node.name]
    named = isinstance(node, ast.ExceptHandler | ast.MatchAs) and node.name
    return ([node.name] if named else []) + bindings_within(node)


def bindings_within(scope):
    return [name for child in ast.iter_child_nodes(scope) for name in bindings(child)]


def is_frozen(node):
    bases = set(map(name_of, node.bases))
    if bases & FROZEN_BASES or any(str(base).endswith("Error") for base in bases):
        return True
    return any("frozen=True" in ast.unparse(each) for each in node.decorator_list)


def is_mutable(node):
    if isinstance(node, ast.Call):
        kinds = MUTABLE_FUNCTIONS if isinstance(node.func, ast.Name) else MUTABLE_METHODS
        return name_of(node.func) in kinds
    return isinstance(node, MUTABLE_SYNTAX)


def is_consumed(node, parent):
    if isinstance(parent, ast.Call):
        return name_of(parent.func) in CONSUMERS and node in parent.args
    if isinstance(parent, ast.keyword):
        return parent.arg is None  # **{...}
    return isinstance(parent, ast.Starred | ast.comprehension)


def is_only_read(name, parent):
    """Whether this use of a name reads its collection, and neither changes it nor passes it on."""
    if isinstance(parent, ast.Subscript):
        return parent.value is name and isinstance(parent.ctx, ast.Load)
    if isinstance(parent, ast.Attribute):
        return parent.attr in READERS
    if isinstance(parent, ast.If | ast.IfExp):
        return name is parent.test
    if isinstance(parent, ast.BinOp):
        return isinstance(parent.op, ast.BitOr)  # which makes a new one, checked in its own right
    return is_consumed(name, parent) or isinstance(parent, ast.Compare | ast.UnaryOp)


def read_only_locals(tree):
    """The collections that are bound to a local name, which is then only read."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        uses = [
            (child, parent)
            for parent in ast.walk(function)
            for child in ast.iter_child_nodes(parent)
            if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Load)
        ]
        rest = function.args.kwarg
        passed_on = [use for use in uses if rest and use[0].id == rest.arg]
        if passed_on and all(is_only_read(*use) for use in passed_on):
            yield rest
        for line in ast.walk(function):
            if isinstance(line, ast.Assign) and isinstance(target := line.targets[0], ast.Name):
                own = [use for use in uses if use[0].id == target.id]
                if len(line.targets) == 1 and all(is_only_read(*use) for use in own):
                    yield line.value


def merges(tree):
    """Each `a | b` that is known to make a mutable collection, with its two sides."""
    held = {
        line.targets[0].id
        for line in ast.walk(tree)
        if isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Name)
        if is_mutable(line.value)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            sides = node.left, node.right
            if any(is_mutable(side) or getattr(side, "id", None) in held for side in sides):
                yield node, sides


def rules_broken(node, parent, in_a_type, excused, merged):
    if isinstance(node, (ast.Module, ast.ClassDef, *FUNCTIONS)):
        names = bindings_within(node)
        if len(names) > len(set(names)):
            yield "rebinding"
    if mutation := found_at(node, frozenset()):
        yield mutation.rule
    if isinstance(node, ast.Call) and name_of(node.func) == "__setattr__":
        yield "store"
    if isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
        yield "result thrown away"
    if isinstance(node, ast.With | ast.AsyncWith):
        yield "effect"
    is_safe = is_consumed(node, parent) or node in excused or in_a_type
    if (is_mutable(node) or node in merged) and not is_safe:
        yield "mutable collection"
    if isinstance(node, ast.Starred) and isinstance(node.ctx, ast.Store):
        yield "mutable collection"
    if isinstance(node, ast.arguments) and node.kwarg and node.kwarg not in excused:
        yield "mutable collection"
    if isinstance(node, ast.ClassDef) and not is_frozen(node):
        yield "class not frozen"
    if name_of(node) in IMPURE_NAMES:
        yield "effect"
    if isinstance(node, ast.Import | ast.ImportFrom):
        imported = {getattr(node, "module", None) or "", *(each.name for each in node.names)}
        if {name.partition(".")[0] for name in imported} & (IMPURE_MODULES | IMPURE_NAMES):
            yield "effect"


def violations(source):
    """The set of (function, rule) that `source` breaks."""

    tree = ast.parse(source)
    merged = dict(merges(tree))
    excused = {*read_only_locals(tree), *(side for sides in merged.values() for side in sides)}

    def walk(node, parent, function, in_a_type):
        here = node.name if isinstance(node, ast.FunctionDef) else function
        yield from ((here, rule) for rule in rules_broken(node, parent, in_a_type, excused, merged))
        is_a_type = isinstance(node, ast.Subscript) and name_of(node.value) == "Callable"
        for child in ast.iter_child_nodes(node):
            yield from walk(child, node, here, in_a_type or is_a_type)

    return set(walk(tree, None, None, False))
