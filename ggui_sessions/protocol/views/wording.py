"""Reads all that a card says, to learn its currency and how it spells its abbreviations."""

from itertools import chain, islice

from ..contracts import Contract
from ..documents import Json
from .props.currencies import only_currency
from .props.money import is_money
from .props.tables import CardData
from .spelling import spellings_in

_MOST_PARTS = 500
_MOST_TEXTS = 500
_LONGEST_TEXT = 1000
_MOST_SENTENCES = 10_000  # In characters.


def read_wording(card: CardData, contract: Contract, hints: Json) -> None:
    wholes = [card.root, *card.payloads, *card.channels.values()]
    parts = list(islice(chain(*(whole.descendants() for whole in wholes)), _MOST_PARTS))
    entries = [*contract.actions.values(), *contract.streams.values()]
    said = chain(
        [card.intent, hints.get("title")],
        (entry.get(word) for entry in entries for word in ("label", "description")),
        (text for part in parts for text in (part.title, part.description)),
        *(part.samples for part in parts if part.type == "string"),
    )
    texts = list(dict.fromkeys(one[:_LONGEST_TEXT] for one in said if isinstance(one, str)))
    card.spellings = spellings_in(texts[:_MOST_TEXTS])
    held = (one for part in parts if part.type == "string" for one in part.samples)
    read = [card.intent, hints.get("title", ""), *(one for one in held if " " in one)]
    card.sentences = "\n".join(one[:_LONGEST_TEXT] for one in read)[:_MOST_SENTENCES]
    card.currency = only_currency(parts, texts)
    numbers = (part for part in parts if part.type == "number")
    card.has_money = bool(card.currency) or any(map(is_money, numbers))
