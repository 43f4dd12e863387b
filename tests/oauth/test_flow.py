"""Discovery, registration, consent and tokens."""

import base64

import pytest
from django.db.models import F
from oauth2_provider.models import AccessToken, Application, RefreshToken

from ggui_sessions.models import App
from ggui_sessions.oauth import clients, consents
from ggui_sessions.oauth.checks import check_installation
from tests.oauth.connector import CALLBACK, Connector, answer_in
from tests.support.stored import update_rows

on_one_database = pytest.mark.databases("sqlite")


@on_one_database
async def test_a_refusal_leads_to_the_metadata(server):
    refusal = await server.http.post("/mcp", json={})
    path = "/.well-known/oauth-protected-resource/mcp"
    challenge = f'Bearer realm="mcp", resource_metadata="{server.url}{path}"'
    assert (refusal.status, refusal.headers["WWW-Authenticate"]) == (401, challenge)
    dead = await server.http.post("/mcp", json={}, headers={"Authorization": "Bearer dead"})
    assert dead.headers["WWW-Authenticate"] == f'{challenge}, error="invalid_token"'

    for suffix in ("", "/mcp"):
        resource = await server.http.get(f"/.well-known/oauth-protected-resource{suffix}")
        issuer = await server.http.get(f"/.well-known/oauth-authorization-server{suffix}")
        resource, issuer = await resource.json(), await issuer.json()
        assert resource["resource"] == f"{server.url}/mcp"
        assert resource["authorization_servers"] == [issuer["issuer"]] == [server.url]
        assert issuer["grant_types_supported"] == ["authorization_code", "refresh_token"]
        assert issuer["code_challenge_methods_supported"] == ["S256"]
        assert "none" in issuer["token_endpoint_auth_methods_supported"]


def test_discovery_names_the_public_url(client, settings):
    settings.GGUI = {"PUBLIC_URL": "https://cards.example.com"}

    issuer = client.get("/.well-known/oauth-authorization-server").json()
    resource = client.get("/.well-known/oauth-protected-resource").json()

    assert issuer["token_endpoint"] == "https://cards.example.com/oauth/token"
    assert resource["resource"] == "https://cards.example.com/mcp"


async def test_bad_registrations_are_refused_with_their_cause(server):
    uris = [[], "x", [7], ["http://chat.example.com/"], ["javascript:alert(1)"], [f"{CALLBACK}#a"]]
    uris += [["https://a@chat.example.com/"], ["https://a.example:99999/"], [f"{CALLBACK}\0"]]
    uris += [["myapp:/callback"], ["com.example.app:callback"], ["com.example.app:/a#b"]]
    others = [{"client_name": 7}, {"client_name": "x" * 256}, {"token_endpoint_auth_method": "x"}]
    cases = [({"json": {"redirect_uris": sent}}, "invalid_redirect_uri") for sent in uris]
    cases += [
        ({"json": {"redirect_uris": [CALLBACK], **o}}, "invalid_client_metadata") for o in others
    ]
    cases += [
        ({"data": body}, "invalid_client_metadata") for body in ("", "[]", "[" * 9000, b"\xff")
    ]

    for options, error in cases:
        status, reply = await Connector(server).post("/oauth/register", **options)
        assert (status, reply["error"]) == (400, error), options
        assert reply["error_description"]


async def test_a_clients_name_stays_text(server, ada):
    connector = await Connector(server).register(client_name=" <b>Chat</b>\0\u202e\n2 ")

    page = await ada.visit("/oauth/authorize", **connector.query())

    assert "<bdi>&lt;b&gt;Chat&lt;/b&gt; 2</bdi>" in await page.text()
    assert page.headers["X-Frame-Options"] == "DENY"


