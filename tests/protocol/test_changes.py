"""The quick ways to replay, measure and check changes give what the plain ways give."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ggui_sessions.protocol.changes import apply_change, apply_changes
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.differences import size_change
from ggui_sessions.protocol.documents import dump_json, json_size
from ggui_sessions.protocol.errors import GguiError

names, ids = st.sampled_from("ab"), st.integers(0, 3)
rows = st.builds(lambda n, value: {"id": n, "code": n, "value": value}, ids, ids)
lists = st.lists(rows, max_size=3, unique_by=lambda row: row["id"])
changes = st.one_of(
    st.fixed_dictionaries(
        {
            "kind": st.just("rows"),
            "prop": names,
            "key": st.sampled_from(["id", "code"]),
            "upsert": lists,
            "remove": st.lists(ids, max_size=3),
        }
    ),
    st.builds(lambda name, new: {"kind": "merge", "patch": {name: new}}, names, st.none() | lists),
    st.builds(lambda props: {"kind": "replace", "props": props}, st.dictionaries(names, lists)),
)


@given(st.dictionaries(names, lists), st.lists(changes, max_size=8))
@settings(derandomize=True, max_examples=300, deadline=None)
def test_many_changes_at_once(first, sent):
    props, stored = first, []
    for change in sent:
        try:
            props = apply_change(props, change)
        except GguiError:
            continue
        stored.append(change)

    assert dump_json(apply_changes(first, stored)) == dump_json(props)


values = st.recursive(
    st.none() | ids | st.just("é"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner),
    max_leaves=6,
)
merges = st.builds(lambda patch: {"kind": "merge", "patch": patch}, st.dictionaries(names, values))
ROW = {"type": "object", "properties": {"id": {}, "code": {}, "value": {"maximum": 2}}}
SCHEMAS = [
    {},
    {"type": "array", "items": ROW},
    {"type": "array", "items": ROW, "minItems": 2, "maxItems": 3},
    {"anyOf": [{"$ref": "#/$defs/x"}, {"type": "null"}], "$defs": {"x": {"items": ROW}}},
    {"contains": {"properties": {"id": {"const": 0}}, "additionalProperties": True}},
    {"required": ["a"], "additionalProperties": {"type": ["integer", "array"]}},
    {"maxProperties": 1, "additionalProperties": True},
]
specs = st.fixed_dictionaries({"schema": st.sampled_from(SCHEMAS), "required": st.booleans()})


@given(specs, specs, lists, lists, st.lists(changes | merges, max_size=8))
@settings(derandomize=True, max_examples=300, deadline=None)
def test_measuring_and_checking_only_what_changed(spec_a, spec_b, a, b, sent):
    contract = Contract(dump_json({"propsSpec": {"properties": {"a": spec_a, "b": spec_b}}}))
    before = {"a": a, "b": b}
    for change in sent:
        try:
            after = apply_change(before, change)
        except GguiError:
            continue
        assert size_change(before, after) == json_size(after) - json_size(before)
        if not contract.props_violations(before):
            assert contract.repaint_violations(before, after) == contract.props_violations(after)
        before = after
