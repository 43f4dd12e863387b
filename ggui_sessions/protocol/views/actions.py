"""Makes the view of each action: where it goes, what sets it off, and what it asks for."""

from dataclasses import dataclass

from ..documents import Json
from .fields import EDITS, SEARCHES, FieldViews, is_filled, is_required, leaves_of, top_key
from .forms import CONTROL, form_of, questionnaire, with_field
from .gestures import change_of, pick_of
from .nodes import Node
from .references import Listing, Verb, is_id
from .rows import value_at
from .schemas import Schema
from .tables import CardData
from .verbs import VerbForm, split_by_verb, without_fields
from .words import mentions, plain_words, words_of

ACTION_VIEWS = (
    "button",
    "form",
    "steps",
    "search",
    "refresh",
    "composer",
    "row",
    "selection",
    "change",
    "pick",
    "hidden",
)
_DESTROYS = "delete|remove|reject|deny|decline|destroy|revoke|abort|rollback|roll|discard"
_ONLY_MOVES = "move|moved|drag|drop|toggle|check|tick|complete|reorder|uncheck|reopen"
_NEEDS_NO_PAYLOAD = (
    f"{_DESTROYS}|{_ONLY_MOVES}|archive|close|select|open|star|pin|clear|approve|accept|dismiss"
)
FIELDS_PER_STEP = 4
_COMPOSER = {CONTROL: "textarea", "x-placeholder": "Write a message…"}


@dataclass
class PlannedAction:
    """One way to send an action. An action that carries a verb has one for each verb."""

    view: Json
    fields: FieldViews


