"""The signature and docstring of every public name in the Python client, as Markdown."""

import ast
import inspect
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

from ggui_sessions import client


def client_api() -> Iterator[str]:
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "page.md"]
    yield subprocess.check_output(ruff, input="\n".join(_sections()), text=True)


def _sections() -> Iterator[str]:
    for name in sorted(client.__all__, key=str.lower):
        if not name.startswith("Blocking"):  # These repeat the async classes.
            yield f"\n## {name}"
            yield from _described(getattr(client, name))


def _described(value: Any) -> Iterator[str]:
    node = _parsed(value)
    if not isinstance(node, ast.ClassDef):
        yield from _function(node, node.name)
        return
    if bases := [
        f"`{base.__name__}`" for base in value.__bases__ if base.__name__ in client.__all__
    ]:
        yield f"\nA subclass of {' and '.join(bases)}."
    if docstring := ast.get_docstring(node):
        yield f"\n{docstring}"
    ours = [base for base in value.__mro__ if base.__module__.startswith("ggui_sessions.")]
    # A public base has a section of its own, so only the other bases' members are shown here.
    shown = [base for base in ours if base is value or base.__name__ not in client.__all__]
    members = [member for base in reversed(shown) for member in _parsed(base).body]
    fields = [ast.unparse(member) for member in members if isinstance(member, ast.AnnAssign)]
    if public := [field for field in fields if not field.startswith("_")]:
        yield "\n".join(["\n```python", *public, "```"])
    # The last definition of a name is the one that runs, after overloads and inherited ones.
    methods = {m.name: m for m in members if isinstance(m, ast.FunctionDef | ast.AsyncFunctionDef)}
    if "__init__" in methods:
        yield from _function(methods["__init__"], "__init__")
    for name, method in methods.items():
        if not name.startswith("_"):
            yield f"\n### {node.name}.{name}"
            yield from _function(method, name)


def _parsed(value: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def _function(node: ast.FunctionDef | ast.AsyncFunctionDef, name: str) -> Iterator[str]:
    for arguments in node.args.posonlyargs, node.args.args:
        arguments[:] = [each for each in arguments if each.arg not in ("self", "cls")]
    returns = ast.unparse(node.returns or ast.Constant(None))
    keyword = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
    signature = f"{keyword} {name}({ast.unparse(node.args)}) -> {returns}: ..."
    if any(ast.unparse(decorator).endswith("property") for decorator in node.decorator_list):
        signature = f"{name}: {returns}"
    yield f"\n```python\n{signature}\n```"
    if docstring := ast.get_docstring(node):
        yield f"\n{docstring}"
