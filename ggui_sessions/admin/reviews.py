"""A review on the admin's page for a gate: reads its posted form, and fills it in for redrawing."""

from collections.abc import Mapping, Sequence

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError, Violation
from ggui_sessions.protocol.views.review_answers import decision_on, problems_of

MAX_CONTROLS = 400  # Django refuses a form of over 1,000 fields, so a larger edit is made in JSON.

Posted = Mapping[str, object]


def posted_decisions(calls: list[Json], posted: Posted) -> Json:
    """`calls` are the views of the review's calls."""
    decisions = []
    for at, call in enumerate(calls):
        chosen = _text(posted, f"{at}-type")
        typed = _typed(at, call, posted) if chosen == "edit" and "form" in call else {}
        message = _text(posted, f"{at}-message-{chosen}")
        decision = decision_on(call, chosen, typed=typed, message=message)
        decisions.append(decision | {"shown": _text(posted, f"{at}-shown")})
    return {"decisions": decisions}


def filled_calls(calls: list[Json], posted: Posted, violations: Sequence[Violation]) -> list[Json]:
    """The calls' views, with what the operator entered and why it was refused."""
    forms = [call.get("form", {}) for call in calls]
    fits = sum(len(form.get("controls", ())) for form in forms) <= MAX_CONTROLS
    filled = []
    for at, (call, form) in enumerate(zip(calls, forms, strict=True)):
        # What was typed over arguments that someone has since edited would land in other fields.
        kept = posted if _text(posted, f"{at}-shown") == call.get("shown") else {}
        as_json = _text(kept, f"{at}-json", form.get("json", ""))
        is_json = not fits or as_json != form.get("json", "")
        controls = form.get("controls", []) if fits else []
        problems = problems_of(at, [] if is_json else controls, violations)
        entered = {
            "chosen": _text(kept, f"{at}-type"),
            "problem": problems.get(""),
            "json": as_json,
            "is_json": is_json,
            "may_approve": any(one["type"] == "approve" for one in call.get("choices", ())),
            "choices": [
                choice | {"message": _text(kept, f"{at}-message-{choice['type']}")}
                for choice in call.get("choices", ())
            ],
            "controls": [
                control
                | {"text": _text(kept, f"{at}-field-{place}", control["text"])}
                | {"problem": problems.get(control["name"])}
                for place, control in enumerate(controls)
            ],
        }
        filled.append(call | entered)
    return filled


def _typed(at: int, call: Json, posted: Posted) -> Json | str:
    form = call["form"]
    typed = {
        control["name"]: text
        for place, control in enumerate(form["controls"])
        if (text := _text(posted, f"{at}-field-{place}", control["text"])) != control["text"]
    }
    if (as_json := _text(posted, f"{at}-json", form["json"])) == form["json"]:
        return typed
    if typed and _text(posted, f"{at}-shown") == call["shown"]:
        message = "were changed both in the form and as JSON. Undo one of the two"
        violations = [Violation(f"decisions[{at}].arguments", message)]
        raise GguiError(Code.CONTRACT_VIOLATION, message, violations=violations)
    return as_json


def _text(posted: Posted, name: str, otherwise: str = "") -> str:
    return str(posted.get(name, otherwise)).replace("\r\n", "\n")
