"""Asks for a flag as Yes or No when it is the answer for which the whole action exists.

A box that is overlooked sends `false`, which would turn "Tick off" or "Approve" into its opposite.
"""

from ..nodes import Node
from ..props.ids import is_id
from ..words import is_one_of, singular
from .forms import CONTROL, with_field
from .names import states_after
from .plan import ActionPlan, is_required

_AFFIRMS = "mark|tick|check|confirm"
_VERDICTS = "(is )?(approved?|accept(ed)?|pass(ed)?|agreed?|attending|correct|valid|ok)"


def ask_for_verdict(plan: ActionPlan) -> None:
    flags = [(path, node) for path, node in plan.asked.items() if node.type == "boolean"]
    if len(flags) != 1 or not plan.form or plan.view["as"] == "change":
        return
    [(path, flag)] = flags
    # The form knows of a switch that an earlier rule has chosen, while the flag's node does not.
    written = plan.form.get("properties", {}).get(path, {})
    is_plain = not (flag.schema.options or written.keys() & {CONTROL, "default"})
    if not (is_plain and _is_the_answer(plan, flag)):
        return
    is_affirmed = _is_affirmed(plan, flag)
    if "initial" in plan.fields.get(path, {}):
        if path in plan.hint.get("fields", {}) or not is_affirmed:
            return
        del plan.fields[path]
    choice = {"enum": [True, False]} | ({"default": True} if is_affirmed else {})
    plan.form = with_field(plan.form, path, choice)


def _is_the_answer(plan: ActionPlan, flag: Node) -> bool:
    """In `signUp {email, newsletter}` the flag is an extra, and an empty box rightly means no."""
    if not is_required(flag) or flag.depth != 1:
        return False
    if flag.named(_VERDICTS) or _is_affirmed(plan, flag):
        return True
    others = {
        path: one for path, one in plan.leaves.items() if one is not flag and is_required(one)
    }
    names_a_thing = plan.listing or any(map(is_id, others.values()))
    return bool(names_a_thing) and all(
        path not in plan.asked or is_id(one) for path, one in others.items()
    )


def _is_affirmed(plan: ActionPlan, flag: Node) -> bool:
    """`tickSkill {achieved}` and `pin {pinned}` mean yes. `markAbsent {present}` does not."""
    verb, *rest = plan.verb.words or ("",)
    name = flag.name.removeprefix("is ")
    if not is_one_of(_AFFIRMS, verb):
        return name in states_after(verb)[1:]
    own = {singular(word) for one in plan.leaves.values() for word in one.words}
    own |= {noun for one in plan.card.listings for noun in one.table.nouns}
    is_a_state = name.endswith(("ed", "done", "given", "paid", "sent", "present", "complete"))
    # Whoever marks an essay gives a score or a verdict, and has not yet said `passed`.
    has_score = any(one.type == "number" and not is_id(one) for one in plan.asked.values())
    is_graded = verb == "mark" and (has_score or flag.named(f"{_VERDICTS}|failed"))
    is_ticked = name in rest or (is_a_state and verb in ("mark", "tick") and not is_graded)
    return is_ticked and all(singular(word) in own or word in ("as", "off") for word in rest)
