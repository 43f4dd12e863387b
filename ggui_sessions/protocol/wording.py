"""Marks the English words that are meant for people, so that `make messages` finds them.

Nothing is translated here. The wire and stored views hold English, which ties them to no viewer,
and the browser recognises each message by its wording: see renderer/language/server.ts.

A placeholder's name says what fills it. `count`, `number` and `total` are numbers, and `name`,
`text` and `value` are someone else's text. Any other holds more words of ours, or a list of them.
"""


def mark(message: str) -> str:
    return message


def worded(message: str, **values: object) -> str:
    return message.format(**values)


def counted(one: str, other: str, count: int, **values: object) -> str:
    return (one if count == 1 else other).format(count=f"{count:,}", **values)
