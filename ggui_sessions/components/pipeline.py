"""Compiles a TSX component, checks it, and renders it once as a test, in a child process."""

import asyncio
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from ggui_sessions.conf import MIB, conf
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.contracts.wording import clip
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError, Violation

SANDBOX = Path(__file__).with_name("sandbox.py")
COMPILE_SECONDS = 10  # The largest allowed source takes about three seconds.
WALL_SECONDS = 60  # This is elapsed time. The other limits count processor time.
FENCED = re.compile(r"\A(\s*)```[\w-]*[ \t]*(\n.*\n)[^\S\n]*```\s*\Z", re.DOTALL)

# Checks queue for these two threads, so that they never use more than two cores.
_checkers = ThreadPoolExecutor(2, thread_name_prefix="ggui-components")


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Literal["error", "warn"]
    message: str
    line: int = 1
    column: int = 1

    @property
    def path(self) -> str:
        return f"component:{self.line}:{self.column}"


@dataclass(frozen=True)
class Checked:
    """The result of `check`: the source, the compiled code, and the errors and warnings."""

    source: str
    code: str
    """An ES module. It is empty if any finding is an error."""
    findings: list[Finding]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    def report(self) -> str:
        """List the errors. Each quotes its line, because a language model cannot count lines."""
        lines = ["", *self.source.split("\n")]
        report = []
        for error in self.errors:
            report.append(f"- line {error.line}, column {error.column}: {error.message}")
            start = max(error.column - 80, 0)
            quoted = "".join(lines[error.line : error.line + 1])[start:].strip()
            if quoted and (error.line, error.column) != (1, 1):
                report.append(f"    {clip(quoted, 160)}")
        return "\n".join(report)

    def refuse_errors(self, advice: str) -> None:
        if self.errors:
            message = f"{Code.COMPONENT_INVALID}:\n{self.report()}\nNothing was changed. {advice}"
            violations = [Violation(e.path, e.message, keyword=e.code) for e in self.errors]
            raise GguiError(Code.COMPONENT_INVALID, message, violations=violations)


def normalize(source: str) -> str:
    """Unify line endings and strip a Markdown code fence, without changing line numbers."""
    if (size := len(source.encode())) > conf.MAX_COMPONENT_BYTES:
        limit = conf.MAX_COMPONENT_BYTES
        message = f"component: {size:,} bytes is over the limit of {limit:,} bytes. Send less."
        raise GguiError(Code.LIMIT_EXCEEDED, message)
    text = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    return FENCED.sub(r"\1\2", text).rstrip() + "\n"


async def check_later(
    source: str, contract: Contract, props: Json, *, strict: bool = False
) -> Checked:
    """Run `check` in a thread, without blocking the event loop."""
    work = _checkers.submit(check, source, contract, props, strict=strict)
    return await asyncio.wrap_future(work)


def check(source: str, contract: Contract, props: Json, *, strict: bool = False) -> Checked:
    """Failing to render with `props` is an error; failing with only the required ones, a warning.

    With `strict`, warnings are errors too. That is for generated code, which nobody reviews.
    """
    source = normalize(source)
    required = {
        name: value for name, value in props.items() if contract.props.get(name, {}).get("required")
    }
    context = dict.fromkeys(contract.slots) | contract.context_defaults
    tried = [props] if required == props else [props, required]
    compiled, crashes = _run_sandbox(
        {"source": source, "contract": contract.document},
        [{"props": values, "context": context} for values in tried],
    )
    findings = [
        Finding(**finding | {"message": _printable(finding["message"])})
        for finding in compiled.get("findings", [])
    ]
    if "fault" in compiled:
        message = "It is too long or too deeply nested to compile. Make it simpler."
        findings.append(Finding("TOO_COMPLEX", "error", message))
    elif crashes[0]:
        findings.append(_finding_for_crash(crashes[0]))
    elif crashes[-1]:
        findings.append(_finding_for_crash(crashes[-1], without_optional_props=True))
    if strict:
        findings = [replace(finding, severity="error") for finding in findings]
    findings.sort(key=lambda finding: (finding.line, finding.column))
    refused = any(finding.severity == "error" for finding in findings)
    return Checked(source, "" if refused else compiled["code"], findings)


def _run_sandbox(component: Json, trials: list[Json]) -> tuple[Json, list[Json | None]]:
    """Return the compiler's result, and for each test render its exception or None."""
    engine = find_spec("quickjs")
    assert engine and engine.origin  # noqa: PT018
    request = {
        "enginePath": str(Path(engine.origin).parents[1]),
        "compileSeconds": COMPILE_SECONDS,
        "drawSeconds": conf.COMPONENT_SECONDS,
        "memoryBytes": conf.COMPONENT_MEMORY_BYTES,
        "component": component,
        "trials": trials,
    }
    try:
        child = subprocess.run(
            [sys.executable, "-I", "-S", SANDBOX],
            input=json.dumps(request).encode(),
            capture_output=True,
            env={},
            timeout=WALL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        message = "The server is too busy to check the component. Try again in a moment."
        raise GguiError(Code.UNAVAILABLE, message) from None
    replies = [json.loads(line) for line in child.stdout.split(b"\n")[:-1]]
    if not replies and child.returncode > 0:
        raise RuntimeError(f"The component sandbox did not start: {child.stderr.decode()}")
    # A missing line means that the system stopped the child at one of its limits.
    compiled = replies[0] if replies else {"fault": "stopped"}
    return compiled, replies[1] if replies[1:] else [{"text": "InternalError: stopped"}]


def _finding_for_crash(fault: Json, *, without_optional_props: bool = False) -> Finding:
    thrown = _printable(fault["text"].partition("\n")[0].removeprefix("Error: "))
    if thrown == "InternalError: interrupted":
        code = "TIME_LIMIT"
        message = f"Drawing it took over {conf.COMPONENT_SECONDS} s. Look for an endless loop."
    elif thrown in ("InternalError: out of memory", "null"):
        code = "MEMORY_LIMIT"
        message = f"Drawing it took over {conf.COMPONENT_MEMORY_BYTES // MIB} MiB of memory."
    elif thrown == "InternalError: stopped":
        code, message = "TIME_LIMIT", "Drawing it passed the limit on time or memory."
    else:
        culprit = fault.get("culprit")
        code = "RENDER_FAILED"
        message = f"Check the props of <{culprit}>" if culprit else "Drawing it failed"
        message = f"{_printable(message)}: {thrown}"
    # The component's code could have tampered with the reported position, so check its types.
    place = fault["place"] if isinstance(fault.get("place"), dict) else {}
    line, column = (n if isinstance(n := place.get(key), int) else 1 for key in ("line", "column"))
    if without_optional_props:
        message = f"Give optional props a default. Without them: {message}"
    return Finding(code, "warn" if without_optional_props else "error", message, line, column)


def _printable(text: str) -> str:
    """Make a thrown message safe to store: it can be any length, and hold lone surrogates."""
    return clip(text.encode(errors="replace").decode(), 1200)