@on_one_database
async def test_a_desktop_client_may_use_any_loopback_port_or_its_own_scheme(server, ada):
    uris = ["http://localhost:1111/back", "cursor://editor/back"]
    connector = await Connector(server).register(redirect_uris=uris, grant_types=["a", "b"])

    for uri in ("http://localhost:2222/back", uris[1]):
        answer = await ada.allow(connector.query(redirect_uri=uri))
        assert (await connector.redeem(answer["code"], redirect_uri=uri))[0] == 200


@on_one_database
@pytest.mark.parametrize("uri", ["com.example.app:/callback", "com.example.app://oauth/back"])
async def test_a_native_app_may_use_a_reversed_domain_name_as_its_scheme(server, ada, uri):
    connector = await Connector(server).register(redirect_uris=[uri])
    query = connector.query(redirect_uri=uri)

    page = await ada.visit("/oauth/authorize", **query)
    denied = await ada.visit("/oauth/authorize", {"deny": ""}, **query)
    other = await ada.visit("/oauth/authorize", **connector.query(redirect_uri=f"{uri}2"))
    code = (await ada.allow(query))["code"]

    assert "com.example.app on this computer" in await page.text()
    assert denied.headers["Location"].startswith(f"{uri}?error=access_denied")
    assert other.status == 400
    assert (await connector.redeem(code, redirect_uri=uri))[0] == 200


@on_one_database
async def test_a_confidential_client_must_show_its_secret(server, ada):
    connector = await Connector(server).register(token_endpoint_auth_method="client_secret_basic")
    pair = "{client_id}:{client_secret}".format_map(connector.client)
    basic = {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
    code = (await ada.allow(connector.query()))["code"]

    assert (await connector.redeem(code))[1]["error"] == "invalid_client"
    assert (await connector.redeem(code, auth=basic))[0] == 200


@pytest.mark.parametrize("pair", [b"a\0:b", b"a%00:b"])
async def test_a_nul_in_a_basic_header_names_no_client(connector, pair):
    basic = {"Authorization": f"Basic {base64.b64encode(pair).decode()}"}

    for path, form in ("token", {"grant_type": "refresh_token"}), ("revoke", {"token": "t"}):
        form["refresh_token"] = "t"
        _, reply = await connector.post(f"/oauth/{path}", data=form, headers=basic)
        assert reply["error"] == "invalid_client"


async def test_a_person_is_offered_only_the_apps_that_they_may_use(people, connector):
    query = connector.query()
    every = await people["root"].apps_offered(query)

    assert {"tests", "billing"} <= every.keys()
    assert list(await people["ada"].apps_offered(query)) == ["tests"]
    assert list(await people["grace"].apps_offered(query)) == ["tests"]
    assert await people["nobody"].apps_offered(query) == {}
    forced = await people["ada"].visit("/oauth/authorize", {"app": every["billing"]}, **query)
    assert "Location" not in forced.headers


@on_one_database
async def test_denying_tells_the_client(server, ada, connector):
    reply = await ada.visit("/oauth/authorize", {"deny": ""}, **connector.query())

    assert answer_in(reply) == {"error": "access_denied", "state": "a b&c", "iss": server.url}


@on_one_database
async def test_a_consent_needs_the_forms_csrf_token(ada, connector):
    form = {"app": (await ada.apps_offered(connector.query()))["tests"], "csrfmiddlewaretoken": ""}

    assert (await ada.visit("/oauth/authorize", form, **connector.query())).status == 403


async def test_a_bad_request_is_sent_back_only_to_a_registered_address(ada, connector):
    for changes in (
        {"client_id": "unknown"},
        {"client_id": "\0"},
        {"redirect_uri": "https://elsewhere.example.com/"},
        {"redirect_uri": "https://chat.example.com:x/callback"},
    ):
        page = await ada.visit("/oauth/authorize", **connector.query(**changes))
        assert (page.status, "does not work" in await page.text()) == (400, True), changes

    for changes, error in (
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"code_challenge": None}, "invalid_request"),
        ({"code_challenge": "x" * 500}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"resource": "https://elsewhere.example.com/mcp"}, "invalid_target"),
    ):
        answer = answer_in(await ada.visit("/oauth/authorize", **connector.query(**changes)))
        assert (answer["error"], answer["state"]) == (error, "a b&c"), changes


