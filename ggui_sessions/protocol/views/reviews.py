"""Builds the `view` of a review's calls: each argument as text, its edit form, and the record.

Every value is written out here, so that no browser or chat host can round or reorder it.
"""

from collections import Counter

from ..contracts.wording import clip
from ..documents import Json, dump_json
from ..wording import mark, worded
from .hidden_characters import spelled, spelled_line
from .review_edits import digest_of
from .review_fields import ABSENT, MAX_SPLIT, Field, count_fields, fields_of, json_text
from .review_looks import look_of, mixed_scripts
from .words import is_one_of, words_of

# For each type of decision: its button, its label in the record, its tone, and what it asks for.
DECISIONS = {
    "approve": (mark("Approve"), mark("Approved"), "positive", None),
    "edit": (mark("Edit"), mark("Edited"), "positive", None),
    "reject": (mark("Reject"), mark("Rejected"), "negative", mark("Why not? (optional)")),
    "respond": (
        mark("Respond"),
        mark("Answered"),
        "neutral",
        mark("Your reply, in place of the tool's result"),
    ),
}
MAX_FIELDS = 500  # A call with more than its share is shown and edited as one piece of JSON.
LONG_LINE = 80
LONGEST_HELP = 400
_TALLIES = {
    "approve": mark("{count} approved"),
    "edit": mark("{count} edited"),
    "reject": mark("{count} rejected"),
    "respond": mark("{count} answered"),
}
_MAIL_HEADERS = ("from|sender", "to|recipients?|to (email|address(es)?)", "cc", "bcc", "subject")
_MAIL_BODY = "body|message|text|content|html|(text|html) body|body (text|html)"


