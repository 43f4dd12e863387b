"""Reviews the contract that an agent sends: repairs it if asked, then runs each phase of checks."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from ..documents import Json, dump_json
from .budget import OverBudgetError, run_limited
from .costs import is_quick_to_review
from .findings import MAX_FINDINGS, Finding, error
from .name_lint import name_findings, retired_findings
from .repairs import repair_in_place
from .schema_lint import schema_findings
from .structure_lint import structure_findings

_PHASES = {
    "shape": structure_findings,
    "retired": retired_findings,
    "schema-meta": schema_findings,
    "references": name_findings,
}


@dataclass(frozen=True)
class Review:
    """`findings` lists errors first. `failure` is empty if there are none."""

    document: Json
    findings: list[Finding]
    repaired: bool
    structure_ok: bool
    failure: str

    @property
    def ok(self) -> bool:
        return not self.failure


def review(draft: Json, *, repair: bool) -> Review:
    """The draft must already be within the limits on size and nesting. It is never changed."""
    text = dump_json(draft)
    if is_quick_to_review(text):
        return _review(text, repair)
    try:
        return run_limited(_review, text, repair)
    except OverBudgetError as reason:
        message = f"The contract cannot be checked: {reason}. Send fewer or simpler schemas."
        finding = error("CTR_SCHEMA_META_INVALID", (), message)
        return Review(json.loads(text), [finding], False, False, message)


def _review(text: str, repair: bool) -> Review:
    document = json.loads(text)
    repairs = repair_in_place(document) if repair else []
    errors: list[Finding] = []
    warnings = list(repairs)
    failed_phase = failure = ""
    for phase, check in _PHASES.items():
        found = _errors_of(check(document), warnings)
        errors += found
        if found and not failure:
            failed_phase = phase
            listed = " | ".join(map(str, _capped(found, "errors")))
            failure = f"Contract validation failed at phase '{phase}': {listed}"
        if failed_phase == "shape":
            break
    findings = _capped(errors, "errors") + _capped(warnings, "warnings")
    return Review(document, findings, bool(repairs), failed_phase != "shape", failure)


def _errors_of(findings: Iterable[Finding], warnings: list[Finding]) -> list[Finding]:
    """Reads until there are more errors than can be shown, and sets the warnings aside."""
    errors: list[Finding] = []
    for finding in findings:
        (errors if finding.severity == "error" else warnings).append(finding)
        if len(errors) > MAX_FINDINGS:
            break
    return errors


def _capped(findings: list[Finding], kind: str) -> list[Finding]:
    if len(findings) <= MAX_FINDINGS:
        return findings
    message = f"There are more {kind}. Fix those listed, and their like, to see the rest."
    more = Finding("LINT_TRUNCATED", findings[0].severity, "<root>", message)
    return [*findings[:MAX_FINDINGS], more]
