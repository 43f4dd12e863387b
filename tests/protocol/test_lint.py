"""A faulty contract is declined with the place and the fix."""

import pytest

from ggui_sessions.protocol.contracts import review

TEXT = {"schema": {"type": "string"}}
META = "CTR_SCHEMA_META_INVALID"


def action(**entry):
    return {"actionSpec": {"go": {"label": "Go", **entry}}}


def slot(name, **entry):
    return {"contextSpec": {name: TEXT | entry}}


def channel(name, **entry):
    return {"streamSpec": {name: TEXT | entry}}


def tool(schema):
    return {"agentCapabilities": {"tools": {"send": {"toolInfo": {"inputSchema": schema}}}}}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def levels(count, make):
    return {"$defs": {str(n): make(ref(n + 1)) for n in range(count)} | {str(count): {}}} | ref(0)


DECLINED = [
    ({"actionsSpec": {}}, "SHAPE_UNRECOGNIZED_KEYS", "<root>", "did you mean actionSpec"),
    ({"props": {}}, "SHAPE_UNRECOGNIZED_KEYS", "<root>", "did you mean propsSpec"),
    ({"actions": []}, "SHAPE_UNRECOGNIZED_KEYS", "<root>", "did you mean actionSpec"),
    ({"contextspec": {}}, "SHAPE_UNRECOGNIZED_KEYS", "<root>", "did you mean contextSpec"),
    ({"stream_spec": {}}, "SHAPE_UNRECOGNIZED_KEYS", "<root>", "did you mean streamSpec"),
    ({"contract": action()}, "SHAPE_UNRECOGNIZED_KEYS", "<root>", "to the top level"),
    ({"actionSpec": None}, "SHAPE_INVALID_TYPE", "actionSpec", "leave the key out"),
    (action(terminal=False), "SHAPE_UNRECOGNIZED_KEYS", "actionSpec.go", "agent's next turn"),
    (action(nextstep="x"), "SHAPE_UNRECOGNIZED_KEYS", "actionSpec.go", "Did you mean nextStep"),
    (action(type="submit"), "SHAPE_UNRECOGNIZED_KEYS", "actionSpec.go", 'inside "schema"'),
    (action(nextStep=""), "SHAPE_INVALID", "actionSpec.go.nextStep", "Name a tool"),
    (action(schema={"type": "date"}), "SHAPE_INVALID", "actionSpec.go.schema.type", "string"),
    (channel("log", mode="add"), "SHAPE_INVALID", "streamSpec.log.mode", "append, replace"),
    (slot("a", debounceMs=-1), "SHAPE_INVALID", "contextSpec.a.debounceMs", "0 or more"),
    ({"wiredTools": []}, "RETIRED_FIELD", "wiredTools", "agentCapabilities.tools"),
    (channel("_ggui:log"), "RESERVED_NAME", "streamSpec._ggui:log", "another name"),
    (slot("__proto__"), "RESERVED_NAME", "contextSpec.__proto__", "another name"),
    (slot("constructor"), "RESERVED_NAME", "contextSpec.constructor", "another name"),
    (slot("my tab"), "SLOT_NAME", "contextSpec.my tab", "identifier"),
    (slot("tab", default=3), "SLOT_DEFAULT", "contextSpec.tab.default", "must be a string"),
    (slot("go") | action(), "DUP_NAME", "actionSpec.go", "Rename one"),
    (slot("a") | {"propsSpec": {"properties": {"a": TEXT}}}, "DUP_NAME", "contextSpec.a", "prop"),
    ({"contextSpec": {f"s{n}": TEXT for n in range(51)}}, "TOO_MANY_SLOTS", "contextSpec", "50"),
    (channel("a", source={"tool": "t"}), "REF_STREAM_SOURCE", "streamSpec.a.source.tool", "Add"),
    (tool({"type": 7}), "SCHEMA_META_INVALID", "agentCapabilities.tools.send.inputSchema", "type"),
]


@pytest.mark.parametrize(("draft", "code", "path", "advice"), DECLINED)
def test_a_fault_is_declined_with_its_place_and_fix(draft, code, path, advice):
    result = review(draft, repair=True)

    [finding] = [finding for finding in result.findings if finding.severity == "error"]
    assert (result.ok, finding.code, finding.path) == (False, f"CTR_{code}", path)
    assert advice in finding.message
    assert result.structure_ok != code.startswith("SHAPE")


