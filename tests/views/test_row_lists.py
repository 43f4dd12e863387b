"""Lists in a form that are about a card's rows: an entry for each row, and the rows in an order."""

import pytest

from ggui_sessions.protocol.views import keeps_view, summarize_view
from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.cards import made, view_of

PUPILS = {"pupils": [{"id": "p1", "name": "Al"}, {"id": "p2", "name": "Bo"}]}
BY_NAME = [{"const": "p1", "title": "Al"}, {"const": "p2", "title": "Bo"}]
GRADE = record("pupilId", "grade", pupilId=TEXT, grade=WHOLE)
GRADES = record("grades", grades=many(GRADE))


def field_of(view, action, key):
    return view["actions"][action]["form"]["properties"][key]


def test_a_list_of_answers_about_rows_starts_with_an_entry_for_each_row():
    card = made(PUPILS, {"submit": GRADES})

    grades = field_of(card.view, "submit", "grades")
    assert grades["default"] == [{"pupilId": "p1"}, {"pupilId": "p2"}]
    assert grades["items"]["properties"]["pupilId"]["anyOf"] == BY_NAME
    assert card.view["props"]["pupils"] == {"as": "hidden"}
    assert card.warnings == []


@pytest.mark.parametrize(
    ("name", "entry"),
    [("addToTeam", GRADE), ("expel", record("pupilId", pupilId=TEXT, reason=TEXT))],
)
def test_a_list_that_is_about_some_rows_starts_empty_and_offers_them_by_name(name, entry):
    view = view_of(PUPILS, {name: record("entries", entries=many(entry))})

    entries = field_of(view, name, "entries")
    assert "default" not in entries
    assert entries["items"]["properties"]["pupilId"]["anyOf"] == BY_NAME


def test_rows_with_more_to_show_stay_a_table_and_their_form_follows_them():
    before = {"pupils": [row | {"absences": 3, "fee": 20} for row in PUPILS["pupils"]]}
    after = {"pupils": [row | {"id": row["id"] + "0"} for row in before["pupils"]]}

    view = view_of(before, {"submit": GRADES})

    assert view["props"]["pupils"]["as"] == "table"
    assert not keeps_view(view, before, after)


def test_an_entrys_id_that_names_no_list_is_warned_of_and_never_guessed():
    entry = record("courseId", "grade", courseId=TEXT, grade=WHOLE)

    card = made(PUPILS, {"submit": record("grades", grades=many(entry))})

    grades = field_of(card.view, "submit", "grades")
    assert "default" not in grades
    assert grades["items"]["properties"]["courseId"]["type"] == "string"
    assert ["`courseId`" in one.message for one in card.warnings] == [True]


@pytest.mark.parametrize(
    ("name", "key", "limits"),
    [("reorder", "pupilIds", {}), ("send", "ranking", {}), ("save", "order", {"minItems": 2})],
)
def test_an_order_of_rows_is_a_choice_for_each_place(name, key, limits):
    card = made(PUPILS, {name: record(key, **{key: many(TEXT) | limits})})

    order = field_of(card.view, name, key)
    assert [place["anyOf"] for place in order["prefixItems"]] == [BY_NAME, BY_NAME]
    assert (order["default"], order["uniqueItems"]) == (["p1", "p2"], True)
    assert card.warnings == []


@pytest.mark.parametrize(("name", "fewest"), [("reorder", 2), ("rank", None)])
def test_only_a_list_that_is_rearranged_must_keep_all_its_rows(name, fewest):
    view = view_of(PUPILS, {name: record("pupilIds", pupilIds=many(TEXT))})

    assert field_of(view, name, "pupilIds").get("minItems") == fewest


def test_to_reorder_stock_is_to_select_what_to_buy():
    props = {"products": [row | {"inStock": 2} for row in PUPILS["pupils"]]}

    view = view_of(props, {"reorder": record("productIds", productIds=many(TEXT))})

    assert view["actions"]["reorder"]["as"] == "selection"


def test_an_order_is_kept_when_the_agent_sends_the_view_back():
    actions = {"reorder": record("pupilIds", pupilIds=many(TEXT))}
    view = view_of(PUPILS, actions)

    again = view_of(PUPILS, actions, view=summarize_view(view, PUPILS))

    assert again["actions"] == view["actions"]


def test_an_order_for_goods_is_no_order_of_rows():
    view = view_of(PUPILS, {"place": record("order", order=many(TEXT))})

    assert "prefixItems" not in str(view)


