"""Checks a reviewer's edit against a tool's own JSON Schema.

Unlike a contract's, such a schema is not linted and its objects stay open. One that cannot be used
checks nothing, because it must never stop a review.
"""

from copy import deepcopy
from itertools import islice

from ..documents import Json, json_size
from ..errors import Violation
from .budget import OverBudgetError, run_limited, start_clock
from .checker import Checker, capped
from .findings import Path
from .repairs import repair_in_place

_MAX_COMPARED = 1000


def edit_violations(schema: Json, before: Json, after: Json, path: Path) -> list[Violation]:
    """What the edit broke. A fault that the call came with is not the reviewer's to mend."""
    try:
        return run_limited(_new_violations, schema, before, after, path, may_defer=True)
    except OverBudgetError:
        return []


def _new_violations(schema: Json, before: Json, after: Json, path: Path) -> list[Violation]:
    document: Json = {"actionSpec": {"tool": {"label": "Tool", "schema": deepcopy(schema)}}}
    try:
        repair_in_place(document)
        checker = Checker(document["actionSpec"]["tool"]["schema"])
        if checker.accepts(after):
            return []
        deadline = start_clock(json_size([before, after]))
        old, new = (
            list(islice(checker.violations(value, tuple(path), deadline), _MAX_COMPARED))
            for value in (before, after)
        )
    except Exception:  # A schema that nobody linted can fail in any way.
        return []
    return capped(violation for violation in new if violation not in old)
