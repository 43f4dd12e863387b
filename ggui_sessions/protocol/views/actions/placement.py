"""Chooses the control for an action that is not about one row of a list.

It may be a pick on a map or calendar, a search box, a chat's composer, a form or a button.
"""

from ...documents import Json
from ...wording import mark, worded
from ..nodes import Node
from ..words import is_one_of, mentions, plain_words
from .forms import CONTROL, with_field
from .gestures import pick_of
from .names import SEARCHES
from .pictures import pick_on_picture
from .plan import ActionPlan, top_key

FIELDS_PER_STEP = 4
_MESSAGE_VERBS = "send|say|reply|post|ask|chat|comment|message|respond|submit|add"
_IN_STEPS = "wizard|step.by.step|multi.?step|onboarding|in steps"
_REPLIES = (
    "(suggested|quick|canned|smart) (replies|responses|answers|messages|questions|prompts)"
    "|(reply |response )?suggestions"
)
_WORKS_OUT = (
    "(re ?)?(calc|calculate|compute|scale|simulate|plot|draw (chart|graph)|forecast|estimate)( .*)?"
    "|(update|run|rerun|show) (the )?(totals?|chart|estimate|preview|results?|forecast|projection"
    "|figures|numbers|simulation|model|scenario)|(apply|update) (filters?|settings|sliders)|preview"
)
_CONCLUDES = "submit|send|publish|issue|finish|finali[sz]e|complete|checkout|release"
_CHANGES_A_PART = (
    "add|log|swap|move|assign|amend|change|edit|update|adjust|correct|revise|recalculate|simulate"
)
_COMPOSER = {CONTROL: "textarea", "x-placeholder": mark("Write a message…")}


def place(plan: ActionPlan, earlier: list[ActionPlan]) -> None:
    """Give the plan the first view that fits. If the agent named a view, try only that one."""
    rules = {"pick": _pick, "search": _search, "composer": _composer, "steps": _steps}
    hinted = plan.hint.get("as") or ("steps" if "steps" in plan.hint else None)
    if hinted in (None, "pick") and (on_picture := pick_on_picture(plan, earlier)):
        plan.view |= {"as": "pick", **on_picture}
        return
    has_composer = any(other.view["as"] == "composer" for other in earlier)
    for name, rule in rules.items():
        is_open = name == hinted or (not hinted and not (name == "composer" and has_composer))
        if is_open and (view := rule(plan, name == hinted)) is not None:
            plan.view |= {"as": name, **view}
            return
    is_refresh = plan.verb.is_one_of("refresh|reload|apply") and len(plan.verb.words) <= 2
    said = (" ".join(plan.verb.words), " ".join(plan.verb.label))
    is_refresh = is_refresh or any(is_one_of(_WORKS_OUT, words) for words in said)
    if hinted in ("form", "refresh", "hidden"):
        plan.view["as"] = hinted
    elif not hinted and is_refresh and not plan.asked:
        plan.view["as"] = "refresh"


def open_one_form(plans: list[ActionPlan]) -> None:
    """Show one form open from the start: the first action's, or the only one unless it is risky."""
    buttons = [plan for plan in plans if plan.view["as"] == "button"]
    if not any(plan.view["as"] in ("form", "steps", "composer") for plan in plans):
        _open_among(buttons)
    # Beside "Add line", "Finish" would seem to send the same fields.
    for plan in plans:
        if plan.view["as"] == "form" and plan.form and _ends_after(plan, buttons):
            plan.form = plan.form | {"x-apart": True}


def _ends_after(form: ActionPlan, buttons: list[ActionPlan]) -> list[ActionPlan]:
    """The buttons that conclude the work of which the form changes a part."""
    ends = [one for one in buttons if one is not form and one.verb.is_one_of(_CONCLUDES)]
    return ends if form.verb.is_one_of(_CHANGES_A_PART) else []