def test_an_entry_shows_its_rows_facts_and_the_rows_are_no_chart():
    props = {"pupils": [row | {"heightCm": 120 + at} for at, row in enumerate(PUPILS["pupils"])]}

    view = view_of(props, {"submit": GRADES})

    names = field_of(view, "submit", "grades")["items"]["properties"]["pupilId"]["anyOf"]
    assert [one["title"] for one in names] == ["Al · Height: 120 cm", "Bo · Height: 121 cm"]
    assert view["props"]["pupils"] == {"as": "hidden"}


def test_an_entry_never_shows_its_rows_secret():
    props = {"pupils": [row | {"pin": "hunter2"} for row in PUPILS["pupils"]]}
    pupil = record(id=TEXT, name=TEXT, pin=TEXT | {"format": "password"})

    view = view_of(props, {"submit": GRADES}, schemas={"pupils": many(pupil)})

    assert "hunter2" not in str(view)


@pytest.mark.parametrize(("key", "names"), [("lines", ["Nut", "Bolt"]), ("parts", [])])
def test_an_entry_picks_its_row_by_a_key_unless_the_form_rewrites_that_list(key, names):
    props = {"parts": [{"sku": "N-1", "name": "Nut"}, {"sku": "B-2", "name": "Bolt"}]}
    entry = record("sku", "quantity", sku=TEXT, quantity=WHOLE)
    schema = record(key, **{key: many(entry)})

    form = view_of(props, {"order": schema})["actions"]["order"].get("form", schema)

    choices = form["properties"][key]["items"]["properties"]["sku"].get("anyOf", [])
    assert [one["title"] for one in choices] == names


@pytest.mark.parametrize(("said", "start"), [("Ids in order", ["p1", "p2"]), ("Ids to buy", None)])
def test_a_description_can_say_that_a_list_is_an_order_of_rows(said, start):
    schema = record("order", order=many(TEXT | {"description": said}))

    form = view_of(PUPILS, {"save": schema})["actions"]["save"].get("form", schema)

    assert form["properties"]["order"].get("default") == start


@pytest.mark.parametrize(
    ("name", "start"),
    [("save", [{"region": one, "goal": 5} for one in ("East", "West")]), ("add", None)],
)
def test_entries_name_rows_that_have_no_id_by_their_title(name, start):
    props = {"sales": [{"region": one, "sold": 4, "goal": 5} for one in ("East", "West")]}
    schema = record("goals", goals=many(record("region", "goal", region=TEXT, goal=WHOLE)))

    form = view_of(props, {name: schema})["actions"][name].get("form", schema)

    assert form["properties"]["goals"].get("default") == start


@pytest.mark.parametrize(
    ("rows", "more", "name", "intent", "is_ordered"),
    [
        ("slides", {}, "saveOrder", "", True),
        ("pupils", {"position": 1}, "updateOrder", "", True),
        ("pupils", {}, "saveOrder", "Rearrange the queue", True),
        ("pupils", {}, "setRunningOrder", "", True),
        ("pupils", {}, "saveSequence", "", True),
        ("tests", {}, "saveOrder", "New order for the lab", False),
        ("tracks", {"price": 2}, "saveOrder", "", False),
        ("tracks", {}, "placeOrder", "", False),
    ],
)
def test_an_order_that_is_saved_is_a_sequence_unless_it_may_be_a_purchase(
    rows, more, name, intent, is_ordered
):
    key = f"{rows[:-1]}Ids"
    props = {rows: [row | more for row in PUPILS["pupils"]]}

    view = view_of(props, {name: record(key, **{key: many(TEXT)})}, intent=intent)

    assert view["actions"][name]["as"] == ("form" if is_ordered else "selection")
    assert ("prefixItems" in str(view)) == is_ordered


@pytest.mark.parametrize(
    ("name", "starts"), [("save", True), ("saveSettings", True), ("add", False)]
)
def test_entries_with_some_of_a_lists_columns_edit_its_rows(name, starts):
    held = [{"key": "host", "value": "a"}, {"key": "port", "value": "b"}]
    props = {"settings": [row | {"label": row["key"].title()} for row in held]}
    entry = record("key", "value", key=TEXT, value=TEXT)

    view = view_of(props, {name: record("changes", changes=many(entry))})

    form = view["actions"][name].get("form", {"properties": {"changes": {}}})
    assert form["properties"]["changes"].get("default") == (held if starts else None)


@pytest.mark.parametrize(
    ("key", "intent", "start"),
    [
        ("order", "Plan the agenda", ["p1", "p2"]),
        ("order", "Order the concert programme", ["p1", "p2"]),
        ("order", "Order for the lunch program", None),
        ("sequence", "", ["p1", "p2"]),
        ("order", "", None),
    ],
)
def test_the_field_may_say_that_an_order_is_saved(key, intent, start):
    schema = record(key, **{key: many(TEXT)})

    form = view_of(PUPILS, {"save": schema}, intent=intent)["actions"]["save"].get("form", schema)

    assert form["properties"][key].get("default") == start


