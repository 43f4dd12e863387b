"""The page that shows all the cards of one host session, and the list that it keeps asking for."""

import hashlib

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.handoff import run_in_turn
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.conversation_links import MOST_CARDS, read_conversation_link

from . import shell

REFUSALS = {
    Code.SESSION_NOT_FOUND: (
        404,
        mark("This conversation is gone"),
        mark("Its cards have been deleted. If you still need them, ask whoever sent you the link."),
    ),
    Code.UNAVAILABLE: (
        503,
        mark("This conversation cannot be shown just now"),
        mark("The link is fine, and nothing is lost. Reload this page in a moment."),
    ),
}


@require_safe
@never_cache
@xframe_options_sameorigin
def page(request: HttpRequest) -> HttpResponse:
    try:
        app = read_conversation_link(request.GET.get("k", "")).chat.app
    except GguiError as error:
        return shell.refusal_page(request, error, REFUSALS)
    except OUTAGES:
        return shell.refusal_page(request, unavailable(), REFUSALS)
    return shell.page(request, "inbox/ggui-conversation.html", {}, app=app)


@require_safe
@never_cache
def cards(request: HttpRequest) -> HttpResponse:
    """The cards, oldest first. They are left out if the page already has this `version`."""
    try:
        conversation = read_conversation_link(request.GET.get("k", ""))
    except GguiError as error:
        return shell.json_refusal(error)
    except OUTAGES:
        return shell.json_refusal(unavailable())
    # A page may frame only its own origin, whichever name the server was reached by.
    prefix = reverse("ggui_sessions:landing").removesuffix("/")

    def listed() -> HttpResponse:
        rows = list(conversation.cards().values_list("id", "open_gates")[:MOST_CARDS])[::-1]
        version = hashlib.sha256(repr(rows).encode()).hexdigest()[:16]
        if version == request.GET.get("version"):
            return shell.json_reply({"version": version})
        found = [
            {"url": conversation.card_url(pk, base_url=prefix), "openGates": open_gates}
            for pk, open_gates in rows
        ]
        return shell.json_reply({"version": version, "cards": found})

    return run_in_turn(request, Runner(conversation.chat.app_id), listed, shell.json_refusal)
