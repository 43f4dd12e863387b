"""`reviewed`, which lets a function run only with arguments that a person has approved."""

import inspect
from collections.abc import Awaitable, Callable, Collection
from functools import partial, wraps
from typing import Any, TypeVar, Unpack, cast, overload

from .blocking import run_blocking
from .errors import RejectedError, ReviewPendingError
from .parameters import ShownCall
from .reviewing import WITHOUT_RESPOND, Decided, Options, check_options, decide

F = TypeVar("F", bound=Callable[..., Any])


@overload
def reviewed(function: F, /) -> F: ...
@overload
def reviewed(
    *,
    ref: Callable[..., object] | None = None,
    wait: bool = True,
    hide: Collection[str] = (),
    **options: Unpack[Options],
) -> Callable[[F], F]: ...
def reviewed(
    function: F | None = None,
    /,
    *,
    ref: Callable[..., object] | None = None,
    wait: bool = True,
    hide: Collection[str] = (),
    **options: Unpack[Options],
) -> F | Callable[[F], F]:
    """Ask a person before each call of a function, sync or async. A no raises `RejectedError`.

    `ref` is given the call's arguments and names it, so that another process finds its review.
    With `wait=False`, a call on which nobody has decided yet raises `ReviewPendingError`.
    The parameters in `hide`, and `self` and `cls`, are passed on without being shown.
    """
    check_options(options)
    if not (ref is None or callable(ref)):
        raise TypeError("`ref` is a function that takes the call's arguments, and names the call.")
    if not (wait or ref):
        raise TypeError("`wait=False` needs a `ref`, by which a later call finds the review.")
    hidden = {hide} if isinstance(hide, str) else set(hide)

    def decorate(function: F) -> F:
        if not (inspect.isfunction(function) or inspect.ismethod(function)):
            raise TypeError("`reviewed` takes a function: put it directly above the `def`.")
        signature, name = inspect.signature(function), function.__name__
        if unknown := hidden - signature.parameters.keys():
            raise TypeError(f"{name} has no parameter `{min(unknown)}` to hide.")
        if inspect.isasyncgenfunction(function):
            raise TypeError(f"{name} is an async generator. Review the function that it calls.")

        def prepare(args: Any, kwargs: Any) -> tuple[ShownCall, Callable[[], Awaitable[Any]]]:
            """Read the arguments in the caller's thread, where its database connection is."""
            call = ShownCall(function, signature.bind(*args, **kwargs), {*hidden, "self", "cls"})
            wire = {
                "id": name,
                "name": name,
                "arguments": call.arguments,
                "schema": call.schema,
                "description": (inspect.getdoc(function) or "").partition("\n\n")[0],
                "allowed": WITHOUT_RESPOND,
            }
            named = ref and ref(*args, **kwargs)
            return call, partial(
                decide, [wire], None if named is None else str(named), options, wait=wait
            )

        def approved(call: ShownCall, decided: Decided | None) -> inspect.BoundArguments:
            if not decided:
                raise ReviewPendingError(f"This call of {name} is waiting for a person's review.")
            [decision] = decided.decisions
            if not decision:
                raise RejectedError(decision.explanation)
            return call.approved(decision.arguments)

        @wraps(function)
        def run(*args: Any, **kwargs: Any) -> Any:
            call, ask = prepare(args, kwargs)
            bound = approved(call, run_blocking(ask))
            return function(*bound.args, **bound.kwargs)

        @wraps(function)
        async def run_async(*args: Any, **kwargs: Any) -> Any:
            call, ask = prepare(args, kwargs)
            bound = approved(call, await ask())
            return await function(*bound.args, **bound.kwargs)

        return cast(F, run_async if inspect.iscoroutinefunction(function) else run)

    return decorate if function is None else decorate(function)