def call_views(calls: list[Json], decisions: list[Json], *, is_open: bool) -> list[Json]:
    """While it is open, `decisions` are those that earlier reviewers made."""
    decided = {decision["id"]: decision for decision in decisions}
    most = max(MAX_FIELDS // len(calls), MAX_SPLIT)
    return [_call_view(call, decided.get(call["id"]), is_open, most) for call in calls]


def decisions_outcome(decisions: list[Json]) -> Json:
    """The label and tone of a whole review, as in "2 approved, 1 rejected"."""
    counts = Counter(decision["type"] for decision in decisions)
    made = [(counts[kind], *DECISIONS[kind][1:3]) for kind in DECISIONS if counts[kind]]
    tones = {tone for _, _, tone in made}
    label = ", ".join(
        _TALLIES[kind].format(count=counts[kind]) for kind in DECISIONS if counts[kind]
    )
    return {
        "label": made[0][1] if len(made) == 1 else label,
        "tone": tones.pop() if len(tones) == 1 else "neutral",
    }


def _call_view(call: Json, decision: Json | None, is_open: bool, most_fields: int) -> Json:
    arguments: Json = (call | (decision or {}))["arguments"]
    is_crowded = max(map(count_fields, (arguments, call["arguments"]))) > most_fields
    fields = [] if is_crowded else fields_of(arguments, call.get("schema"))
    view: Json = {"id": call["id"], "name": spelled_line(call["name"])}
    if notes := mixed_scripts(call["name"]):
        view["notes"] = notes
    if call.get("description"):
        view["description"] = spelled(call["description"])
    view["fields"] = (
        _shown_whole(call, arguments) if is_crowded else _shown(call, arguments, fields)
    )
    if decision:
        _, label, tone, _ = DECISIONS[decision["type"]]
        view["decision"] = {"type": decision["type"], "label": label, "tone": tone}
        if decision.get("message"):
            view["decision"]["message"] = spelled(decision["message"])
    if is_open:
        allowed = _allowed(call, decision)
        view["shown"] = digest_of(arguments)
        view["choices"] = [_choice(kind) for kind in allowed]
        if "edit" in allowed:
            order = {shown["name"]: at for at, shown in enumerate(view["fields"])}
            fields.sort(key=lambda field: order.get(field.name, len(order)))
            controls = [_control(field, call["name"], arguments) for field in fields]
            view["form"] = {"controls": controls, "json": json_text(arguments)}
    return view


def _allowed(call: Json, earlier: Json | None) -> list[str]:
    """A later reviewer may always agree to a call, but cannot bring back one that was stopped."""
    if earlier and "arguments" not in earlier:
        return []
    allowed = [*call["allowed"], *(["approve"] if earlier else [])]
    return [kind for kind in DECISIONS if kind in allowed]


def _choice(kind: str) -> Json:
    label, _, tone, asks = DECISIONS[kind]
    return {"type": kind, "label": label, "tone": tone} | ({"asks": asks} if asks else {})


def _shown(call: Json, arguments: Json, fields: list[Field]) -> list[Json]:
    """The arguments that would run. One that an edit has changed also says what it `was`."""
    now = {field.name: field for field in fields if field.value is not ABSENT}
    before = now
    if arguments is not call["arguments"]:
        asked = fields_of(call["arguments"], call.get("schema"))
        before = {field.name: field for field in asked if field.value is not ABSENT}
    shown = []
    for name, field in (before | now).items():
        old, new = (
            side.get(name, Field(field.steps, ABSENT, field.schema)) for side in (before, now)
        )
        row = {"name": name} | look_of(new, call["name"], arguments)
        if name not in before or name not in now or dump_json(old.value) != dump_json(new.value):
            row["was"] = look_of(old, call["name"], call["arguments"])
        shown.append(row)
    return _as_mail(shown)


def _shown_whole(call: Json, arguments: Json) -> list[Json]:
    old, new = (
        {"as": "code", "language": "json", "text": json_text(side), "notes": []}
        for side in (call["arguments"], arguments)
    )
    return [{"name": mark("All arguments")} | new | ({"was": old} if old != new else {})]


def _as_mail(shown: list[Json]) -> list[Json]:
    """If the call sends mail, put the headers first and the body last, and mark both."""

    def place(row: Json) -> int:
        name = " ".join(words_of(row["name"].rpartition(".")[2]))
        found = (at for at, names in enumerate(_MAIL_HEADERS) if is_one_of(names, name))
        return next(found, len(_MAIL_HEADERS) + is_one_of(_MAIL_BODY, name))

    to, subject, body = 1, len(_MAIL_HEADERS) - 1, len(_MAIL_HEADERS) + 1
    places = [place(row) for row in shown]
    if places.count(to) != 1 or places.count(subject) != 1:
        return shown
    parts = {subject: {"mail": "subject"}, body: {"mail": "body"}}
    return [row | parts.get(place(row), {}) for row in sorted(shown, key=place)]


def _control(field: Field, tool: str, arguments: Json) -> Json:
    control: Json = {"name": field.name, "path": field.path, "text": field.text}
    is_code = look_of(field, tool, arguments)["as"] == "code"
    is_long = "\n" in field.text or len(field.text) > LONG_LINE or field.notation == "lines"
    is_prose = is_one_of(_MAIL_BODY, str(field.steps[-1]))
    control["as"] = "code" if is_code else "text" if is_long or is_prose else "line"
    if field.notation == "number" and not field.options:
        control["isNumber"] = True
    if field.options:
        control |= {"as": "choice", "options": list(field.options)}
    notation = {"lines": mark("One on each line."), "json": mark("Written as JSON.")}.get(
        field.notation
    )
    hints = [
        spelled(clip(field.schema.text("description"), LONGEST_HELP)),
        not field.options and notation,
    ]
    if any(hints):
        control["help"] = " ".join(hint for hint in hints if hint)
    if field.value is ABSENT:
        simple = [one for one in field.schema.all("default") if not isinstance(one, dict | list)]
        control["placeholder"] = (
            worded("Not given (default: {value})", value=clip(json_text(simple[0]), LONG_LINE))
            if simple
            else mark("Not given")
        )
    elif field.value is None:
        control["placeholder"] = "null"
    may_be_null = "null" in field.schema.types and field.value is not None
    blanks = [{"label": mark("Leave out"), "typed": False}] * field.is_optional
    blanks += [{"label": mark("Set to null"), "typed": None}] * (
        may_be_null and field.value is not ABSENT
    )
    return control | {"blanks": blanks}
