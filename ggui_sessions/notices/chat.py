"""Posts open questions to Slack, Teams, ntfy and the like, through Apprise, which is an extra."""

import re

from ggui_sessions.services.notices.messages import PeopleMessage

from .errors import NotTakenError
from .wording import check_links, one_line


def send_to_chat(message: PeopleMessage) -> None:
    from apprise import Apprise, AppriseAsset, NotifyFormat

    assert message.webhook
    check_links(message)
    language, count = message.language, len(message.questions)
    waiting = language.ngettext("a question waits", "{count} questions wait", count).format(
        count=count
    )
    escalated = language.gettext("Escalated:") + " "
    lines = [
        f"{escalated * question.is_escalated}{_inert(question.title)}\n{question.url}"
        for question in message.questions
    ]
    chat = Apprise(asset=AppriseAsset(app_id="ggui-sessions", http_redirects=False))
    chat.add(message.webhook.url)
    title, body = f"{message.app}: {waiting}", "\n\n".join(lines)
    if not chat.notify(title=title, body=body, body_format=NotifyFormat.TEXT):
        raise NotTakenError("The chat did not take it. Apprise gives the reason in the log.")


def _inert(title: str) -> str:
    """Apprise escapes Markdown, but some chats find mentions and links even in plain text."""
    return re.sub(r"[<@]|\](?=\()", "\\g<0>\N{ZERO WIDTH SPACE}", one_line(title))
