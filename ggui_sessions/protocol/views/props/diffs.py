"""Guesses whether rows hold changes, as a patch or as an old and a new text."""

from .related import are_versions
from .tables import Table, ViewGuess


def guess_diff(table: Table) -> ViewGuess:
    if "against" in table.reshaping:
        number = (table.fields["name"],) if "name" in table.fields else ()
        return ViewGuess({"before": "before", "after": "value", "title": None}, True, number)
    is_text = table.node.type == "string"
    patch = "value" if is_text else table.find("(.* )?(diff|patch|hunk)", "code|text|prose")
    texts = "code|text|prose|document"
    before = table.find("(before|old|original)( (text|content|code|source))?", texts)
    after = table.find("(after|new|modified|revised|proposed)( (text|content|code|source))?", texts)
    after = after or _suggested_version(table, before)
    path = table.find("(.* )?(path|file|filename|file name)") or (None if is_text else table.title)
    if patch or not (before and after):
        # The drawing counts the changed lines itself.
        counts = table.find_all("additions|deletions|(lines )?(added|removed|deleted)", "number")
        counted = tuple(table.fields[key] for key in counts)
        return ViewGuess({"patch": patch, "title": path}, bool(patch), counted)
    written = [text for text in table.fields[after].samples if isinstance(text, str)]
    is_long = any("\n" in text or len(text) > 40 for text in written)
    options = {"before": before, "after": after, "title": None if path in (before, after) else path}
    return ViewGuess(
        options,
        is_long or table.is_called("diff", "diffs?|files|redlines?|edits", intent="diff|redline"),
    )


def _suggested_version(table: Table, before: str | None) -> str | None:
    """A `suggestion` is a new version only if it keeps words of the old. It may be advice."""
    key = table.find("(suggested|suggestion|corrected|edited|replacement)( text)?", "text|prose")
    if not (before and key):
        return None
    rows = table.row.samples
    kept = sum(are_versions(str(row.get(before)), str(row.get(key))) for row in rows)
    return key if 2 * kept > len(rows) else None