@pytest.mark.parametrize(
    ("draft", "shown_as", "control"),
    [
        ("Good", "hidden", None),
        ("Has worked hard all term, and reads aloud well.", "table", "textarea"),
    ],
)
def test_sentences_stay_in_their_list_and_get_room_for_an_answer(draft, shown_as, control):
    props = {"pupils": [row | {"first": draft} for row in PUPILS["pupils"]]}
    entry = record("pupilId", "text", pupilId=TEXT, text=TEXT)

    view = view_of(props, {"save": record("edits", edits=many(entry))})

    fields = view["actions"]["save"]["form"]["properties"]["edits"]["items"]["properties"]
    assert view["props"]["pupils"]["as"] == shown_as
    assert fields["text"].get("x-control") == control


def test_a_diff_stays_in_sight_while_each_change_is_judged():
    props = {"pupils": [row | {"before": "a\nb", "after": "a\nc"} for row in PUPILS["pupils"]]}
    entry = record("pupilId", "verdict", pupilId=TEXT, verdict=TEXT)
    actions = {"submit": record("verdicts", verdicts=many(entry))}

    assert view_of(props, actions)["props"]["pupils"]["as"] == "diff"


@pytest.mark.parametrize(("more", "most"), [({}, 2), ({"date": TEXT}, None)])
def test_no_entry_can_be_added_once_each_row_has_one_unless_entries_are_dated(more, most):
    entry = record("pupilId", "grade", pupilId=TEXT, grade=WHOLE, **more)

    view = view_of(PUPILS, {"submit": record("grades", grades=many(entry))})

    assert field_of(view, "submit", "grades").get("maxItems") == most


def test_entries_that_are_named_like_their_list_and_ask_for_more_are_one_for_each_row():
    entry = record("id", "grade", id=TEXT, grade=WHOLE)

    view = view_of(PUPILS, {"submit": record("pupils", pupils=many(entry))})

    assert field_of(view, "submit", "pupils")["default"] == [{"id": "p1"}, {"id": "p2"}]
    assert view["props"]["pupils"] == {"as": "hidden"}


def test_entries_do_not_repeat_the_facts_of_a_list_that_stays_for_its_buttons():
    props = {"pupils": [row | {"house": "Red"} for row in PUPILS["pupils"]]}

    view = view_of(props, {"submit": GRADES, "call": record("pupilId", pupilId=TEXT)})

    assert view["props"]["pupils"]["as"] == "table"
    assert field_of(view, "submit", "grades")["items"]["properties"]["pupilId"]["anyOf"] == BY_NAME


def test_rows_that_entries_name_by_a_quoted_id_are_no_chart():
    rows = [{"id": f"s{at}", "name": name, "score": at} for at, name in enumerate("ABC")]
    entry = record("studentId", "grade", studentId=TEXT, grade=WHOLE)

    view = view_of({"students": rows}, {"submit": record("grades", grades=many(entry))})

    assert view["props"]["students"] == {"as": "hidden"}


@pytest.mark.parametrize(
    ("key", "words", "is_ordered"),
    [("ranking", {}, True), ("picks", {"title": "Two, best first"}, True), ("picks", {}, False)],
)
def test_a_ranking_of_an_enum_is_a_choice_for_each_place(key, words, is_ordered):
    picks = many({"enum": ["Tea", "Milk", "Juice"]}) | {"minItems": 2, "maxItems": 2} | words

    view = view_of({}, {"vote": record(key, **{key: picks})})

    form = view["actions"]["vote"].get("form", {"properties": {key: {}}})
    places = form["properties"][key].get("prefixItems", [])
    offered = [[one["const"] for one in place["anyOf"]] for place in places]
    assert offered == ([["Tea", "Milk", "Juice"]] * 2 if is_ordered else [])


def test_a_field_whose_title_names_a_rows_number_offers_the_rows():
    tickets = [{"ticketNo": 11, "name": "Al"}, {"ticketNo": 14, "name": "Bo"}]
    prize = WHOLE | {"title": "First prize (ticket number)"}

    view = view_of({"tickets": tickets}, {"publish": record("firstPrize", firstPrize=prize)})

    field = view["actions"]["publish"]["fields"]["firstPrize"]
    assert (field["choices"], field["id"]) == ("props.tickets", "ticketNo")