@pytest.mark.parametrize(
    ("schema", "advice"),
    [
        ({"type": "string", "maxlength": 3}, "Did you mean maxLength?"),
        ({"type": "number", "min": 3}, "Did you mean minimum?"),
        ({"type": "string", "placeholder": "Name"}, '"x-placeholder"'),
        ({"type": "string", "minimum": 1}, "minimum is for type number"),
        ({"type": "string", "anyOf": [{"minimum": 1}]}, "At anyOf.0: minimum is for type number"),
        ({"properties": {}}, 'Add "type": "object"'),
        ({"nullable": True}, "needs a type"),
        ({"enum": []}, "one or more values"),
        ({"type": "object", "properties": {"name": {}}, "required": ["nme"]}, 'mean "name"'),
        ({"type": "object", "properties": {"a": {"required": True}}}, "enclosing object"),
        ({"type": "string", "pattern": "("}, "does not compile"),
        ({"type": "object", "patternProperties": {"(?=a)": {}}}, "propertyNames"),
        ({"type": "string", "format": "date", "formatMinimum": "soon"}, "Make it a date"),
        ({"$ref": "https://schemas.invalid/a.json"}, "nothing is fetched"),
        ({"$ref": "file:///nowhere/a.json"}, "nothing is fetched"),
        ({"$defs": {"Item": {}}} | ref("Itme"), 'Did you mean "#/$defs/Item"'),
        ({"default": {}, "$ref": "#/default"}, "points at no schema"),
        ({"$ref": "#"}, "back to itself"),
        ({"$defs": {"a": {"anyOf": [ref("b")]}, "b": {"not": ref("a")}}}, "back to itself"),
        (levels(40, lambda below: below), "Flatten"),
        (levels(14, lambda below: {"allOf": [below, below]}), "expand"),
        (levels(30, lambda below: {"type": "array", "prefixItems": [below, below]}), "expand"),
        (levels(9, lambda below: below | {"unevaluatedProperties": False}), "nest over 4"),
    ],
)
def test_a_schema_that_would_not_do_what_it_seems_to_is_declined(schema, advice):
    [finding] = review(action(schema=schema), repair=True).findings

    assert (finding.code, finding.path) == (META, "actionSpec.go.schema")
    assert advice in finding.message


@pytest.mark.parametrize(
    ("draft", "code", "advice"),
    [
        (action(nextStep="send"), "CTR_REF_NEXT_STEP", "agentCapabilities.tools"),
        (action(schema={"type": "object"}), "LINT_BARE_OBJECT", '"additionalProperties": true'),
        (action(schema={"type": "object", "properties": {}}), "LINT_BARE_OBJECT", "only {}"),
        (action(**TEXT, example=1), "LINT_SAMPLE_MISMATCH", "must be a string"),
        (tool({}), "LINT_ORPHAN_AGENT_TOOL", "nextStep"),
        (tool({}) | channel("a", source={"tool": "send"}), "LINT_STREAM_SOURCE", "ggui_emit"),
    ],
)
def test_a_warning_does_not_block(draft, code, advice):
    result = review(draft, repair=True)

    [finding] = result.findings
    assert (result.ok, result.repaired, finding.severity) == (True, False, "warn")
    assert finding.code == code
    assert advice in finding.message


@pytest.mark.parametrize(
    "draft",
    [
        {},
        {"version": 2, "x-actions": [], "clientCapabilities": {"gadgets": {}}},
        channel("log", mode="replace", replay="all", complete=True, example="a"),
        action(nextStep="send") | tool({"$ref": "other.json", "exclusiveMinimum": True, "ui": 1}),
    ],
)
def test_a_sound_contract_comes_back_as_it_was_sent(draft):
    result = review(draft, repair=True)

    assert (result.ok, result.findings, result.document) == (True, [], draft)


def test_a_contract_that_names_a_gadget_is_accepted_with_a_warning():
    result = review({"clientCapabilities": {"gadgets": {"maps": {"useMap": {}}}}}, repair=True)

    [finding] = result.findings
    assert (result.ok, finding.code, finding.severity) == (True, "CTR_GADGET_UNSUPPORTED", "warn")


def test_findings_cover_every_phase_and_the_failure_line_only_the_first():
    result = review({"broadcast": 1, "libraries": 1} | slot("my tab"), repair=False)

    assert [finding.path for finding in result.findings][-1] == "contextSpec.my tab"
    first, second = result.failure.split(" | ")
    assert first.startswith("Contract validation failed at phase 'retired': [CTR_RETIRED_FIELD] ")
    assert second.startswith("[CTR_RETIRED_FIELD] broadcast: ")


def test_findings_are_capped_in_number_and_size():
    result = review({"actionSpec": {f"{n}" * 300: "x" * 300 for n in range(200)}}, repair=True)

    assert len(result.findings) == 21
    assert "more errors" in result.findings[-1].message
    assert len(result.failure) < 8000


@pytest.mark.parametrize("keyword", ["enumNames", "x-enumNames", "x-enum-varnames"])
def test_an_enums_values_may_have_names(keyword):
    schema = {"type": "integer", "enum": [1, 2], keyword: ["Low", "High"]}
    assert list(review(action(schema=schema), repair=True).findings) == []


@pytest.mark.parametrize(("names", "cause"), [(["Low"], "one for each"), ("Low", "a list of")])
def test_enum_names_must_match_the_values(names, cause):
    [finding] = review(action(schema={"enum": [1, 2], "enumNames": names}), repair=True).findings
    assert (finding.code, cause in finding.message) == (META, True)
