"""An operator revokes the links to an inbox, and those to a conversation."""

import pytest
from django.test import Client

from tests.admin import local

CHAT = {"hostName": "tests", "hostSessionId": "chat"}


@pytest.mark.parametrize(
    ("model", "opens"),
    [("inbox", {"inbox": True, "subject": "ada"}), ("hostsession", {"hostSession": CHAT})],
)
def test_revoking_needs_its_permission_and_ends_the_link(operator_with, model, opens):
    def new_link():
        return local.agent.call("ggui_create_link", **opens).card_url

    def status_of(link):
        return Client().get(link).status_code

    link, holder = new_link(), operator_with("view_gguisession", "revoke_links")
    [row] = holder.find(model)
    assert "Revoke links" in holder.get(f"{model}/{row}/change/").text

    operator_with("view_gguisession").do(model, "revoke_links", row)
    assert status_of(link) == 200
    holder.do(model, "revoke_links", row)
    assert (status_of(link), status_of(new_link())) == (403, 200)
