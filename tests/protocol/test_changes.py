"""Replaying many changes at once gives what applying them one by one gives."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ggui_sessions.protocol.changes import apply_change, apply_changes
from ggui_sessions.protocol.documents import dump_json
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
