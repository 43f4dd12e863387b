"""Runs this package's rules in order, to decide the controls for every action of a card.

One action may get several controls, such as a drag and an edit form. Each has an `ActionPlan`.
"""

from ...documents import Json
from ..props.ids import is_id
from ..props.tables import CardData
from ..words import mentions, words_of
from .any_keys import offer_any_keys
from .controls import fit_controls
from .diff_lines import pick_on_diff
from .fields import decide_fields
from .forms import ASKED_SLIDER, CONTROL, form_of, with_field, without_fields
from .gestures import change_of
from .held_values import offer_held_values
from .keyed_maps import with_open_maps
from .names import EDITS, Verb
from .placement import open_one_form, place
from .plan import ActionPlan, is_required, leaves_of
from .questions import expand_questions
from .row_answers import ask_for_row_answers, open_draft
from .row_lists import ask_for_entries, start_from_named_rows
from .row_orders import ask_for_order, keep_order_of_picks, name_positions
from .row_states import may_take_no_rows, states_left_out
from .row_taps import send_by_tap
from .row_targets import choose_rows
from .scales import name_steps
from .starting_values import start_fields
from .verb_forms import VerbForm, split_by_verb
from .verdict_flags import ask_for_verdict

ACTION_VIEWS = (
    *("button", "form", "steps", "search", "refresh", "composer"),
    *("row", "selection", "change", "pick", "hidden"),
)
_DESTROYS = (
    "delete|remove|reject|deny|decline|destroy|revoke|abort|rollback|discard|purge|wipe|erase"
    "|truncate|terminate|kill|uninstall|ban"
)
# Alone, these verbs may be harmless: a card is dropped on a column, and dice are rolled.
_DESTROYS_IN_WORDS = (
    "roll back|force push|factory reset"
    "|drop (table|database|db|schema|index|column|collection|partition|view)s?"
)
_FOR_GOOD = "can(no|')t be (undone|reversed)|irreversible"
_PUTS_OFF = "later|snooze|skip|dismiss|cancel"
_MOVES = "move|moved|drag|drop|toggle|check|tick|complete|reorder|uncheck|reopen"
_JUDGES = "approve|accept|reject|deny|decline|dismiss|revoke|close"
_REASONS = "reason|comment|notes?|feedback|justification"
_NEEDS_ONLY_A_ROW = f"{_DESTROYS}|archive|close|select|open|star|pin|approve|accept|dismiss"


def plan_actions(
    entries: dict[str, Json], hints: Json, card: CardData
) -> dict[str, list[ActionPlan]]:
    planned: dict[str, list[ActionPlan]] = {}
    earlier: list[ActionPlan] = []
    for name, entry in entries.items():
        planned[name] = _ways_to_send(name, entry, hints.get(name, {}), card, earlier)
        earlier += planned[name]
    # An action that is sent from a diff's lines needs no open form.
    on_lines = [way for ways in planned.values() if ways[-1].view["as"] == "line" for way in ways]
    open_one_form([one for one in earlier if all(one is not way for way in on_lines)])
    return planned


def action_view(plans: list[ActionPlan], entry: Json) -> Json:
    first, *others = (plan.finished_view(entry.get("schema")) for plan in plans)
    return first | ({"also": others} if others else {})


def _ways_to_send(
    name: str, entry: Json, hint: Json, card: CardData, earlier: list[ActionPlan]
) -> list[ActionPlan]:
    form = form_of(entry, name, card.enums, card.intent, card.spellings)
    verb = Verb(words_of(name), label=words_of(hint.get("label") or entry.get("label", "")))

    if form and "schema" not in entry and "fields" not in hint:
        form = with_open_maps(form, card)

    def plan(form: Json | None, verb: Verb, hint: Json) -> list[ActionPlan]:
        return _plans(ActionPlan(card, verb, _with_hinted_labels(form, hint), hint), entry, earlier)

    if "also" in hint:
        return [plan(form, verb, one)[0] for one in (hint, *hint["also"])]
    if form and not hint.keys() & {"as", "fields"}:
        verbs = split_by_verb(form, entry.get("description", ""))
        has_move = any(Verb(words_of(one.verb)).is_one_of(_MOVES) for one in verbs)
        by_verb = [_trimmed(plan(*_for_verb(one, verb, hint)), has_move) for one in verbs]
        if any(plans[0].listing for plans in by_verb):
            return [one for plans in by_verb for one in plans]
    return plan(form, verb, hint)


def _plans(plan: ActionPlan, entry: Json, earlier: list[ActionPlan]) -> list[ActionPlan]:
    """One plan, or two if a row can be both moved and edited with this action, or a line picked."""
    _decide(plan)
    plans = [plan]
    if not plan.listing:
        place(plan, earlier)
    elif plan.is_about_one_row and plan.hint.get("as") in (None, "change"):
        plans += _make_gesture(plan, earlier)
    plans += filter(None, [pick_on_diff(plan)])
    for one in plans:
        ask_for_row_answers(one)
        unserved = offer_held_values(one)
        offer_any_keys(one, unserved)
        _finish(one, entry)
    return plans


def _decide(plan: ActionPlan) -> ActionPlan:
    open_draft(plan)
    expand_questions(plan)
    ask_for_order(plan)
    choose_rows(plan)
    decide_fields(plan)
    start_fields(plan)
    ask_for_entries(plan)
    start_from_named_rows(plan)
    name_steps(plan)
    return plan


