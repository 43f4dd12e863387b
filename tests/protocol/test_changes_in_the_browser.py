"""The browser's copy of the props stays equal to the server's, whatever changes it is sent."""

import json
import subprocess
from pathlib import Path

from deno import find_deno_bin
from hypothesis import given, settings
from hypothesis import strategies as st

import ggui_sessions
from ggui_sessions.protocol.changes import apply_change
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import GguiError

RENDERER = Path(ggui_sessions.__file__).parent / "renderer"
# Each change takes the way that it takes on a page: through the session, and on into the frame.
FOLLOW = """
import { pack, unpacker } from "./runtime/packing.ts";
import { applyChange } from "./wire/changes.ts";
import { jsonText, parseJson } from "./wire/json.ts";
const cases = parseJson(await new Response(Deno.stdin.readable).text());
console.log(jsonText(cases.map(([props, changes]) => {
  const unpack = unpacker();
  unpack(structuredClone(pack({ type: "show", view: { props } })));
  return changes.map((patch) => {
    props = applyChange(props, patch);
    const posted = structuredClone(pack({ type: "change", change: { props }, patch }));
    return { page: props, frame: unpack(posted).change.props, posted: posted.change.props };
  });
})));
"""

names = st.sampled_from(["a", "b", "__proto__", "constructor"])
keys = st.sampled_from([0, 1, "1", 1.0, 1.5, "1.5", "x", True, "true", 2**60, 2**60 + 1, [1]])
values = st.recursive(
    st.none() | keys,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=2),
    max_leaves=4,
)
rows = st.builds(lambda key, rest: {"id": key, **rest}, keys, st.dictionaries(names, values))
lists = st.lists(rows, max_size=3)
row_changes = st.fixed_dictionaries(
    {
        "kind": st.just("rows"),
        "prop": names,
        "key": st.just("id"),
        "upsert": lists,
        "remove": st.lists(keys | rows, max_size=2),
    }
)
merges = st.builds(lambda patch: {"kind": "merge", "patch": patch}, st.dictionaries(names, values))


def test_patched_props_equal_the_servers():
    cases, expected = [], []

    @given(st.dictionaries(names, lists), st.lists(row_changes | merges, min_size=2, max_size=6))
    @settings(derandomize=True, max_examples=150, deadline=None, database=None)
    def apply_on_the_server(first, sent):
        props, taken, results = first, [], []
        for change in sent:
            try:
                props = apply_change(props, change)
            except GguiError:
                continue
            taken.append(change)
            results.append({"page": props, "frame": props})
        cases.append([first, taken])
        expected.append(results)

    apply_on_the_server()
    printed = subprocess.check_output(
        [find_deno_bin(), "eval", "--quiet", FOLLOW], input=dump_json(cases).encode(), cwd=RENDERER
    )

    assert sum(map(len, expected)) > 300
    assert exactly(printed) == exactly(dump_json(expected))


def exactly(text):
    """With the order of keys, and with `true` apart from 1. JavaScript writes 1.0 as 1."""
    return json.loads(text, object_pairs_hook=list, parse_int=str, parse_float=as_javascript)


def as_javascript(number):
    return number.removesuffix(".0")
