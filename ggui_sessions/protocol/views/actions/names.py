"""Interprets an action's name, such as `moveTask`: what it does, and which list it does that to."""

from dataclasses import dataclass

from ..nodes import Node
from ..props.tables import Listing
from ..words import is_one_of, singular

ANY_ROW = "item|row|entry|record|element|option|result|card|data|list"
PICKS = "select|pick|choose|open|view|click|inspect"
EDITS = "save|update|edit|apply|change|configure|set|rename|adjust|confirm|modify|correct|revise"
_REWRITES = "edit|tweak|amend|revise|adjust|modify|re(write|word|draft|phrase)"
SEARCHES = "search|find|filter|refine|query|lookup"
UNDOING = "restore|revert|rollback|roll"
# Under these verbs an id may be the new value, and not the thing that is changed.
REASSIGNS = "change|switch|set|assign|reassign|transfer|move|upgrade|downgrade|select|pick|choose"
# These verbs make sense only for something that is already there.
ON_EXISTING = (
    "remove|delete|open|view|select|pick|choose|approve|reject|accept|decline|archive|close|toggle"
    "|complete|edit|update|revert|dismiss|cancel|retry|restart|stop|resend|revoke|download|click"
    "|move|check|mark|vote|comment|review|expand|inspect|show|unsubscribe|disable|enable|exclude"
    "|flag|tick|reschedule|renew|award|refund|extend|snooze|reassign|rerun|restore|reopen|star"
    "|acknowledge|like|resolve|reserve|answer|skip|fix|drop|correct|amend|dispute"
)
_CREATING = (
    "create|new|invite|register|subscribe|signup|search|find|filter|lookup|track|import|scan"
)


@dataclass(frozen=True)
class Verb:
    """The words of an action's name. Patterns are regular expressions for one word."""

    words: tuple[str, ...]
    # When a field holds the verb, as in `task {op: "add"}`, these are the action's own words.
    carrier: tuple[str, ...] = ()
    # The words on its button, which often say what a short name such as `use` or `ack` does not.
    label: tuple[str, ...] = ()

    def is_one_of(self, pattern: str) -> bool:
        """`moveTask` and `taskMove` both move."""
        return any(is_one_of(pattern, word) for word in self.words[:1] + self.words[-1:])

    def starts_with(self, pattern: str) -> bool:
        return any(is_one_of(pattern, word) for word in self.words[:1])

    @property
    def rewrites(self) -> bool:
        """Whether it changes words or values that the card holds."""
        is_labelled = any(is_one_of(_REWRITES, word) for word in self.label)
        return self.is_one_of(f"{EDITS}|{_REWRITES}") or is_labelled

    def names(self, listing: Listing) -> bool:
        return any(singular(word) in listing.table.nouns for word in (*self.words, *self.carrier))

    def names_a_column(self, listing: Listing, *, other_than: Node) -> bool:
        """`set_status` and `favourite` are about rows that have a `status` or a `favourite`."""
        columns = (one for one in listing.table.fields.values() if one.name != other_than.name)
        return any(word in self.words for one in columns for word in one.words if len(word) > 2)

    def words_besides(self, listing: Listing, pattern: str) -> list[str]:
        """Its words that neither name a row of the list nor match the pattern."""
        words = (word for word in self.words if singular(word) not in listing.table.nouns)
        return [word for word in words if not is_one_of(f"{ANY_ROW}|{pattern}", word)]

    def adds(self, listing: Listing | None = None) -> bool:
        """`sendMessage` adds to a chat, but `sendInvoice` is about an invoice that is there."""
        speaks = self.starts_with("post|send") and (not listing or listing.view["as"] == "chat")
        return speaks or self.is_one_of("add") or self.starts_with("log")

    def creates(self, listing: Listing | None = None) -> bool:
        """`add` makes a new row, but `add_to_cart` is about a row that is there."""
        is_of_list = not listing or self.names(listing) or not self.words_besides(listing, "add")
        is_of_list = is_of_list or len(self.words) == 1
        return (self.adds(listing) and is_of_list) or self.starts_with(_CREATING)


def states_after(verb: str) -> list[str]:
    """What a thing may be called once this was done to it: `ship` gives `shipped`, among others."""
    return [verb + ending for ending in ("", "d", "ed", f"{verb[-1:]}ed", "n")]