def _open_among(buttons: list[ActionPlan]) -> None:
    forms = [plan for plan in buttons if plan.asked]
    if not forms or "as" in forms[0].hint:
        return
    form = forms[0]
    # An open form has the primary button, so the only alternative to an approval stays closed.
    approves = buttons[0].verb.is_one_of(
        "approve|accept|confirm|agree|pay|authori[sz]e|sign|release|pass|verify"
    )
    approves = approves or (bool(_ends_after(form, buttons[:1])) and not form.verb.creates())
    is_outranked = "tone" in form.view or (approves and len(buttons) == 2)
    is_first = form is buttons[0] or (len(forms) == 1 and not is_outranked)
    is_crowded = any(one.view["as"] in ("board", "calendar") for one in form.card.listings)
    if is_first and not (is_crowded and len(form.asked) > 1):
        form.view["as"] = "form"


def _pick(plan: ActionPlan, _is_hinted: bool) -> Json | None:
    if not (pick := pick_of(plan.asked, plan.verb, plan.card.listings)):
        # The agent may have said itself which fields the pick fills.
        sources = [source for view in plan.fields.values() for source in view.values()]
        maps = (one.path for one in plan.card.listings if one.view["as"] in ("map", "calendar"))
        is_picked = any(str(source).startswith("pick.") for source in sources)
        return {"on": plan.hint.get("on") or next(maps, None)} if is_picked else None
    for path, view in pick.pop("fields").items():
        plan.fields[path] = plan.fields.get(path, {}) | view
    return pick


def _search(plan: ActionPlan, is_hinted: bool) -> Json | None:
    # To `query` a bill with a `reason` is to dispute it.
    explains = any(node.named("message|reason|comment|notes?") for node in plan.asked.values())
    searches = plan.verb.is_one_of(SEARCHES) and not (explains and plan.verb.is_one_of("query"))
    return {"keep": True} if plan.asked and (is_hinted or searches) else None


def _composer(plan: ActionPlan, is_hinted: bool) -> Json | None:
    chats = [one.path for one in plan.card.listings if one.view["as"] == "chat"]
    texts = {path: node for path, node in plan.asked.items() if _is_free_text(node)}
    is_message = len(plan.asked) == 1 and any(one.named("message|msg") for one in texts.values())
    speaks = is_message or (plan.verb.is_one_of(_MESSAGE_VERBS) and len(plan.asked) <= 3)
    if not (chats and texts and plan.form and (is_hinted or speaks)):
        return None
    named = [path for path in texts if texts[path].named("text|message|content|body|comment|reply")]
    text = plan.hint.get("text") or next(iter(named or texts))
    shortest = max(plan.leaves[text].schema.get("minLength", 0), 1)
    plan.form = with_field(plan.form, text, _COMPOSER | {"minLength": shortest})
    _offer_replies(plan, text)
    return {"on": plan.hint["on"] if plan.hint.get("on") in chats else chats[0], "text": text}


def _offer_replies(plan: ActionPlan, text: str) -> None:
    """Suggested replies are offered with the box, in place of their own list."""
    for path, node in plan.card.props_named(_REPLIES):
        if node.type == "array" and node.item.type == "string":
            plan.guess(text, {"choices": f"props.{path}", "other": True})
            if plan.fields[text]["choices"] == f"props.{path}":
                plan.props_shown.add(node)
            return


def _is_free_text(node: Node) -> bool:
    return node.type == "string" and not node.schema.options


def _steps(plan: ActionPlan, is_hinted: bool) -> Json | None:
    """Each group of fields is a step, and loose fields go a few to a step."""
    asked = plan.asked
    is_long = len(asked) > FIELDS_PER_STEP and mentions(_IN_STEPS, plan.card.intent)
    groups = {top_key(one) for one in asked.values() if one.depth > 1}
    # A list of as many steps as the form has groups is that form's table of contents.
    contents = [one.table for one in plan.card.listings if one.view["as"] == "steps"]
    contents = [one for one in contents if one.count == len(groups) > 2]
    if not asked or not (is_hinted or is_long or contents):
        return None
    titles = {one.parent.key: one.parent.label for one in asked.values() if one.parent}
    steps: list[Json] = []
    for key in dict.fromkeys(map(top_key, asked.values())):
        last = steps[-1]["fields"] if steps else []
        if key in asked and last and last[0] in asked and len(last) < FIELDS_PER_STEP:
            last.append(key)
        else:
            title = titles.get(key) or plain_words(key)
            title = worded("Step {number}", number=len(steps) + 1) if key in asked else title
            steps.append({"title": title, "fields": [key]})
    return {"steps": plan.hint.get("steps") or steps}