class ActionViews:
    def __init__(self, card: CardData, listings: list[Listing], enums: Json) -> None:
        self.card, self.listings, self.enums = card, listings, enums
        self.planned: dict[str, list[PlannedAction]] = {}
        # Props that an open form shows, and that would otherwise be there twice.
        self.props_shown: set[Node] = set()

    def of(self, entries: dict[str, Json], wishes: Json) -> Json:
        for name, entry in entries.items():
            self.planned[name] = self._plan(name, entry, wishes.get(name, {}))
        self._open_one_form(wishes)
        views = {}
        for name, ways in self.planned.items():
            for way in ways:
                if way.view.get("form") == entries[name].get("schema"):
                    way.view.pop("form", None)
                if way.view["as"] in ("form", "steps", "search", "row"):
                    self.props_shown |= way.fields.props_shown
            first, *others = (
                {k: v for k, v in way.view.items() if v not in (None, {})} for way in ways
            )
            views[name] = first | ({"also": others} if others else {})
        return views

    def _plan(self, name: str, entry: Json, wish: Json) -> list[PlannedAction]:
        form = form_of(entry, name, self.enums)
        verb = Verb(words_of(name))
        if "also" in wish:
            wishes = [{k: v for k, v in wish.items() if k != "also"}, *wish["also"]]
            return [self._ways(form, verb, entry, one)[0] for one in wishes]
        verbs = split_by_verb(form, entry.get("description", "")) if form else []
        if verbs and not wish.keys() & {"as", "fields"}:
            ways = [way for one in verbs for way in self._ways_of_verb(one, verb, entry, wish)]
            if any(way.fields.listing for way in ways):
                return ways
        return self._ways(form, verb, entry, wish)

    def _ways_of_verb(
        self, one: VerbForm, name: Verb, entry: Json, wish: Json
    ) -> list[PlannedAction]:
        """Of the optional fields, each verb keeps those that it can mean."""
        own = words_of(one.verb)
        verb = Verb((*own[:1], *name.words, *own[1:], *own[:1]))
        carried = {"fields": {one.field: {"value": one.verb}}, "label": one.label}
        carried |= {"on": wish["on"]} if "on" in wish and not verb.creates() else {}
        form = one.form
        if verb.is_one_of("add|create|new|clear"):
            ids = [p for p, n in leaves_of(form, verb).items() if is_id(n) and not is_required(n)]
            form = without_fields(form, ids[:1])
        ways = self._ways(form, verb, entry, carried)
        if verb.is_one_of(_NEEDS_NO_PAYLOAD):
            ways = ways[:1]
            fields = ways[0].fields
            is_bare = ways[0].view["as"] == "change" or not verb.is_one_of("move")
            needless = [
                path for path, node in fields.asked.items() if not is_required(node) and is_bare
            ]
            ways[0].view["form"] = without_fields(form, needless)
            for path in needless:
                fields.leaves.pop(path)
                ways[0].view["fields"].pop(path, None)
        elif len(ways) > 1 and ways[0].view["as"] == "change":
            ways = ways[1:] if self._has_verb(form, one.field, _ONLY_MOVES) else ways
        return ways

    @staticmethod
    def _has_verb(form: Json, field: str, verbs: str) -> bool:
        carrier = Schema(form).fields[field]
        return not carrier.options or any(
            Verb(words_of(str(v))).is_one_of(verbs) for v, _ in carrier.options
        )

    def _ways(self, form: Json | None, verb: Verb, entry: Json, wish: Json) -> list[PlannedAction]:
        form = self._with_questions(form) if form else form
        for path, field in wish.get("fields", {}).items():
            said = {
                "title": field.get("label"),
                "description": field.get("help"),
                CONTROL: field.get("as"),
            }
            if form and (said := {word: value for word, value in said.items() if value}):
                form = with_field(form, path, lambda part, said=said: part | said)  # type: ignore[misc]

        def plan() -> PlannedAction:
            fields = FieldViews(
                leaves_of(form, verb) if form else {}, verb, self.card, self.listings, wish
            )
            is_danger = verb.is_one_of(_DESTROYS) or (
                verb.words[:1] == ("cancel",) and entry.get("confirm")
            )
            view = {"as": "button", "on": None, "fields": fields.views, "form": form}
            return PlannedAction(view | ({"tone": "danger"} if is_danger else {}), fields)

        way = plan()
        ways = [way]
        if listing := way.fields.listing:
            way.view |= {"as": "selection" if way.fields.takes_many else "row", "on": listing.path}
            may_change = wish.get("as") in (None, "change") and not way.fields.takes_many
            if may_change and (change := change_of(listing, way.fields.asked, verb)):
                self._apply(way, change | {"as": "change"})
                # What else the action can change, or a time that is easier typed, needs a form too.
                has_more = any(
                    is_required(n) or not verb.is_one_of(_ONLY_MOVES)
                    for n in way.fields.asked.values()
                )
                is_typed_too = listing.view["as"] == "calendar" or (
                    has_more and verb.is_one_of(EDITS)
                )
                if is_typed_too and "as" not in wish:
                    ways.append(other := plan())
                    other.view |= {"as": "row", "on": listing.path}
                    for path, field in change["fields"].items():
                        starts = (
                            {"initial": field["from"]} if field["from"].startswith("row.") else {}
                        )
                        other.fields.views[path] = other.fields.views.get(path, {}) | starts
        elif wish.get("as") in (None, "pick") and (
            pick := pick_of(way.fields.asked, verb, self.listings)
        ):
            self._apply(way, pick | {"as": "pick"})
        else:
            way.view |= self._placement(way.fields, verb, wish)
        for one in ways:
            one.view |= {k: v for k, v in wish.items() if k not in ("fields", "steps", "also")}
            self._finish(one, entry, verb, wish)
        return ways

    @staticmethod
    def _apply(way: PlannedAction, gesture: Json) -> None:
        way.fields.views |= gesture.pop("fields")
        way.view |= gesture

    def _placement(self, fields: FieldViews, verb: Verb, wish: Json) -> Json:
        asked = fields.asked
        if asked and verb.is_one_of(SEARCHES) and "as" not in wish:
            return {"as": "search"}
        if not asked and verb.is_one_of("refresh|reload|apply") and len(verb.words) <= 2:
            return {"as": "refresh"}
        chat = next((one for one in self.listings if one.view["as"] == "chat"), None)
        texts = [
            node for node in asked.values() if node.type == "string" and not node.schema.options
        ]
        is_taken = any(
            way.view["as"] == "composer" for ways in self.planned.values() for way in ways
        )
        speaks = verb.is_one_of("send|say|reply|post|ask|chat|comment|message|respond|submit|add")
        if chat and (
            wish.get("as") == "composer" or (texts and speaks and len(asked) <= 3 and not is_taken)
        ):
            return (
                {"as": "composer", "on": chat.path} if wish.get("as") in (None, "composer") else {}
            )
        return {}

    def _finish(self, way: PlannedAction, entry: Json, verb: Verb, wish: Json) -> None:
        view, asked = way.view, way.fields.asked
        defaults = [node for node in asked.values() if node.schema.get("default") is not None]
        # Settings and search terms stay as they were sent, while other forms are emptied.
        if way.fields.edits or view["as"] == "search" or (asked and 2 * len(defaults) > len(asked)):
            view.setdefault("keep", True)
        form = view["form"]
        only = next(iter(asked.values())) if len(asked) == 1 else None
        if only and "schema" not in entry and only.depth == 1 and only.type != "boolean":
            view["form"] = form | {"required": [only.key]}
        if view["as"] == "composer" and form:
            texts = [
                path
                for path, node in asked.items()
                if node.type == "string" and not node.schema.options
            ]
            named = [
                path
                for path in texts
                if asked[path].named("text|message|content|body|comment|reply")
            ]
            if texts:
                view.setdefault("text", (named or texts)[0])
                view["form"] = with_field(view["form"], view["text"], lambda part: part | _COMPOSER)
        is_long = mentions("wizard|step.by.step|multi.?step|onboarding|in steps", self.card.intent)
        if (
            "steps" in wish
            or view["as"] == "steps"
            or (
                is_long
                and view["as"] == "button"
                and "as" not in wish
                and len(asked) > FIELDS_PER_STEP
            )
        ):
            view |= {"steps": wish.get("steps") or _steps_of(asked)} if asked else {}
            view["as"] = wish.get("as", "steps") if asked else "button"

    def _with_questions(self, form: Json) -> Json:
        listing = next((one for one in self.listings if one.table.node.has_word("questions")), None)
        field = Node("", Schema(form)).field_named("answers|responses")
        if not (listing and field and listing.table.id and listing.table.title):
            return form
        questions = [
            q for q in value_at(self.card.props, listing.path) or [] if isinstance(q, dict)
        ]
        asked = questionnaire(
            field, questions[:100], id_key=listing.table.id, title=listing.table.title
        )
        if not (asked and questions):
            return form
        self.props_shown.add(listing.table.node)
        return with_field(form, field.key, lambda _: asked)

    def _open_one_form(self, wishes: Json) -> None:
        """The first action's form is open from the start, or the only form if it is harmless."""
        ways = [(name, way) for name, ways in self.planned.items() for way in ways]
        if any(way.view["as"] in ("form", "steps", "composer") for _, way in ways):
            return
        buttons = [(name, way) for name, way in ways if way.view["as"] == "button"]
        forms = [(name, way) for name, way in buttons if way.fields.asked]
        if not forms or "as" in wishes.get(forms[0][0], {}):
            return
        way = forms[0][1]
        is_alone = len(forms) == 1 and "tone" not in way.view
        fills_the_card = any(one.view["as"] in ("board", "calendar") for one in self.listings)
        if (way is buttons[0][1] or is_alone) and not (
            fills_the_card and len(way.fields.asked) > 1
        ):
            way.view["as"] = "form"