def _make_gesture(plan: ActionPlan, earlier: list[ActionPlan]) -> list[ActionPlan]:
    """Let dragging or ticking a row send the action. Returns a plan for an edit form, if useful."""
    assert plan.listing
    # The agent may have said itself which field takes the moved value.
    roles = [plan.listing.view.get(role) for role in ("column", "done", "start", "lat")]
    is_wired = any(
        view.get("from") == f"row.{role}" for view in plan.fields.values() for role in roles
    )
    hinted = plan.hint.get("fields", {})
    free = {
        path: node
        for path, node in plan.asked.items()
        if not hinted.get(path, {}).keys() & {"from", "choices"}
    }
    change = change_of(plan.listing, free, plan.verb)
    if not change and not (is_wired and (plan.hint.get("as") or plan.verb.is_one_of(_MOVES))):
        return []
    if change and is_wired:
        # With a field for the box's new state, `tick` unticks as well.
        change.pop("to", None)
    # One gesture can send only one action. If an earlier action has it, this one keeps its button.
    to = plan.hint.get("to", (change or {}).get("to"))
    rivals = [one for one in earlier if one.listing is plan.listing and one.view["as"] == "change"]
    if any(to is None or one.view.get("to") in (None, to) for one in rivals):
        return []
    moved: dict[str, Json] = (change or {}).pop("fields", {})
    plan.fields |= moved
    plan.view |= {"as": "change", **(change or {})}
    changes_more = plan.asked and plan.verb.is_one_of(EDITS)
    if "as" in plan.hint or not (changes_more or plan.listing.view["as"] == "calendar"):
        return []
    typed = _decide(ActionPlan(plan.card, plan.verb, plan.form, plan.hint))
    for path, view in moved.items():
        typed.guess(path, {"initial": view["from"]} if view["from"].startswith("row.") else {})
    return [typed] if typed.asked else []


def _finish(plan: ActionPlan, entry: Json) -> None:
    asked = list(plan.asked.values())
    is_cancelling = plan.verb.words[:1] == ("cancel",) and entry.get("confirm")
    is_said = mentions(_DESTROYS_IN_WORDS, f"{' '.join(plan.verb.words)}, {entry.get('label')}")
    is_said = is_said or mentions(_FOR_GOOD, entry.get("description", "")[:500])
    if plan.verb.is_one_of(_DESTROYS) or is_cancelling or is_said:
        plan.view["tone"] = "danger"
    elif plan.view["as"] == "button" and not asked and plan.verb.is_one_of(_PUTS_OFF):
        plan.view["tone"] = "quiet"
    if plan.view["as"] == "selection" and plan.hint.get("optional", may_take_no_rows(plan)):
        plan.view["optional"] = True
    # A form that is mostly defaults is a form of settings, which stays as it was sent.
    if 2 * sum(node.schema.get("default") is not None for node in asked) > len(asked):
        plan.view["keep"] = True
    # An example does not say what is required, but a form's only field must be.
    is_lone = len(asked) == 1 and asked[0].depth == 1 and asked[0].type != "boolean"
    if plan.form and is_lone and "schema" not in entry:
        plan.form = plan.form | {"required": [asked[0].key]}
    plan.view |= {
        key: plan.hint[key] for key in ("label", "help", "tone", "keep", "to") if key in plan.hint
    }
    keep_order_of_picks(plan, entry.get("description", "")[:500])
    name_positions(plan)
    fit_controls(plan)
    ask_for_verdict(plan)
    send_by_tap(plan, entry)
    states = plan.hint.get("unless", states_left_out(plan) or None)
    if states is not None and plan.view["as"] in ("row", "selection"):
        plan.view["unless"] = states


def _with_hinted_labels(form: Json | None, hint: Json) -> Json | None:
    """The form with the labels, help and controls that the agent has hinted for its fields."""
    keywords = {"label": "title", "help": "description", "as": CONTROL}
    for path, field in hint.get("fields", {}).items():
        if form and (said := {keywords[key]: field[key] for key in keywords if key in field}):
            asked = ASKED_SLIDER if said.get(CONTROL) == "slider" else {}
            form = with_field(form, path, said | asked)
    return form


def _for_verb(one: VerbForm, name: Verb, hint: Json) -> tuple[Json, Verb, Json]:
    verb = Verb(words_of(one.verb), carrier=name.words)
    carried = {"fields": {one.field: {"value": one.verb}}, "label": one.label}
    if not verb.is_one_of("add|create|new|clear"):
        return one.form, verb, carried | ({"on": hint["on"]} if "on" in hint else {})
    leaves = leaves_of(one.form, verb)
    ids = [path for path, node in leaves.items() if is_id(node) and not is_required(node)]
    return without_fields(one.form, ids[:1]), verb, carried


def _trimmed(plans: list[ActionPlan], has_move: bool) -> list[ActionPlan]:
    """When one schema serves several verbs, drop the optional fields that this verb cannot use."""
    first = plans[0]
    if first.verb.is_one_of(EDITS):
        return plans[-1:] if has_move else plans
    is_bare = first.view["as"] == "change" or first.verb.is_one_of(
        f"{_NEEDS_ONLY_A_ROW}|toggle|clear"
    )
    if is_bare and first.form:
        needless = [path for path, node in first.asked.items() if not is_required(node)]
        if first.verb.is_one_of(_JUDGES):
            needless = [path for path in needless if not first.leaves[path].ends_on(_REASONS)]
        first.form = without_fields(first.form, needless)
        for path in needless:
            del first.leaves[path]
            first.fields.pop(path, None)
    return [first]
