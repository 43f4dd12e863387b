"""Clients whose id is the URL of their metadata, served by an HTTPS server on loopback."""

import html
import ipaddress
import json
import ssl
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlencode

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client
from django.utils import timezone
from oauth2_provider import cimd
from oauth2_provider.models import Application
from yarl import URL

from ggui_sessions.models import App
from ggui_sessions.oauth.tokens import read_token
from tests.oauth.connector import CALLBACK, Connector

pytestmark = pytest.mark.django_db


def write_certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), timezone.now()
    name = x509.Name.from_rfc4514_string("CN=tests")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)


class Publisher(HTTPServer):
    """Serves `document`, or else the raw `body`, and counts the requests."""

    status, body, fetches = 200, None, 0

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self.server_port}/client.json"
        self.document = {"client_id": self.url, "client_name": "Chat", "redirect_uris": [CALLBACK]}
        self.connector = Connector(None)
        self.connector.client = {"client_id": self.url}

    def consent_url(self, **changes):
        return f"/oauth/authorize?{urlencode(self.connector.query(**changes))}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", self.server.url)
        self.end_headers()
        self.wfile.write(self.server.body or json.dumps(self.server.document).encode())


@pytest.fixture
def private_publisher(tmp_path, monkeypatch):
    write_certificate(certificate := tmp_path / "certificate.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Publisher(certificate) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def publisher(private_publisher, monkeypatch):
    """The toolkit's real fetcher takes loopback, and nothing else, for a public address."""
    monkeypatch.setattr(cimd, "_ip_is_public", lambda address: address == "127.0.0.1")
    return private_publisher


@pytest.fixture
def browser(django_user_model):
    client = Client()
    user = django_user_model.objects.create(username="root", is_superuser=True)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def ask_for_tokens(publisher, **form):
    body = urlencode({"client_id": publisher.url, **form})
    return Client().post("/oauth/token", body, "application/x-www-form-urlencoded").json()


@pytest.mark.parametrize(
    "metadata",
    [
        {},
        {"redirect_uris": ["com.example.app:/callback"]},
        {"grant_types": ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"]},
        {
            "token_endpoint_auth_method": "private_key_jwt",
            "token_endpoint_auth_methods_supported": ["none", "private_key_jwt"],
        },
    ],
)
def test_a_client_connects_and_refreshes_without_registering(publisher, browser, metadata):
    publisher.document |= metadata
    [uri], app = publisher.document["redirect_uris"], App.objects.create(name="tests")

    page = browser.get(publisher.consent_url(redirect_uri=uri))
    allowed = browser.post(publisher.consent_url(redirect_uri=uri), {"app": app.pk})
    tokens = ask_for_tokens(
        publisher,
        grant_type="authorization_code",
        code=URL(allowed["Location"]).query["code"],
        code_verifier=publisher.connector.verifier,
        redirect_uri=uri,
    )
    fresh = ask_for_tokens(
        publisher, grant_type="refresh_token", refresh_token=tokens["refresh_token"]
    )

    assert "published by <strong>127.0.0.1</strong>" in page.text
    assert read_token(fresh["access_token"])[0].app == app
    assert publisher.fetches == 1


def test_an_old_copy_is_fetched_again(publisher, browser):
    App.objects.create(name="tests")
    browser.get(publisher.consent_url())
    publisher.document |= {"client_name": "<b>New</b>\0", "redirect_uris": [f"{CALLBACK}2"]}
    Application.objects.update(cimd_expires_at=timezone.now())

    page = browser.get(publisher.consent_url(redirect_uri=f"{CALLBACK}2"))

    assert "<bdi>&lt;b&gt;New&lt;/b&gt;</bdi>" in page.text
    assert browser.get(publisher.consent_url()).status_code == 400


@pytest.mark.parametrize(
    ("metadata", "reason"),
    [
        ({"client_id": "another"}, "its own URL"),
        ({"redirect_uris": ["http://chat.example.com/"]}, "https or on loopback"),
        ({"redirect_uris": ["javascript:alert(1)"]}, "invalid_scheme"),
        ({"redirect_uris": []}, "redirect_uris"),
        ({"client_name": "\ud800"}, "client_name"),
        ({"token_endpoint_auth_method": "client_secret_post"}, '"none"'),
        ({"client_secret": "s"}, "no secret"),
    ],
)
def test_a_bad_document_is_refused_with_its_cause(publisher, browser, metadata, reason):
    publisher.document |= metadata

    page = browser.get(publisher.consent_url())

    assert (page.status_code, reason in html.unescape(page.text)) == (400, True)
    assert not Application.objects.exists()


def test_a_reply_that_is_no_document_is_refused(publisher, browser):
    bodies = [b"[]", b"\xff", b"[" * 9000, b" " * 20_000]
    for status, body in (404, None), (302, None), *((200, body) for body in bodies):
        publisher.status, publisher.body, publisher.fetches = status, body, 0

        page = browser.get(publisher.consent_url())

        assert (page.status_code, "could not be fetched" in page.text) == (400, True)
        assert publisher.fetches == 1


def test_a_private_address_is_not_fetched(private_publisher, browser):
    page = browser.get(private_publisher.consent_url())

    assert (page.status_code, private_publisher.fetches) == (400, 0)


def test_nothing_is_fetched_for_someone_who_is_not_signed_in(publisher, client):
    assert client.get(publisher.consent_url()).status_code == 302
    reply = ask_for_tokens(publisher, grant_type="refresh_token", refresh_token="t")

    assert (reply["error"], publisher.fetches) == ("invalid_client", 0)


@pytest.mark.parametrize("enabled", [True, False])
def test_a_setting_turns_them_off(publisher, browser, settings, enabled):
    settings.GGUI = {"OAUTH_CLIENT_DOCUMENTS": enabled}

    metadata = browser.get("/.well-known/oauth-authorization-server").json()
    browser.get(publisher.consent_url())

    assert metadata["client_id_metadata_document_supported"] == bool(publisher.fetches) == enabled
