import runpy
from functools import cache, partial
from textwrap import indent
from types import ModuleType

import pytest
from toolz import curry

from fnsearch import FnsearchError
from fnsearch.laws import check_pure
from fnsearch.lessons import alpha_beta, minimax, negamax

#: Each mutates first on the line that is marked.
MUTATING = [
    "y = 1\ny = 2  # here",
    "x = x + 1  # here",
    "x += 1  # here",
    "y = 0\nif x:\n    y = 1  # here",
    "if x:\n    y = 1\ny = 2  # here",
    "y, y = x  # here",
    "y = 0\nreturn [y := y + n for n in x]  # here",
    "def g(): ...\ndef g(): ...  # here",
    "match x:\n    case [x]:  # here\n        return x",
    "try:\n    y = x()\nexcept KeyError:\n    pass\ny = 0  # here",
    "with x as x:  # here\n    pass",
    "x[0] = 1  # here",
    "x.y, z = 1, 2  # here",
    "del x[0]  # here",
    "global y  # here\ny = 1",
    "def g():\n    nonlocal x  # here",
    "for y in x:  # here\n    print(y)",
    "while x:  # here\n    pass",
    "x.append(1)  # here\nx[0] = 1",
    "x and x.add(1)  # here",
    "[x.append(n) for n in x]  # here",
    "shuffle(x)  # here",
    "helper(x)  # here",
    "return x.pop()  # here",
    "return x.setdefault(1, 2)  # here",
    "return x.add(1) or x  # here",
    "y = []\nreturn lambda n: y.append(n)  # here",
    "print(x.pop())  # here",
    "return setattr(x, 'a', 1)  # here",
    "_ = x.append(1)  # here",
    "return (x.append(1), x)[1]  # here",
    "return operator.iadd(x, [1])  # here",
    "return heapreplace(x, 1)  # here",
    "if __name__ == '__main__':\n    pass\nelse:\n    x[0] = 1  # here",
]
PURE = [
    "return np.sort(x), np.insert(x, 0, 1)",
    "return (x.append(1), x)[0]",
    "y = pdeque(x)\nreturn y.pop(), pdeque(x).popleft().pop()",
    "def g(y: PDeque[int]):\n    return y.pop()",
    "try:\n    y = x()\nexcept* KeyError:\n    y = 0\nexcept* TypeError:\n    y = 1",
    "y = [1, 2]\nreturn y + x",
    "if x:\n    y = 1\nelif x is None:\n    y = 2\nelse:\n    y = 3\nreturn y",
    "if x:\n    y = 1\n    return y\ny = 2\nreturn y",
    "try:\n    y = x()\nexcept KeyError as e:\n    y = 0\nexcept TypeError as e:\n    y = 1",
    "match x:\n    case [y] | (y, _):\n        z = y\n    case {'a': y}:\n        z = 0\nreturn z",
    "print(x)\nreturn x",
    "a, _ = x\n_, b = x",
    "return [x for x in x], {x for x in x}",
    "return [y for n in x if (y := n * n)]",
    "def g(x):\n    y = x\n    return y\ny = g(x)",
    "y: int\ny = 1",
    "return x.set('board', x['board'].append(4))",
    "y = []\ndef g(y):\n    return y.append(1)",
    "'A docstring, with x = 1 and x.append(1) in it.'\nassert x\nyield x",
    "import os.path\nimport os.path",
]


@pytest.fixture
def defined(tmp_path):
    def defined(source):
        module = ModuleType("written")
        module.__file__ = str(tmp_path / "written.py")
        (tmp_path / "written.py").write_bytes(source.encode())
        vars(module).update(runpy.run_path(module.__file__), __name__="written")
        return module

    return defined


@pytest.mark.parametrize("body", MUTATING)
def test_it_fails_at_the_first_line_that_mutates(body, defined):
    module = defined(f"\n\ndef f(x):\n{indent(body, '    ')}\n")
    number = next(n for n, line in enumerate(body.splitlines(), 4) if "# here" in line)
    for subject in (module, module.f):
        with pytest.raises(AssertionError, match=rf"^Line {number} .*\n.*# here\n"):
            check_pure(subject)


@pytest.mark.parametrize("body", PURE)
def test_what_changes_nothing_passes(body, defined):
    module = defined(f"def f(x):\n{indent(body, '    ')}\n")
    assert check_pure(module).exhaustive and check_pure(module.f).checked


def test_a_function_is_read_alone_and_a_module_whole_but_for_its_main_block(defined):
    source = (
        "\ufeffpure = lambda x: x\r\nif __name__ == '__main__':\r\n    pure = print(pure(1))\r\n"
    )
    assert check_pure(defined("")).exhaustive
    assert str(check_pure(defined(source))).startswith("passed on all")
    module = defined(source + "def impure(x):\r\n    x.y = 1\r\n")
    assert check_pure(module.pure).checked == 1
    for subject in (module, partial(cache(module.impure), 1), curry(module.impure)):
        with pytest.raises(AssertionError, match="Line 5 stores to `x.y`"):  # noqa: RUF043
            check_pure(subject)


@pytest.mark.parametrize("lesson", [minimax, negamax, alpha_beta])
def test_the_lessons_pass(lesson):
    assert check_pure(lesson).checked > 20


@pytest.mark.parametrize("f", [len, 3, eval("lambda: 0"), ModuleType("bare")])
def test_what_has_no_source_is_refused(f):
    with pytest.raises(FnsearchError, match=r"give a function|save it in a \.py file"):
        check_pure(f)
