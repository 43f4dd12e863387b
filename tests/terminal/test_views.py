"""What the terminal draws, and what it sends, for a view that the server has made."""

from datetime import UTC, datetime
from uuid import UUID

import pytest
from rich.console import Console, Group

from ggui_sessions.client.adapter import StreamItem
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.views import LIST_VIEWS, make_view
from ggui_sessions.terminal.display import DisplayValue
from ggui_sessions.terminal.field_specs import FieldSpec
from ggui_sessions.terminal.filters import filtered
from ggui_sessions.terminal.history import draw_sent
from ggui_sessions.terminal.lists import LIST_DRAWERS
from ggui_sessions.terminal.payloads import PayloadBuilder, action_variants
from ggui_sessions.terminal.props import body_of, card_of
from ggui_sessions.terminal.stream_merging import props_with_streams
from ggui_sessions.terminal.streams import draw_channel
from ggui_sessions.terminal.values import draw, sections
from tests.views.test_any_keys import CREW, EVERYONE
from tests.views.test_grids import REDLINE
from tests.views.test_groups import AISLES
from tests.views.test_held_values import KITCHEN
from tests.views.test_trees import ANCESTORS, FOLDERS, STAFF

TEXT, SECRET = {"type": "string"}, {"type": "string", "format": "password"}
TASKS = [
    {"id": "a1", "title": "Paint", "column": "todo"},
    {"id": "b2", "title": "Sand", "column": "done"},
]


def record(**fields):
    return {"type": "object", "properties": fields, "required": list(fields)}


def view_of(props, schemas=None, **specs):
    declared = {key: {"schema": (schemas or {}).get(key, {})} for key in props}
    contract = Contract(dump_json({"propsSpec": {"properties": declared}, **specs}))
    return make_view(intent="", contract=contract, props=props, hints={}).view


def text_of(drawing):
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(drawing)
    return "\n".join(" ".join(line.split()) for line in captured.get().splitlines())


def drawn(props, view=None):
    return text_of(Group(*sections(body_of(card_of(view or view_of(props), props)))))


def items(*payloads):
    return [StreamItem(seq, "c", payload) for seq, payload in enumerate(payloads, 1)]


def offers(props, **entry):
    view = view_of(props, actionSpec={entry["label"]: entry})
    return [
        PayloadBuilder(way, entry, card_of(view, props)) for way in action_variants(view).values()
    ]


def about(builder, *names):
    spec = builder.row_picker_spec()
    keys = dict(spec.options or spec.item.options)
    return PayloadBuilder(
        builder.view, builder.entry, builder.card, chosen=tuple(keys[name] for name in names)
    )


def asked(builder):
    return {field.key: field for field, _ in builder.form_spec().fields_for(None)}


@pytest.mark.parametrize(
    ("view", "value", "written"),
    [
        ({"as": "money", "currency": "EUR"}, 1234.5, "1,234.50 EUR"),
        ({"as": "money", "currency": "EUR"}, "0.125", "0.125 EUR"),
        ({"as": "number", "unit": "%", "signed": True}, 0.1 + 0.2, "+0.3%"),
        ({"as": "number"}, 10**30 + 1, "1" + ",000" * 9 + ",001"),
        ({"as": "number"}, 1e20, "100" + ",000" * 6),
        ({"as": "number"}, "n/a", "n/a"),
        ({"as": "number", "unit": "mmHg"}, "98/60", "98/60 mmHg"),
        ({"as": "number", "unit": "bytes", "scaled": True}, 2**31, "2.15 GB"),
        ({"as": "number", "unit": "s", "scaled": True}, 3620, "1 h 20 s"),
        ({"as": "text"}, 2030, "2030"),
        ({"as": "progress"}, 1, "━" * 20 + " 100%"),
        ({"as": "progress"}, 0.00032, "─" * 20 + " 0.032%"),
        ({"as": "rating", "max": 5}, 4, "★★★★☆ 4"),
        ({"as": "badge", "labels": {"1": "Low"}}, 1, "Low"),
        ({"as": "date"}, "2030-01-31T09:30", "31 Jan 2030 09:30"),
        ({"as": "duration"}, "PT1H30M", "1 h 30 min"),
        ({"as": "lookup", "in": "tasks", "id": "id", "title": "title"}, "b2", "Sand"),
        ({"as": "prose"}, "use __init__.py and 2*3*4", "use __init__.py and 2*3*4"),
        ({"as": "prose"}, "It is **done**.", "It is done."),
        ({"as": "text"}, "It is **done**.", "It is **done**."),
        ({"as": "document"}, "_Done_", "Done"),
        ({"as": "from a later server"}, [{"a": "x"}], "A\n─\nx"),
    ],
)
def test_a_value_is_written_as_its_view_says(view, value, written):
    assert text_of(draw(DisplayValue(view, value, {"tasks": TASKS}))) == written


