"""The `view` that an agent sends: it wins, a wrong one is named, and nothing makes it crash."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import LIST_VIEWS, keeps_view, summarize_view
from ggui_sessions.protocol.views.actions.planning import ACTION_VIEWS
from ggui_sessions.protocol.views.hints.props import SCALAR_VIEWS
from tests.e2e.card.schemas import TEXT, record
from tests.views.cards import has, view_of

PROPS = {
    "title": "Costs",
    "etag": "x1",
    "cost": [{"team": "Ops", "spent": 5, "stage": "new"}],
    "order": {"lines": [{"item": "Mug", "count": 1}]},
}
ACTIONS = {"pay": record(team=TEXT, note=TEXT)}
STREAMS = {"said": {"schema": TEXT}}


def hinted(view):
    return view_of(PROPS, ACTIONS, streams=STREAMS, view=view)


def test_choices_can_come_from_a_prop_with_an_empty_name():
    hints = {"actions": {"pay": {"fields": {"team": {"choices": "props."}}}}}

    view = view_of({"": [{"id": "a", "name": "Ops"}]}, ACTIONS, view=hints)

    assert view["actions"]["pay"]["fields"]["team"]["choices"] == "props."


def test_a_hint_wins_and_the_rest_is_still_guessed():
    props = {"cost": {"as": "Chart", "kind": "pie"}, "etag": "text", "order.lines": "list"}

    view = hinted({"title": "Spending", "props": props})

    has(view["props"]["cost"], **{"as": "chart"}, kind="pie", x="team", y=["spent"])
    assert (view["title"], view["props"]["title"]) == ("Spending", {"as": "subtitle"})
    assert view["props"]["etag"] == {"as": "text"}
    assert view["props"]["order"]["fields"]["lines"]["as"] == "list"


def test_a_list_of_fields_shows_only_those_in_that_order():
    fields = hinted({"props": {"cost": {"as": "table", "fields": ["spent", "team"]}}})["props"][
        "cost"
    ]["fields"]

    assert [(key, field["as"]) for key, field in fields.items()] == [
        ("spent", "money"),
        ("team", "text"),
        ("stage", "hidden"),
    ]


@pytest.mark.parametrize(
    ("view", "path", "advice"),
    [
        ({"prop": {}}, "view.prop", "Did you mean props?"),
        ({"context": {"tab": "hidden"}}, "view.context.tab", "The card has none"),
        ({"props": {"costs": "table"}}, "view.props.costs", "title, etag, cost, order"),
        ({"props": {"cost": "kanban"}}, "view.props.cost", "board"),
        ({"props": {"title": {"as": "board"}}}, "view.props.title.as", "text, prose"),
        ({"props": {"cost": {"as": "chart", "kind": "donut"}}}, "view.props.cost.kind", "pie"),
        (
            {"props": {"cost": {"as": "board", "column": "state"}}},
            "view.props.cost.column",
            "Did you mean stage?",
        ),
        (
            {"props": {"cost": {"as": "board", "splitBy": "stage"}}},
            "view.props.cost.splitBy",
            "column",
        ),
        ({"props": {"cost": {"title": "teams"}}}, "view.props.cost.title", "Did you mean team?"),
        ({"props": {"cost": {"title": "x"}}}, "view.props.cost.title", "`label` gives a heading"),
        ({"props": {"cost": {"columns": [{"key": "x"}]}}}, "view.props.cost.columns", "team"),
        (
            {"props": {"cost": {"as": "board", "columns": "etag"}}},
            "view.props.cost.columns",
            "cost, order.lines",
        ),
        (
            {"actions": {"pay": {"fields": {"note": {"choices": ["a", "b"]}}}}},
            "view.actions.pay.fields.note.choices",
            '"enum"',
        ),
        ({"props": {"cost": "calendar"}}, "view.props.cost.start", "team, spent, stage"),
        ({"streams": {"said": {"into": "messages"}}}, "view.streams.said.into", "cost"),
        ({"actions": {"pay": {"on": "title"}}}, "view.actions.pay.on", "cost, order.lines"),
        (
            {"actions": {"pay": {"fields": {"team": "team"}}}},
            "view.actions.pay.fields.team",
            "row.FIELD",
        ),
        (
            {"actions": {"pay": {"fields": {"team": "row.name"}}}},
            "view.actions.pay.fields.team",
            "team, spent",
        ),
    ],
)
def test_a_wrong_view_is_refused_with_its_path_and_the_choices(view, path, advice):
    with pytest.raises(GguiError) as caught:
        hinted(view)

    [violation] = caught.value.violations
    assert violation.field == path
    assert advice in violation.message
    assert str(violation) in caught.value.message


def test_a_repaint_keeps_the_view_while_the_data_keeps_its_outline():
    before = {"count": 5, "currency": "EUR", "rows": [{"item": "A", "price": 1.5}]}
    view = view_of(before)

    assert keeps_view(view, before, before | {"count": 6, "rows": [{"item": "B", "price": 2.5}]})
    assert not keeps_view(view, before, before | {"currency": "GBP"})
    assert not keeps_view(view, before, before | {"rows": [{"item": "B", "lat": 1, "lng": 2}]})


QUESTIONS = [{"id": "q1", "question": "Why?", "type": "text"}]
TASKS = [{"id": 1, "title": "A", "status": "new", "cost": 5, "owner": {"name": "Al", "age": 3}}]


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ({"result": "https://x.co/a.png"}, {"result": "https://x.co/a.pdf"}),
        ({"tasks": TASKS, "columns": ["new", "old"]}, {"columns": ["new", "done"]}),
        ({"questions": QUESTIONS}, {"questions": [QUESTIONS[0] | {"id": "q2"}]}),
        (
            {"a": {"b": {"currency": "EUR", "lines": TASKS}}},
            {"a": {"b": {"currency": "JPY", "lines": TASKS}}},
        ),
    ],
)
def test_a_repaint_outdates_a_view_that_holds_or_depends_on_the_changed_value(before, change):
    visible = {key: {"label": "Shown"} for key in change}
    actions = {
        "submit": record("answers", answers={"type": "object", "additionalProperties": TEXT})
    }

    view = view_of(before, actions, view={"props": visible})

    assert not keeps_view(view, before, before | change)


@pytest.mark.parametrize(
    ("value", "hint", "expected"),
    [
        (TASKS, {"as": "chart", "title": "Cost by task"}, {"label": "Cost by task", "title": None}),
        (TASKS, {"as": "table", "title": "Cost"}, {"label": "Cost", "title": "title"}),
        (TASKS, {"as": "chart", "title": "Cost (%)"}, {"label": "Cost (%)"}),
        (TASKS, {"as": "table", "groupBy": "status"}, {"group": "status"}),
        (TASKS, {"as": "board", "groupBy": "title"}, {"column": "title"}),
        (TASKS, {"as": "chart", "xKey": "status", "yField": "cost"}, {"x": "status"}),
        (TASKS, {"as": "chart", "kind": "Pie"}, {"kind": "pie"}),
        (TASKS, {"as": "chart", "series": ["cost"]}, {"y": ["cost"], "series": None}),
        (TASKS, {"as": "chart", "series": ["status"]}, {"series": "status"}),
        (
            TASKS,
            {"as": "board", "columns": [{"id": "new", "title": "Inbox"}]},
            {"columns": [{"value": "new", "label": "Inbox"}]},
        ),
        ("Text", {"as": "document", "title": "Notes"}, {"label": "Notes"}),
        (5, {"as": "figures", "title": "Open"}, {"as": "number", "label": "Open"}),
        (
            {"now": 5, "then": 4},
            {"as": "figures", "value": "now"},
            {"fields": {"now": {"as": "number"}, "then": {"as": "hidden"}}},
        ),
        (["Milk", "Eggs"], "checklist", {"as": "checklist", "title": "value"}),
    ],
)
def test_other_ways_to_write_a_hint_are_taken(value, hint, expected):
    has(view_of({"data": value}, view={"props": {"data": hint}})["props"]["data"], **expected)


def test_a_column_may_have_a_label_and_may_lie_inside_a_field():
    hint = {"as": "table", "columns": [{"key": "title", "label": "Task"}, "owner.name"]}

    fields = view_of({"tasks": TASKS}, view={"props": {"tasks": hint}})["props"]["tasks"]["fields"]

    assert [key for key, field in fields.items() if field["as"] != "hidden"] == ["title", "owner"]
    assert fields["title"]["label"] == "Task"
    assert fields["owner"]["fields"] == {"name": {"as": "text"}, "age": {"as": "hidden"}}


def test_choices_that_are_written_out_are_those_of_the_prop_that_lists_them():
    view = {"actions": {"pay": {"fields": {"note": {"choices": ["a", "b"]}}}}}

    made = view_of({"kinds": ["a", "b"]}, ACTIONS, view=view)

    assert made["actions"]["pay"]["fields"]["note"]["choices"] == "props.kinds"


FIELD_NAMES = """id title name status column columns cards done start end date lat lng location
patch value text role messages series labels data questions options answers price currency unit
progress image task_id tasks steps action type a.b 0 ( é"""
NAMES = st.sampled_from([*FIELD_NAMES.split(), ""])
SCALARS = st.sampled_from(
    [None, True, 0, 1.5, 10**30, "", "a", "2031-03-04", "https://a.example/b.png", "x\ny"]
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=5),
    max_leaves=12,
)
ROWS = st.lists(st.dictionaries(NAMES, VALUES | SCALARS, max_size=5), max_size=3)
CARDS = st.fixed_dictionaries(
    {
        "props": st.dictionaries(NAMES, ROWS | VALUES, max_size=4),
        "actions": st.dictionaries(
            st.sampled_from(["move", "toggle", "send", "save", "select", "_"]),
            st.fixed_dictionaries({"example": st.dictionaries(NAMES, VALUES, max_size=3) | VALUES}),
            max_size=2,
        ),
        "streams": st.dictionaries(
            NAMES, st.fixed_dictionaries({"schema": st.just({}), "example": VALUES}), max_size=2
        ),
        "intent": st.sampled_from(["", "A kanban board", "chart", "calendar wizard"]),
    }
)
WORDS = NAMES | st.sampled_from(
    [
        *LIST_VIEWS,
        *SCALAR_VIEWS,
        *ACTION_VIEWS,
        *["row.id", "props.tasks", "ask", "now", "hidden", "record", "log"],
    ]
)
OPTIONS = NAMES | st.sampled_from(
    [
        "as",
        "on",
        "into",
        "fields",
        "x",
        "y",
        "from",
        "choices",
        "initial",
        "within",
        "header",
        "names",
        "also",
        "item",
    ]
)
HINTS = st.recursive(
    WORDS | SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(OPTIONS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(CARDS)
def test_any_card_gets_a_view_which_can_be_sent_back(card):
    summary = summarize_view(view_of(**card), card["props"])

    again = summarize_view(view_of(**card, view=summary), card["props"])

    for section in ("props", "actions", "streams"):
        kinds = [
            {name: one["as"] for name, one in view.get(section, {}).items()}
            for view in (summary, again)
        ]
        assert kinds[0] == kinds[1]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(CARDS, st.data())
def test_any_hint_is_taken_or_refused_with_a_path(card, data):
    sections = [section for section in ("props", "actions", "streams") if card[section]]
    entries = {
        key: st.dictionaries(st.sampled_from(list(card[key])), WORDS | HINTS) for key in sections
    }
    try:
        view = view_of(**card, view=data.draw(st.fixed_dictionaries(entries)))
    except GguiError as error:
        paths = [violation.field for violation in error.violations]
        assert paths
        assert all(path.startswith("view.") for path in paths)
    else:
        assert all("as" in entry for key in sections for entry in view[key].values())


@pytest.mark.parametrize(
    ("name", "role"), [("gantt", "group"), ("table", "group"), ("calendar", "category")]
)
def test_within_a_plain_field_groups_the_rows_and_loses_none(name, role):
    props = {"visits": [{"name": "Al", "room": "North", "start": "2031-03-04T12:00"}]}

    view = view_of(props, view={"props": {"visits": {"as": name, "within": "room"}}})

    has(view["props"]["visits"], within=None, **{role: "room"})


@pytest.mark.parametrize("row", [{"name": "Al"}, {"name": "Al", "room": {"floor": 1}}])
def test_within_a_field_that_holds_no_list_is_refused(row):
    with pytest.raises(GguiError, match="within"):
        view_of({"visits": [row]}, view={"props": {"visits": {"within": "room"}}})


@pytest.mark.parametrize("option", ["group", "row", "laneBy"])
def test_a_gantt_charts_lanes_are_its_groups(option):
    props = {"hires": [{"name": "Al", "car": "Van", "start": "2031-03-04"}]}

    view = view_of(props, view={"props": {"hires": {"as": "gantt", option: "car"}}})

    has(view["props"]["hires"], group="car")


@pytest.mark.parametrize(
    ("label", "title", "heading"), [("stage", "stage", None), ("Stage", "team", "Stage")]
)
def test_a_label_that_is_the_key_of_a_field_names_the_rows(label, title, heading):
    view = hinted({"props": {"cost": {"as": "list", "label": label}}})

    has(view["props"]["cost"], title=title, label=heading)


def test_a_view_that_is_sent_back_still_lets_a_tick_be_taken_away():
    props = {"checks": [{"id": one, "text": one, "done": False} for one in "ab"]}
    tick = {"tick": record("id", "done", id=TEXT, done={"type": "boolean"})}
    view = view_of(props, tick)

    assert view["actions"]["tick"]["as"] == "change"
    assert view_of(props, tick, view=summarize_view(view, props))["actions"] == view["actions"]
