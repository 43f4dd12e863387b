"""The pages' routes."""

from django.urls import path, re_path

from ggui_sessions.components import host_runtime

from . import cards, conversation, embedded, frame, inbox, inbox_routes, landing, runtime

urlpatterns = [
    path("", landing.landing, name="landing"),
    re_path(r"^cards/(?P<session_id>[^/]+)/?$", cards.card, name="card"),
    re_path(r"^cards/(?P<session_id>[^/]+)/embedded/?$", embedded.card, name="embedded"),
    path("cards/<session_id>/embedded/token", embedded.token, name="embedded-token"),
    path("conversation/", conversation.page, name="conversation"),
    path("conversation/cards", conversation.cards, name="conversation-cards"),
    path("inbox/", inbox.page, name="inbox"),
    path("inbox/api/gates", inbox_routes.gates, name="inbox-gates"),
    path("inbox/api/answer", inbox_routes.answer, name="inbox-answer"),
    path("inbox/api/files", inbox_routes.files, name="inbox-files"),
    path("inbox/api/sign-out", inbox.sign_out, name="inbox-sign-out"),
    re_path(r"^inbox/(?P<gate_id>[^/]+)/?$", inbox.page, name="inbox-gate"),
    path("card-frame", frame.frame, name="frame"),
    path(host_runtime.PATH, runtime.script, name="runtime"),
]