def test_a_secret_is_in_clear_nowhere():
    user = record(name=TEXT, key=SECRET)
    schemas = {"key": SECRET, "user": user, "users": {"type": "array", "items": user}}
    schemas["keys"] = {"type": "array", "items": SECRET}
    ada = {"name": "Ada", "key": "hunter2"}
    props = {"key": "hunter2", "user": ada, "users": [ada], "keys": ["hunter2"]}
    view = view_of(props, schemas, streamSpec={"log": {"mode": "append", "schema": user}})
    texts = [
        drawn(props, view),
        text_of(draw_channel(view["streams"]["log"], items(ada))),
        text_of(draw_sent(FieldSpec.of({"schema": user}), ada)),
    ]
    assert [text.count("••••••") for text in texts] == [4, 1, 1]
    assert "hunter2" not in "".join(texts)


@pytest.mark.parametrize(
    ("props", "lines"),
    [
        ({"tasks": TASKS}, ["Todo (1)", "Done (1)", "│ • Paint ││ • Sand │"]),
        (
            {"todos": [{"text": "Milk", "done": True}, {"text": "Tea", "done": False}]},
            ["[x] Milk\n[ ] Tea"],
        ),
        ({"messages": [{"role": "user", "text": "Hello"}]}, ["ser ─", "│ Hello │"]),
        ({"history": [{"date": "2030-01-31", "event": "Sent"}]}, ["31 Jan 2030 Sent"]),
        ({"steps": [{"name": "Build", "status": "done"}, {"name": "Ship"}]}, ["✓ Build\n2. Ship"]),
        ({"kpis": [{"label": "Users", "value": 1200, "change": 3}]}, ["Users 1,200 +3"]),
        ({"files": [{"path": "a.py", "before": "x\ny", "after": "x\nz"}]}, ["a.py", "-y\n+z"]),
        ({"chart": [{"day": "Mon", "n": 2}, {"day": "Tue", "n": 4}]}, [f"Mon {'▇' * 15} 2"]),
    ],
)
def test_each_list_has_its_drawing(props, lines):
    text = drawn(props)
    assert all(line in text for line in lines), text
    assert "a1" not in text


def test_every_view_of_a_list_names_a_drawing_and_survives_rows_that_do_not_fit():
    assert {one.terminal for one in LIST_VIEWS.values()} == {*LIST_DRAWERS, "table", "list"}
    roles = dict.fromkeys(("title", "text", "column", "done", "start", "patch", "x", "value"), "a")
    for name in LIST_VIEWS:
        view = {"as": name, "y": ["a"], **roles}
        assert "odd" in text_of(
            draw(DisplayValue(view, [{}, {"a": "odd"}, {"a": [{"b": None}]}, 7]))
        )


def test_the_history_shows_any_value_that_was_sent():
    sent = [3, "hi", False, ["a"], {"ticketId": 7}]
    texts = [text_of(draw_sent(FieldSpec.of({}), data)) for data in sent]
    assert texts == ["3", "hi", "No", "a", "Ticket ID 7"]


def test_filters_and_searches_narrow_a_list():
    shown = DisplayValue({"as": "table"}, TASKS)
    slots = {"q": {"as": "search"}, "f": {"as": "filter", "on": "tasks", "field": "column"}}
    assert filtered(shown, slots, {"q": "PAI", "f": "all"}, "tasks").value == TASKS[:1]
    assert filtered(shown, slots, {"f": "done"}, "tasks").value == TASKS[1:]