def _steps_of(asked: dict[str, Node]) -> list[Json]:
    """Each group of fields is a step, and loose fields go a few to a step."""
    steps: list[Json] = []
    loose: Json | None = None
    for key in dict.fromkeys(map(top_key, asked.values())):
        if key not in asked:
            steps.append({"title": plain_words(key), "fields": [key]})
            loose = None
        elif loose and len(loose["fields"]) < FIELDS_PER_STEP:
            loose["fields"].append(key)
        else:
            steps.append(loose := {"title": f"Step {len(steps) + 1}", "fields": [key]})
    return steps


def unfinishable(name: str, way: PlannedAction) -> list[tuple[str, str]]:
    """What a person could not do with this action, each with a path and how to mend it."""
    problems = []
    for path, node in way.fields.asked.items():
        view = way.fields.views.get(path, {})
        place = f"view.actions.{name}.fields.{path}".rstrip(".")
        is_listed = (node.item if node.type == "array" else node).schema.options
        if (
            is_id(node)
            and not is_listed
            and not is_filled(view)
            and not view.keys() & {"choices", "initial"}
        ):
            message = (
                f"Nothing on the card holds `{path or name}`, so the person has to type an id. "
                'Put it in the props, and say where: "row.FIELD" or "props.PATH".'
            )
            problems.append((place, message))
        elif node.type in ("object", None) and not (
            node.fields or node.schema.is_map or node.schema.branches or is_listed
        ):
            message = (
                f"`{path or name}` has no type or properties, so the person has to write JSON. "
                "Give it a schema or an example."
            )
            problems.append((f"actionSpec.{name}.schema", message))
    return problems
