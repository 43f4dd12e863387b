"""The child process that compiles and test-renders an untrusted component. It runs without Django.

It reads one JSON request, and writes two lines: the compiler's result, then the exception of each
test render. QuickJS has no file or network functions, and `confine` forbids both as well.
"""

import json
import math
import os
import resource
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

CHECKER = Path(__file__).with_name("built") / "checker.js"
MIB = 1024 * 1024


def main() -> None:
    request = json.load(sys.stdin.buffer)
    sys.path.append(request["enginePath"])
    import quickjs

    engine = quickjs.Context()
    engine.set_max_stack_size(4 * MIB)
    engine.eval(CHECKER.read_text(encoding="utf-8"))
    compile_, draw, locate = map(engine.get, ("compile", "draw", "locate"))
    memory, trials = request["memoryBytes"], request["trials"]
    confine(request["compileSeconds"] + request["drawSeconds"] * len(trials), memory)

    def attempt(function: Any, argument: Any, seconds: float) -> tuple[Any, str | None]:
        engine.set_time_limit(seconds)
        engine.set_memory_limit(memory)
        try:
            return function(json.dumps(argument)), None
        except quickjs.JSException as fault:
            return None, str(fault)

    compiled, fault = attempt(compile_, request["component"], request["compileSeconds"])
    result = {"fault": fault} if fault else json.loads(compiled)
    print(json.dumps(result), flush=True)

    faults: list[Any] = [None] * len(trials)
    for index, trial in enumerate(trials if "code" in result else []):
        if fault := attempt(draw, trial, request["drawSeconds"])[1]:
            engine.set_memory_limit(2 * memory)
            faults[index] = {"text": fault[:2000]}
            with suppress(quickjs.JSException):
                faults[index] = json.loads(locate(fault)) | faults[index]
            break
    print(json.dumps(faults), flush=True)


def confine(seconds: float, memory_bytes: int) -> None:
    """Set the operating system's limits, which hold even if those of QuickJS fail."""
    limits = {
        resource.RLIMIT_CPU: math.ceil(seconds) + 2,
        resource.RLIMIT_AS: 2 * memory_bytes + 512 * MIB,
        resource.RLIMIT_NOFILE: 0,
        resource.RLIMIT_NPROC: 0,
        resource.RLIMIT_FSIZE: 0,
        resource.RLIMIT_CORE: 0,
    }
    for kind, limit in limits.items():
        with suppress(ValueError):  # macOS does not limit the address space.
            resource.setrlimit(kind, (limit, limit))


if __name__ == "__main__":
    main()
    os._exit(0)  # Exit without cleaning up: freeing a component's objects can take a long time.
