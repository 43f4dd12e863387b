"""Who may answer a gate: the forms of `answeredBy`, and the steps of `escalate` that widen it."""

from dataclasses import dataclass
from typing import Literal

from .documents import Json

# A list names subjects. An object may have `subjects`, `groups`, `except` and `signedIn`.
AnsweredBy = Literal["anyone", "operator"] | list[str] | Json


@dataclass(frozen=True)
class Audience:
    """One `answeredBy`, or one step's `to`. If it names nobody, it admits everybody."""

    subjects: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    operators: bool = False
    excepted: tuple[str, ...] = ()
    signed_in: bool = False

    @property
    def names_people(self) -> bool:
        return bool(self.subjects or self.groups or self.operators)

    def is_like(self, other: "Audience") -> bool:
        """Whether both say the same, in whatever order."""
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return all(set(a) == set(b) if isinstance(a, tuple) else a == b for a, b in pairs)


def audience_of(rule: AnsweredBy, *, bound_by: Audience | None = None) -> Audience:
    if isinstance(rule, str):
        rule = {"operators": rule == "operator"}
    elif isinstance(rule, list):
        rule = {"subjects": rule}
    bound_by = bound_by or Audience()
    return Audience(
        subjects=tuple(dict.fromkeys(rule.get("subjects", ()))),
        groups=tuple(dict.fromkeys(rule.get("groups", ()))),
        operators=rule.get("operators", False),
        excepted=tuple(dict.fromkeys((*bound_by.excepted, *rule.get("except", ())))),
        signed_in=bound_by.signed_in or rule.get("signedIn", False),
    )


def audiences_of(gate: Json, *, with_later: bool = False) -> list[Audience]:
    """A gate's first audience, then one for each step to which it has escalated.

    `gate` is in wire form. The first audience's `except` and `signedIn` bind the steps too.
    """
    first = audience_of(gate["answeredBy"])
    steps = [step for step in gate.get("escalate", ()) if with_later or "at" in step]
    return [first, *(audience_of(step["to"], bound_by=first) for step in steps)]
