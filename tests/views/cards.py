"""Makes the view of a card that is written in a few words."""

from ggui_sessions.protocol.contracts import Contract, review
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.views import make_view, merge_hints, read_hints


def contract_of(props, actions=None, streams=None, slots=None, schemas=None):
    """A prop's schema is open, unless `schemas` has it. An action is its schema, or its entry."""
    names = {**props, **(schemas or {})}
    entries = {name: {"schema": (schemas or {}).get(name, {})} for name in names}
    document = {
        "propsSpec": {"properties": entries},
        "actionSpec": {
            name: {"label": name}
            | (entry if {"example", "schema"} & {*entry} else {"schema": entry})
            for name, entry in (actions or {}).items()
        },
        "streamSpec": streams or {},
        "contextSpec": slots or {},
    }
    assert review(document, repair=False).failure == ""
    return Contract.load(dump_json(document))


def made(props, actions=None, *, view=None, intent="", previous=None, **specs):
    contract = contract_of(props, actions, **specs)
    hints = merge_hints({}, read_hints(view or {}, contract=contract, props=props))
    return make_view(intent=intent, contract=contract, props=props, hints=hints, previous=previous)


def view_of(*arguments, **options):
    return made(*arguments, **options).view


def has(view, **options):
    """Compares the named options alone."""
    assert {key: view.get(key) for key in options} == options