def test_items_land_where_the_view_says():
    def landed(props, stream, *payloads, shown=None):
        view = {"props": shown or {}, "streams": {"c": {"into": "x", **stream}}}
        return props_with_streams({"x": props}, view, {"c": items(*payloads)})["x"]

    by_id = {"as": "rows", "key": "taskId", "id": "id"}
    news = {"taskId": "a1", "column": "done"}, {"taskId": "c3"}
    assert landed(TASKS, by_id, *news) == [TASKS[0] | {"column": "done"}, TASKS[1], {"id": "c3"}]
    assert landed(TASKS, by_id | {"repaints": [[1, 2]]}, news[0]) == TASKS
    assert landed({"a": 1, "b": 1}, {"as": "merge"}, {"b": 2}) == {"a": 1, "b": 2}
    assert landed("He", {"as": "text"}, "l", "lo") == "Hello"
    chat, said = {"x": {"as": "chat", "text": "text"}}, [{"text": "Hi"}]
    assert landed(said, {"as": "text"}, "Hel", "lo", shown=chat) == [*said, {"text": "Hello"}]
    assert landed(said, {"as": "text", "repaints": [[2, 0]]}, "H", "i", shown=chat) == said
    assert text_of(draw_channel({"as": "document"}, items("Hel", "lo"))) == "Hello"


def test_a_move_asks_for_the_row_and_its_new_column():
    schema = record(taskId=TEXT, fromColumn=TEXT, toColumn=TEXT, position={"type": "integer"})
    [move] = offers({"tasks": TASKS}, label="move", schema=schema)
    move = about(move, "Paint")
    assert {key: one.options for key, one in asked(move).items()} == {
        "toColumn": [("Todo", "todo"), ("Done", "done")]
    }
    sent = {"taskId": "a1", "fromColumn": "todo", "toColumn": "done", "position": 1}
    assert move.payload({"toColumn": "done"}) == sent


def test_each_verb_has_its_form_and_so_has_an_example():
    todos = [{"id": 7, "text": "Milk", "done": False}, {"id": 8, "text": "Milk", "done": True}]
    verbs = {"type": "string", "enum": ["toggle", "delete"]}
    ways = offers({"todos": todos}, label="change", schema=record(action=verbs, id=TEXT))
    assert [about(way, "Milk · Done Yes").payload({}) for way in ways] == [
        {"action": "toggle", "id": "8"},
        {"action": "delete", "id": "8"},
    ]
    [tick] = offers({"todos": todos}, label="toggle", example={"id": 1, "done": True})
    assert about(tick, "Milk · Done No").initial() == {"done": True}


def test_the_card_fills_in_only_what_the_view_names():
    sources = {
        "id": "uuid",
        "at": "now",
        "who": "props.me",
        "tab": "context.tab",
        "lat": "pick.lat",
    }
    view = {"as": "pick", "fields": {key: {"from": sources[key]} for key in sources}}
    entry = {"schema": record(**dict.fromkeys([*sources, "taskId"], TEXT))}
    builder = PayloadBuilder(view, entry, card_of({}, {"me": 7, "tasks": TASKS}), {"tab": "open"})
    assert list(asked(builder)) == ["lat", "taskId"]
    sent = builder.payload({})
    assert UUID(sent.pop("id")).version == 4
    assert datetime.fromisoformat(sent.pop("at")) <= datetime.now(UTC)
    assert sent == {"who": "7", "tab": "open"}
    with pytest.raises(ValueError, match="no value for Tab"):
        PayloadBuilder(view, entry, builder.card).payload({})


@pytest.mark.parametrize(("goal", "said"), [(40, "50 (125% of goal)"), (0, "Raised 50\n")])
def test_a_number_says_how_much_of_its_target_it_is(goal, said):
    assert said in drawn({"raised": 50, "goal": goal})


def test_a_fraction_is_written_as_a_percentage():
    teams = [{"name": "A", "coach": "Al", "note": "New", "winRate": 0.615, "tenureYears": 1}]

    text = drawn({"teams": teams})

    assert "61.5%" in text
    assert "1 year" in text
    assert "1 years" not in text


def test_a_composer_offers_the_suggested_replies_on_one_line():
    props = {"messages": [{"sender": "Al", "text": "Hi"}], "suggestedReplies": ["Hello there."]}
    [send] = offers(props, label="send", schema=record(text=TEXT))

    box = asked(send)["text"]
    assert (box.kind, box.suggestions) == ("line", [("Hello there.", "Hello there.")])


def test_rows_in_groups_name_their_group_and_send_its_id():
    entry = {"label": "remove", "schema": record(aisleId=TEXT, itemId=TEXT)}
    [remove] = offers(AISLES, **entry)

    assert "Milk\nDairy" in drawn(AISLES, view_of(AISLES, actionSpec={"remove": entry}))
    assert about(remove, "Milk").payload({}) == {"aisleId": "a2", "itemId": "i2"}


