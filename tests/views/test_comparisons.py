"""Rows and objects that are drawn side by side."""

import pytest

from tests.views.cards import view_of
from tests.views.test_guessed_values import form

REMARK = "Quiet at full speed, though the filter needs changing twice as often as most do."
PUMP = {"name": "Aqua", "flow": 12, "head": 30, "noise": 41, "maker": "Lund"}
PUMPS = [PUMP | {"name": name} for name in ("Aqua", "Brook", "Creek")]
REMARKED = [one | {"summary": REMARK} for one in PUMPS]


@pytest.mark.parametrize(
    ("rows", "intent", "expected"),
    [
        (REMARKED, "", "compare"),
        (REMARKED * 2, "", "list"),
        (REMARKED[:1], "", "list"),
        ([one | {"summary": REMARK * 5} for one in PUMPS], "", "list"),
        ([one | {"grade": "A", "site": "Pit"} for one in PUMPS], "Compare the pumps", "compare"),
        ([one | {"grade": "A", "site": "Pit"} for one in PUMPS], "Service the pumps", "table"),
    ],
)
def test_a_few_rows_with_many_facts_are_compared(rows, intent, expected):
    assert view_of({"pumps": rows}, intent=intent)["props"]["pumps"]["as"] == expected


DRAFTS = [{"id": f"d{at}", "title": f"Draft {at}", "text": REMARK * 5} for at in range(3)]
WEIGHED = [{"name": name, "pros": ["Quiet"], "cons": ["Dear"]} for name in ("Aqua", "Brook")]


@pytest.mark.parametrize(
    ("props", "actions", "intent", "expected"),
    [
        ({"options": DRAFTS}, {}, "", "compare"),
        ({"toasts": DRAFTS}, {"useToast": form("toastId", "text")}, "", "compare"),
        ({"toasts": DRAFTS}, {}, "Three toasts for the wedding", "compare"),
        ({"toasts": DRAFTS}, {}, "Pick a toast", "compare"),
        ({"toasts": [DRAFTS[0] | {"recommended": True}, *DRAFTS[1:]]}, {}, "", "compare"),
        ({"pumps": WEIGHED}, {}, "", "compare"),
        ({"posts": DRAFTS}, {"approve": form("postId")}, "Posts to review", "list"),
        ({"options": [{"name": "Tea", "size": "Large"}] * 2}, {}, "", "table"),
    ],
)
def test_alternatives_to_choose_from_are_compared(props, actions, intent, expected):
    [key] = props

    assert view_of(props, actions, intent=intent)["props"][key]["as"] == expected


def compared(views):
    return [key for key, view in views.items() if view.get("compared")]


def test_objects_of_one_shape_are_compared_wherever_they_are():
    site = {"town": "Ayr", "street": "Quay", "name": "Works"}
    props = {"fitted": PUMP, "site": site, "offered": PUMP | {"warranty": 2}}
    views = view_of(props | {"swaps": [{"reason": "Worn", **props}]})["props"]

    assert compared(views) == compared(views["swaps"]["fields"]) == ["fitted", "offered"]


def test_compared_objects_show_their_short_ids_unless_the_agent_hides_them():
    props = {"one": PUMP | {"id": "p1"}, "other": PUMP | {"id": "p2"}}
    views = view_of(props, view={"props": {"other.id": "hidden"}})["props"]

    assert [views[key]["fields"]["id"]["as"] for key in props] == ["text", "hidden"]


def test_an_agent_can_ask_for_a_comparison_or_for_none():
    props = {"old": {"a": "x"}, "new": {"b": "y"}, "pumps": PUMPS * 3}
    asked = view_of(props, view={"props": dict.fromkeys(props, "compare")})["props"]
    apart = view_of({"old": PUMP, "new": PUMP}, view={"props": {"new": {"compared": False}}})

    assert (compared(asked), asked["pumps"]["as"]) == (["old", "new"], "compare")
    assert compared(apart["props"]) == []


def test_a_list_that_shrinks_to_a_few_rows_keeps_its_view():
    rows = [dict.fromkeys("abcd", at) | {"name": f"Row {at}", "kind": "x"} for at in range(6)]
    before = view_of({"candidates": rows})

    fresh, after = (view_of({"candidates": rows[:3]}, previous=one) for one in (None, before))

    assert [one["props"]["candidates"]["as"] for one in (fresh, after)] == ["compare", "table"]


def test_a_comparison_leaves_out_coordinates():
    facts = {"fee": 900, "spaces": 4, "sound": "Quiet", "lat": 54.1, "lng": -1.8}
    rows = [{"name": name, **facts} for name in ("High Scar", "Nab End")]

    view = view_of({"farms": rows}, view={"props": {"farms": "compare"}})["props"]["farms"]

    assert view["fields"]["lat"] == view["fields"]["lng"] == {"as": "hidden"}
