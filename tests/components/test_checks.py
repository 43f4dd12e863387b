"""What the pipeline accepts, and what it says of the rest."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from ggui_sessions.components.pipeline import check
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import GguiError
from tests.components.samples import NOTE, PROPS, note

CONTRACT = Contract.load(dump_json(NOTE))
DRAWN = "() => <p>Hello</p>"


def errors(source, props=PROPS):
    checked = check(source, CONTRACT, props)
    assert bool(checked.code) != bool(checked.errors)
    return checked.errors


@pytest.mark.parametrize(
    ("line", "code", "column", "words"),
    [
        ("const a = ;", "SYNTAX", 13, "Unexpected token"),
        ("const a: number = 1, text = 2;", "SYNTAX", 24, "already been declared"),
        ("<Card><p>a</p></Crad>;", "SYNTAX", 17, "</Crad> does not close the <Card> of line 6"),
        ('<p title="</p>">{1 < 2}</ P >;', "SYNTAX", 26, "Write </p>."),
        ("<><Card /></Card>;", "SYNTAX", 13, "Write </>."),
        ("<Card {...{}} key='a'>é😀</>;", "SYNTAX", 28, "Write </Card>."),
        ('useAction<string>("sav");', "HOOK_UNDECLARED", 21, 'no action "sav". Declared: save.'),
        ("useGguiContext(`tabs`);", "HOOK_UNDECLARED", 18, 'no context slot "tabs"'),
        ('if (!title) useStream("é");', "HOOK_UNDECLARED", 25, 'no channel "é"'),
        ("useStream(title);", "RENDER_FAILED", None, 'no channel "Hello"'),
        ("if (!title) return <Badge />;", "UNDEFINED", 23, 'from "@ggui-ai/design"'),
        ("if (!title) return <Image />;", "UNDEFINED", 23, 'from "@ggui-ai/design"'),
        ("if (!title) React.useRef();", "UNDEFINED", 15, 'from "react"'),
        ("if (!title) titel;", "UNDEFINED", 15, "titel is not defined."),
        ('require("fs");', "UNDEFINED", 3, "require is not defined."),
        ('import("react");', "IMPORT_FORBIDDEN", 3, "top of the file"),
        ('useEffect(() => { fetch("/"); });', "GLOBAL_FORBIDDEN", 21, "let the agent fetch"),
        ("window.localStorage.x;", "GLOBAL_FORBIDDEN", 3, "context slot"),
        ("(title as any).no.way;", "RENDER_FAILED", None, "'way' of undefined"),
        ("save({ text });", "RENDER_FAILED", None, 'sends the action "save" while it is drawn'),
        ("const f = (): number => f() + 1; f();", "RENDER_FAILED", None, "stack"),
        ('throw new Error("half \\ud83d");', "RENDER_FAILED", None, "half"),
    ],
)
def test_a_finding_gives_its_line_and_column(line, code, column, words):
    [finding] = errors(note(line=line))

    assert (finding.code, finding.line) == (code, 6)
    assert column in (None, finding.column)
    assert words in finding.message


@pytest.mark.parametrize(
    "line",
    [
        "while (true) {}",
        "for (;;) try { for (;;); } catch {}",
        "useEffect(() => { while (true) {} }, []);",
        '/(a+)+$/.test("a".repeat(99) + "!");',
    ],
)
def test_an_endless_loop_is_stopped(settings, line):
    settings.GGUI = {"COMPONENT_SECONDS": 1}

    assert [finding.code for finding in errors(note(line=line))] == ["TIME_LIMIT"]


@pytest.mark.parametrize(
    "line",
    [
        "const all = []; for (;;) all.push(new Array(1e6).fill(1));",
        "new ArrayBuffer(2e9);",
        "useEffect(() => { const all = []; for (;;) all.push(new Uint8Array(1e7)); });",
    ],
)
def test_a_memory_bomb_is_stopped(line):
    assert [finding.code for finding in errors(note(line=line))] == ["MEMORY_LIMIT"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('import fs from "node:fs"; fs;', "may import: react, "),
        ('import "./style.css";', "one file"),
        ('import { useCamera } from "@ggui-ai/gadgets"; useCamera;', "cannot be imported"),
        ('export * from "react";', "top of the file"),
        ('import { Hero } from "@ggui-ai/design/compositions"; Hero;', "Avatar, Badge, Box"),
        ('import { useCard as c } from "@ggui-ai/design"; c;', 'Import it from "@ggui-ai/wire"'),
    ],
)
def test_an_import_that_we_lack_is_told_what_exists(line, words):
    [finding] = errors(f"\n{line}\n{note()}")

    assert finding.line == 2
    assert words in finding.message


@pytest.mark.parametrize(
    ("imports", "line"),
    [
        ('import { Badge, Hero, useMotion } from "@ggui-ai/design/primitives";', ""),
        ('import { useCamera } from "@ggui-ai/gadgets"; import * as d3 from "d3";', ""),
        ('import Chart, { type Point } from "chart.js";', "let point: Point;"),
        ('import { Sidebar } from "@ggui-ai/design";', "[1].map((Sidebar) => Sidebar);"),
        ('import { Tabs } from "@ggui-ai/design"; import { Tabs } from "tabs";', ""),
    ],
)
def test_an_import_that_no_code_uses_is_dropped(imports, line):
    checked = check(imports + note(line=line), CONTRACT, PROPS)

    assert checked.errors == []
    assert checked.code.count("import ") == check(note(), CONTRACT, PROPS).code.count("import ")


@pytest.mark.parametrize(
    "line",
    [
        "<Input onChange={(e) => setText(e.target.value)} />;",
        "<Input onChange={({ target: { value } }) => setText(value)} />;",
        "function on(e: any) { setText(e.currentTarget?.value) } <Input onChange={on} />;",
        "const on = (key) => (e) => setText(key + e.target.value); <Input onChange={on(1)} />;",
        "const on = R.useCallback((e) => e.target, []); [1].map(() => <Input onChange={on} />);",
    ],
)
def test_a_kit_fields_handler_that_expects_an_event_is_told_that_it_gets_the_value(line):
    [finding] = errors(f'import R from "react"; {note(line=line)}')

    assert (finding.code, finding.line) == ("VALUE_NOT_EVENT", 6)
    assert "<Input> receives the new value" in finding.message


def test_a_crash_inside_the_kit_points_at_the_element():
    source = 'import { Table } from "@ggui-ai/design";\nexport default () =>\n  <Table />;'

    [finding] = errors(source)

    assert (finding.line, finding.column) == (3, 4)
    assert "Check the props of <Table>" in finding.message


@pytest.mark.parametrize(
    "source",
    [
        "",
        "const a = 1;",
        "export const a = 1;",
        "export default 7;",
        "export default async () => 1",
    ],
)
def test_a_module_must_export_a_component(source):
    assert len(errors(source)) == 1


@pytest.mark.parametrize(
    "source",
    [
        f"export default {DRAWN}",
        f"export\n  default\n  ({DRAWN}) // the card",
        "export default function () { return <></> }\n[1].map(String)",
        f"const A = {DRAWN}\nexport {{ A as default }}",
        f"export const SIZE = 2;\nexport const A = {DRAWN};\nexport function b() {{ throw 1 }}",
        f'import React, {{ FC, ReactNode }} from "react"; export default React.memo({DRAWN})',
        'import * as R from "react"; export default class extends R.Component { render() {} }',
        'import { Column } from "@ggui-ai/design"; let c: Column; export default () => null',
        "enum E { A } export default () => <p {...{}} key='a'>{E.A satisfies E}</p>",
        'import { colors } from "@ggui-ai/design/tokens"; export default () => colors.error[500]',
        note(line="<input onChange={(e) => setText(e.target.value)} />;"),
        note(line="<Input onChange={(e) => setText(e.target?.value ?? e)} />;"),
        note(line="var a = b, b = a; <Input onChange={a} />; <Input onChange={() => 1} />;"),
        note(line='<><my-tag a={<b></b>} /><p>{"</b>"}</p\n></>; /* </i> */'),
        'import R, { Fragment } from "react"; export default () => '
        '<R.Fragment><Fragment>{R.createElement("p", null, <b></b>)}</Fragment></R.Fragment>',
        note(line="<p>\n  <b a='1' />\n  <b />\n</p>; <Input<string> value={4 / 2} />;"),
        note(line="const fetch = () => 1; fetch();"),
        note(line="new Intl.NumberFormat().format(window.innerWidth).trim(); new Image();"),
        note(line="useEffect(() => { (null as any).scrollIntoView(); });"),
        note(line="for (let at: any = document.body; at; at = at.parentNode);"),
        note(line='useGguiContext("tab"); useStream("log").all.map(String);'),
    ],
)
def test_the_usual_ways_to_write_a_component_pass(source):
    assert errors(source) == []


def test_the_editor_and_a_markdown_fence_make_no_difference():
    clean = check(note("Café"), CONTRACT, PROPS)
    windows = check("\ufeff" + note("Café").replace("\n", "\r\n"), CONTRACT, PROPS)
    fenced = check(f"```tsx\n{note('Café')}```", CONTRACT, PROPS)

    assert windows == clean
    assert (fenced.source.strip(), fenced.errors) == (clean.source.strip(), [])


def test_a_fence_that_is_never_closed_is_refused_however_many_blank_lines_follow():
    assert len(errors("```tsx" + "\n" * 260_000 + "x")) == 1


@pytest.mark.parametrize("forged", ["{ text: 5 }", '{ place: "x" }', '{ culprit: "\\ud83d" }'])
def test_a_component_cannot_garble_the_report_of_its_crash(forged):
    forge = f"Object.assign(Object.prototype, {{ toJSON: () => ({forged}) }});"

    [finding] = errors(note(line=f'{forge} throw new Error("Boom");'))

    assert finding.message.encode().endswith(b"Boom")


def test_unused_entries_and_an_unguarded_optional_prop_are_warnings():
    source = "export default ({ tags }) =>\n  <p>{tags.join()}</p>"

    checked = check(source, CONTRACT, PROPS | {"tags": ["a"]})

    assert checked.code
    found = [(finding.code, finding.line) for finding in checked.findings]
    assert found == [*[("UNUSED", 1)] * 3, ("RENDER_FAILED", 2)]
    assert not check(source, CONTRACT, PROPS | {"tags": ["a"]}, strict=True).code


def test_source_past_the_limit_is_refused_by_its_size():
    with pytest.raises(GguiError, match="over the limit of 262,144 bytes"):
        check(note(line="// " + "x" * 262_144), CONTRACT, PROPS)


def test_source_that_is_nested_absurdly_is_refused():
    assert len(errors(note(line=f"{'(' * 50_000}1{')' * 50_000};"))) == 1


@pytest.mark.parametrize("attempt", ["open(sys.executable)", "socket.socket()"])
def test_the_confined_process_can_open_no_file_or_socket(attempt):
    imports = "import socket, sys; from ggui_sessions.components.sandbox import confine"
    script = f"{imports}; confine(30, 2**30); {attempt}"

    child = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert "Too many open files" in child.stderr


@pytest.mark.parametrize(
    ("page", "action"),
    [
        ("guides/components", "greet"),
        ("reference/design-kit", "rename"),
        ("reference/view-components", "move"),
    ],
)
def test_the_manuals_examples_pass_with_no_warning(page, action):
    text = (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text()
    document = {
        "propsSpec": {"properties": {"title": {"schema": {"type": "string"}}}},
        "actionSpec": {action: {"label": "Go"}},
    }

    source = re.search(r"```tsx.*?```", text, re.DOTALL)[0]

    assert check(source, Contract.load(dump_json(document)), PROPS).findings == []
