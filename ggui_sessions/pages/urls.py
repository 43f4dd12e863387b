"""The pages' routes."""

from django.urls import path, re_path

from ggui_sessions.components import host_runtime

from . import cards, embedded, landing, runtime

urlpatterns = [
    path("", landing.landing, name="landing"),
    re_path(r"^cards/(?P<session_id>[^/]+)/?$", cards.card, name="card"),
    re_path(r"^cards/(?P<session_id>[^/]+)/embedded/?$", embedded.card, name="embedded"),
    path("cards/<session_id>/embedded/token", embedded.token, name="embedded-token"),
    path("card-frame", cards.frame, name="frame"),
    path(host_runtime.PATH, runtime.script, name="runtime"),
]
