"""Compiles each catalogue for the server (.mo) and the browser (.json). The build runs this."""

import json
import re
from collections.abc import Iterator
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALE = Path(__file__).resolve().parent
BUILT = LOCALE.parent / "components" / "built" / "languages"
PSEUDO = "en-XA"
# The server translates the words of these itself. The browser needs all others.
ON_THE_SERVER = ("templates/", "ggui_sessions/pages/", "ggui_sessions/notices/")
IN_THE_BROWSER = "ggui_sessions/renderer/"
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķļɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)


def compile_catalogues() -> dict[str, str]:
    """Returns the browser's JSON for each language."""
    BUILT.mkdir(parents=True, exist_ok=True)
    for_browser = {}
    for tag, catalogue in _catalogues():
        write_mo(compiled := BytesIO(), catalogue)
        document = _for_browser(tag, catalogue, GNUTranslations(BytesIO(compiled.getvalue())))
        for_browser[tag] = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
        (BUILT / f"{tag}.json").write_text(for_browser[tag], "utf-8")
        (BUILT / f"{tag}.mo").write_bytes(compiled.getvalue())
    for path in BUILT.iterdir():
        if path.stem not in for_browser:
            path.unlink()
    return for_browser


def _catalogues() -> Iterator[tuple[str, Catalog]]:
    pseudo = Catalog("en", fuzzy=False)
    for path in sorted(LOCALE.glob("*.po")):
        catalogue = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
        yield path.stem, catalogue
        for message in catalogue:
            if message.id and message.id not in pseudo:
                forms = tuple(map(_accented, _english(message)))
                pseudo.add(message.id, forms if forms[1:] else forms[0], message.locations)
    yield PSEUDO, pseudo


def _accented(text: str) -> str:
    pieces = re.split(r"(\{\w+\}|<[^>]*>)", text)
    return "".join(one if at % 2 else one.translate(_ACCENTED) for at, one in enumerate(pieces))


def _english(message: Message) -> list[str]:
    return [message.id] if isinstance(message.id, str) else list(message.id)


def _for_browser(tag: str, catalogue: Catalog, translations: GNUTranslations) -> dict[str, Any]:
    locale = Locale.parse(catalogue.locale)
    # gettext numbers its plural forms, and `Intl` names them. A sample of each links the two.
    samples = {locale.plural_form(count): count for count in range(120, -1, -1)}
    messages: dict[str, Any] = {}
    from_server = []
    for message in catalogue:
        paths = [path for path, _ in message.locations if not path.startswith(ON_THE_SERVER)]
        if not paths:
            continue
        key, *plural = english = _english(message)
        messages[key] = (
            {form: translations.ngettext(key, plural[0], count) for form, count in samples.items()}
            if plural
            else translations.gettext(key)
        )
        if not all(path.startswith(IN_THE_BROWSER) for path in paths):
            from_server += [(wording, key) for wording in english]
    # The most exact wording is tried first.
    from_server.sort(key=lambda pair: -len(re.sub(r"\{\w+\}", "", pair[0])))
    direction = locale.text_direction
    return {"tag": tag, "dir": direction, "messages": messages, "fromServer": from_server}
