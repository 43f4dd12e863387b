"""Finds the column whose texts a form's field rewrites row by row, under whatever name."""

from ..nodes import Node
from ..props.tables import Table
from ..words import is_one_of, singular

REWRITTEN = "translation|target|wording|caption"
_DRAFT = "draft|suggested|proposed|machine"


def draft_column(field: Node, answers: Node, table: Table, *, is_edit: bool) -> str | None:
    """`draftCaption` is a draft of the `caption`. Only an edit starts from the `currentCaption`.

    A field such as `text`, which says nothing itself, is called after the `answers` that it is in.
    """
    if field.type != "string" or field.schema.options:
        return None
    names = {field.name, singular(answers.name)} if field.named("|text|value") else {field.name}
    # A `comment` beside a `draft` is about that draft, and is no new wording of it.
    rewrites = any(is_one_of(f"{REWRITTEN}|edit|change", name) for name in names)
    rewrites = rewrites or (field.named("text") and answers.name == table.node.name)
    is_translation = "translation" in names and table.find("source( text)?")

    def is_its(column: Node) -> bool:
        first, _, rest = column.name.partition(" ")
        if is_one_of(_DRAFT, first):
            return rest in names - {""} or (rewrites and column.named("draft( text)?"))
        is_held = column.name.removeprefix("current ") in names
        return is_edit and bool(is_held or (is_translation and column.named("target( text)?")))

    found = [one for one in table.fields.values() if one.type == "string" and is_its(one)]
    return found[0].key if len(found) == 1 and not found[0].is_secret else None
