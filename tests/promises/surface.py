"""Lists everything public, a line each. `python -m tests.promises.surface` records additions."""

import ast
import importlib
import inspect
import os
import re
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from deno import find_deno_bin
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[2]
RECORD = Path(__file__).with_name("public.txt")
MODULES = ("client", "client.adapter", "local")
NAMES = ["asgi.GguiApplication", "signals.action_queued", "templatetags.ggui.ggui_card"]
NAMES += [f"models.{model}" for model in ("GguiSession", "HostSession", "Epoch")]


def _signature(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        optional = parameter.default is not parameter.empty
        place = f" at {position}" if parameter.kind < parameter.VAR_POSITIONAL else ""
        if parameter.name != "self":
            yield f"python {name}({parameter.name}{'?' * optional}{place})"


def _python(name, thing):
    yield f"python {name}"
    if inspect.isfunction(thing):
        yield from _signature(name, thing)
    elif inspect.isclass(thing):
        ours = [base for base in thing.__mro__ if base.__module__.startswith("ggui_sessions")]
        members = {key for base in ours for key in [*vars(base), *inspect.get_annotations(base)]}
        for key in members:
            member = getattr(thing, key, None)
            member = getattr(member, "__func__", member)
            if not key.startswith(("_", "model_")) or (key == "__init__" and not _hidden(member)):
                yield from _python(f"{name}.{key}", member if inspect.isfunction(member) else None)


def _hidden(function):
    return not getattr(function, "__module__", "").startswith("ggui_sessions")


def python():
    for path in MODULES:
        module = importlib.import_module(f"ggui_sessions.{path}")
        for name in module.__all__:
            yield from _python(f"{path}.{name}", getattr(module, name))
    for name in NAMES:
        path, _, attribute = name.rpartition(".")
        if hasattr(importlib.import_module(f"ggui_sessions.{path}"), attribute):
            yield f"python {name}"


def _declared(name, arguments):
    """As `_signature`, from a function's source."""
    required = len(arguments.args) - len(arguments.defaults)
    for position, argument in enumerate(arguments.args):
        yield f"python {name}({argument.arg}{'?' * (position >= required)} at {position})"
    for argument, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        yield f"python {name}({argument.arg}{'?' * bool(default)})"


def integrations():
    """They are read and not imported, since the frameworks are extras, and slow to load."""
    from ggui_sessions.client.reviewing import Options

    yield from (f"python client.integrations option {key}" for key in Options.__annotations__)
    for source in (ROOT / "ggui_sessions/client/integrations").glob("*.py"):
        body = ast.parse(source.read_text()).body
        # A function's implementation comes after its overloads.
        functions = {
            n.name: n for n in body if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)
        }
        for function in functions.values():
            if not function.name.startswith("_"):
                name = f"client.integrations.{source.stem}.{function.name}"
                yield f"python {name}"
                yield from _declared(name, function.args)


def pytest_plugin():
    from ggui_sessions.testing import cards, gates, person, plugin

    body = ast.parse(inspect.getsource(plugin)).body
    yield from (f"fixture {node.name}" for node in body if isinstance(node, ast.FunctionDef))
    for given in person.Person, cards.OpenCard, cards.Reply, gates.OpenGate, gates.Call:
        lines = _python(f"testing.{given.__name__}", given)
        yield from (line for line in lines if "__init__" not in line)  # Tests never make them.


def element():
    """From the published types, against which the element's events are checked."""
    types = (ROOT / "ggui_sessions/static/ggui_sessions/types/ggui-card.d.ts").read_text()
    for kind, interface in ("attribute", "GguiCardAttributes"), ("event", "GguiCardDetails"):
        [members] = re.findall(rf"interface {interface} {{(.*?)\n}}", types, re.DOTALL)
        names = re.findall(r'^  "?([\w-]+)"?\??:', members, re.MULTILINE)
        yield from (f"ggui-card {kind} {name}" for name in names)


def component_imports():
    """The modules import stylesheets, so they only run as a bundle."""
    renderer = ROOT / "ggui_sessions/renderer"
    with TemporaryDirectory() as folder:
        entry, bundle = Path(folder, "entry.ts"), Path(folder, "bundle.js")
        entry.write_text(f"""
            import "{renderer.as_uri()}/checker/browser.ts";
            import {{ MODULES }} from "{renderer.as_uri()}/component/modules.ts";
            for (const from in MODULES) for (const name in MODULES[from]) print(from, name);
        """)
        deno = [find_deno_bin(), "--quiet"]
        subprocess.run([*deno, "bundle", "--output", bundle, entry], cwd=renderer, check=True)
        # The checker's stand-in for a browser replaces `console`.
        script = f"globalThis.print = console.log; await import('{bundle.as_uri()}')"
        listed = subprocess.check_output([*deno, "eval", script], text=True).splitlines()
    return [f"component import {line}" for line in listed if " _" not in line]


def _fields(prefix, schema, *, given):
    """What callers give may become optional, and what they get may not."""
    for name, inner in schema.get("properties", {}).items():
        yield f"{prefix}{name}"
        if (name in schema.get("required", ())) != given:
            yield f"{prefix}{name} is {'optional' if given else 'always there'}"
        yield from (f"{prefix}{name} = {value}" for value in inner.get("enum", ()))
        yield from _fields(f"{prefix}{name}.", inner.get("items", inner), given=given)


def wire():
    from ggui_sessions.live.inbound import HANDLERS
    from ggui_sessions.models import EventType, Notice
    from ggui_sessions.protocol import frames
    from ggui_sessions.protocol.errors import Code
    from ggui_sessions.protocol.wire_models import Input, plain_schema
    from ggui_sessions.tools import TOOLS

    for name, tool in TOOLS.items():
        yield f"tool {name}"
        yield from _fields(f"tool {name} takes ", tool.input_schema, given=True)
        yield from _fields(f"tool {name} gives ", tool.output_schema, given=False)
    yield from (f"error {code.name} {code.value}" for code in Code)
    yield from (f"event {kind}" for kind in EventType.values)
    for_people = Notice.Event.GATE_ESCALATED  # No program is sent it.
    yield from (f"webhook event {kind}" for kind in Notice.Event.values if kind != for_people)
    yield from (f"frame up {kind}" for kind in HANDLERS)
    for name, shape in vars(frames).items():
        if inspect.isclass(shape) and issubclass(shape, Input):
            yield from _fields(f"frame up {name} ", plain_schema(shape), given=True)
    for source in (ROOT / "ggui_sessions").glob("live/*.py"):
        yield from (f"frame down {k}" for k in re.findall(r'\bframe\("(\w+)"', source.read_text()))


def routes(patterns, prefix="/"):
    for entry in patterns:
        if not isinstance(entry, URLResolver):
            yield f"route {prefix}{entry.pattern}"
        elif entry.namespace != "admin":
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")


def operating():
    from ggui_project.settings import KNOWN

    yield from (f"setting {name}" for name in KNOWN)
    for name in [name for name, app in get_commands().items() if app == "ggui_sessions"]:
        command = load_command_class("ggui_sessions", name)
        usage = command.create_parser("", name).format_usage().partition("[--version]")[0]
        yield f"command {name}"
        yield from (f"command {name} {flag}" for flag in re.findall(r"--[\w-]+", usage))


@cache
def surface():
    in_code = {*python(), *integrations(), *pytest_plugin(), *element(), *component_imports()}
    return {*in_code, *wire(), *routes(get_resolver().url_patterns), *operating()}


def recorded():
    return set(RECORD.read_text().splitlines())


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | surface())))