async def test_requests_as_real_clients_spell_them_all_work(server, ada, connector):
    for changes in (
        {"resource": f"{server.url}/mcp/"},
        {"resource": f"{server.url.upper()}/", "scope": "openid offline_access"},
        {"nonce": "n" * 500, "prompt": "consent", "state": None, "redirect_uri": None},
    ):
        await connector.connect(ada, **changes)
        assert (connector.tokens["scope"], await connector.works()) == ("mcp", True)


async def test_a_code_works_once_and_only_as_it_was_issued(server, ada, connector):
    code = (await ada.allow(connector.query()))["code"]
    other = await Connector(server).register()

    for changes, error in (
        ({"code_verifier": "v" * 50}, "invalid_grant"),
        ({"code_verifier": "é"}, "invalid_grant"),
        ({"code_verifier": ""}, "invalid_request"),
        ({"client_id": other.client["client_id"]}, "invalid_grant"),
        ({"redirect_uri": f"{CALLBACK}2"}, "invalid_request"),
        ({"redirect_uri": "\0"}, "invalid_request"),
        ({"resource": "https://elsewhere.example.com/mcp"}, "invalid_target"),
        ({"grant_type": "password", "username": ada.name}, "unsupported_grant_type"),
        ({"grant_type": "client_credentials"}, "unsupported_grant_type"),
        ({"grant_type": "openid"}, "unsupported_grant_type"),
    ):
        status, reply = await connector.redeem(code, **changes)
        assert (status, reply["error"]) == (400, error), changes
    assert "urlencoded" in (await connector.post("/oauth/token", json={}))[1]["error_description"]
    assert (await connector.redeem(code))[0] == 200
    assert (await connector.redeem(code))[1]["error"] == "invalid_grant"


def stored_tokens():
    return repr([*AccessToken.objects.values(), *RefreshToken.objects.values()])


@on_one_database
async def test_tokens_are_stored_hashed_and_fail_when_expired_or_for_no_resource(server, ada):
    expired, unbound = [await Connector(server).register() for _ in range(2)]
    for connector in (expired, unbound):
        await connector.connect(ada)

    for connector, change in (expired, {"expires": F("created")}), (unbound, {"resource": []}):
        its_tokens = {"application__client_id": connector.client["client_id"]}
        await server.run(update_rows, AccessToken, its_tokens, **change)
    stored = await server.run(stored_tokens)

    assert "token_checksum" in stored
    assert expired.tokens["access_token"] not in stored
    assert expired.tokens["refresh_token"] not in stored
    assert (await expired.works(), await unbound.works()) == (False, False)
    assert await expired.works((await expired.refresh(expired.tokens))[1])


@pytest.mark.django_db
def test_unused_registrations_make_room_for_new_ones(client, monkeypatch, admin_user):
    monkeypatch.setattr(clients, "MAX_UNUSED_CLIENTS", 2)

    def register():
        metadata = {"redirect_uris": [CALLBACK]}
        return client.post("/oauth/register", metadata, "application/json").json()["client_id"]

    used = Application.objects.get(client_id=register())
    consents.give(user=admin_user, client=used, app=App.objects.create(name="tests"))
    newer = [register() for _ in range(4)]

    assert {row.client_id for row in Application.objects.all()} == {used.client_id, *newer[2:]}


def test_checks_name_the_missing_steps(settings):
    assert check_installation() == []

    settings.ROOT_URLCONF, settings.OAUTH2_PROVIDER = "ggui_sessions.urls", {}

    assert [error.id for error in check_installation()] == ["ggui_oauth.E001", "ggui_oauth.E002"]