def test_keys_inside_rows_and_in_one_object_are_suggested():
    props = KITCHEN | {"next": {"job_no": "J-55"}}
    [assign] = offers(props, label="assign", schema=record(dishId=TEXT, job_no=TEXT))

    suggested = {key: field.suggestions for key, field in asked(assign).items()}

    assert suggested == {"dishId": [("d1", "Soup")], "job_no": [("J-55", "J-55")]}


def test_an_id_that_names_no_list_is_suggested_every_key():
    ids = {"type": "array", "items": TEXT}
    [muster] = offers(CREW, label="muster", schema=record(sailorId=TEXT, mateIds=ids))

    assert [field.suggestions for field in asked(muster).values()] == [[*map(tuple, EVERYONE)]] * 2


def test_two_versions_of_a_text_are_drawn_as_a_diff():
    assert "-The tenant shall repair the roof" in drawn(REDLINE).replace("- ", "-")


def test_a_row_that_an_action_leaves_out_cannot_be_picked():
    claims = [{"id": name, "name": name, "status": name} for name in ("Open", "APPROVED")]

    [approve] = offers({"claims": claims}, label="approve", schema=record(id=TEXT))

    assert list(dict(approve.row_picker_spec().options)) == ["Open"]


@pytest.mark.parametrize(
    ("props", "lines"),
    [
        (FOLDERS, ["Papers", "  Letters", "    1914", "Maps"]),
        (STAFF, ["Al", "  Bo"]),
        ({"staff": [{"id": "e1", "name": "Al", "managerId": "e1"}]}, ["Al"]),
    ],
)
def test_a_tree_indents_each_row_under_its_parent(props, lines):
    [key] = props
    view = view_of(props)
    view["props"][key] = {"parent": "managerId"} | view["props"][key] | {"as": "tree"}

    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(draw(card_of(view, props).at(key)))

    assert [line.rstrip() for line in captured.get().splitlines()] == lines


def test_ancestors_are_indented_under_their_child():
    props = {"ancestors": ANCESTORS}
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(draw(card_of(view_of(props), props).at("ancestors")))

    lines = [line.rstrip() for line in captured.get().splitlines()]
    assert [one for one in lines if len(one.strip()) == 2] == ["Al", "  Bo", "    Di", "  Cy"]


def test_rows_that_came_on_a_channel_are_offered_by_name():
    choices = {"choices": "streams.c", "id": "id", "title": "title"}
    view, entry = {"as": "form", "fields": {"callId": choices}}, {"schema": record(callId=TEXT)}
    calls = [StreamItem(seq, "c", {"id": f"c{seq}", "title": f"Call {seq}"}) for seq in (1, 2)]

    builder = PayloadBuilder(view, entry, card_of({}, {}), streams={"c": calls})

    assert dict(asked(builder)["callId"].options) == {"Call 1": "c1", "Call 2": "c2"}


def test_a_channel_with_a_key_keeps_the_last_item_of_each():
    quotes = items(*({"crop": crop, "last": n} for n, crop in enumerate(["Oats", "Rye", "Oats"])))
    view = {"as": "table", "key": "crop", "fields": {"crop": {"as": "text"}}}

    text = text_of(draw_channel(view, quotes))

    assert (text.count("Oats"), text.count("Rye")) == (1, 1)


def test_a_percentage_is_measured_against_its_target_as_it_was_given():
    fields = {"won": {"as": "number", "percent": True, "of": "goal"}}
    shown = DisplayValue({"as": "record", "fields": fields}, {"won": 0.4, "goal": 0.8})

    assert "40% (50% of goal)" in text_of(draw(shown))


@pytest.mark.parametrize(
    ("view", "value", "is_marked"),
    [
        ({"as": "number", "warnAbove": "most"}, 8, True),
        ({"as": "number", "warnAbove": "most"}, 7, False),
        ({"as": "money", "warn": "negative"}, -1, True),
        ({"as": "tags", "warnBelow": "most"}, ["Al"], True),
        ({"as": "text", "warn": "any"}, "Leaks", True),
        ({"as": "text", "warn": "any"}, "No issues", False),
    ],
)
def test_bad_news_is_coloured(view, value, is_marked):
    assert bool(DisplayValue(view, value, {"most": 7}).text.spans) == is_marked
