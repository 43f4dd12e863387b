"""Guesses whether rows are ticked off, and which of their flags the boxes stand for."""

from .tables import Table, ViewGuess

DONE = "(is )?(done|completed?|checked|finished|packed|purchased|bought|ticked|resolved|passed)"


def guess_checklist(table: Table) -> ViewGuess:
    flags = [node for node in table.fields.values() if node.type == "boolean"]
    flags = [node for node in flags if not node.is_secret]
    ticked = [node for node in flags if node.key in table.card.set_by_id]
    is_toggled = "toggle" in table.card.action_words and not _is_another_list_ticked(table)
    toggled = flags if len(flags) == 1 and is_toggled else []
    done = [node for node in flags if node.named(DONE)]
    # A check that has `passed` is a result, and no task that is left for the person.
    is_to_do = any(not node.has_word("passed") for node in done)
    is_asked = table.is_called("checklist", "todos?|checklist", intent="check ?list|to-?do")
    is_plan = table.node.has_word("steps|stages|phases|milestones") and not (toggled or is_asked)
    if not (flag := next(iter(done or ticked or flags), None)):
        return ViewGuess({})
    # A setting such as `enabled` is drawn as a switch, which is not counted or struck through.
    states = "enabled|active|on|visible|available|subscribed|allowed|granted|.*ing"
    switches = flag.named(f"(is )?({states})|.* (on|enabled)")
    options = {"done": flag.key, "text": table.text, "switches": switches}
    # Pupils who are `present` are not done, so they are counted by that word and not struck out.
    is_finished = switches or flag.named(DONE) or flag.has_word("done|completed?")
    options["counts"] = None if is_finished else flag.label.lower().removeprefix("is ")
    is_chosen = (ticked or toggled) and not table.find(kinds="image")  # Pictures stay a gallery.
    return ViewGuess(options, bool(is_to_do or is_chosen or is_asked) and not is_plan)


def _is_another_list_ticked(table: Table) -> bool:
    others = (one.item for one in table.card.lists_of_rows if one is not table.node)
    flags = (one for row in others for one in row.fields.values() if one.type == "boolean")
    return any(one.key in table.card.set_by_id and one.key not in table.fields for one in flags)
