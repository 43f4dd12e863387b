"""Every setting and limit, with its default and reason. They are read from `settings.GGUI`."""

import json
import re
from functools import cache
from importlib.util import find_spec
from typing import Annotated, Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import get_script_prefix, reverse
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)

from .protocol.themes import PRESETS, Theme

KIB = 1024
MIB = 1024 * KIB

# Without these, a PostgreSQL that has dropped off the network holds a call for many minutes.
KEEPALIVE: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "tcp_user_timeout": 30_000,
}


def _origin(text: str) -> str:
    url = HttpUrl(text)
    if url.path != "/" or url.query or url.username:
        raise ValueError("give only a scheme and a host, such as https://cards.example.com")
    return str(url).rstrip("/")


def _model_name(name: str) -> str:
    if not find_spec("pydantic_ai"):
        raise ValueError("it needs the extra `generation`: pip install '.[generation]'")
    return name


def _tile_template(template: str) -> str:
    url = urlsplit(template)
    host = url.netloc.removeprefix("{s}.")
    names = set(re.findall(r"\{(.*?)\}", template.replace("{-y}", "{y}")))
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII):
        raise ValueError("give an address such as https://tiles.example.com/{z}/{x}/{y}.png")
    if names - {"s", "r"} != {"x", "y", "z"}:
        raise ValueError("it must hold {z}, {x} and {y}, and may hold {s} and {r}")
    return template


def _preset_or_values(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith("{"):
        return json.loads(value)
    if value not in PRESETS:
        raise ValueError(f'give values, such as {{"color": "#c8102e"}}, or: {", ".join(PRESETS)}')
    return PRESETS[value]


def _split_commas(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


Origin = Annotated[str, AfterValidator(_origin)]
ModelName = Annotated[str, AfterValidator(_model_name)]
Origins = Annotated[tuple[Origin, ...], BeforeValidator(_split_commas)]
Domain = Annotated[str, AfterValidator(lambda name: name.strip().lstrip("@").lower())]
Domains = Annotated[tuple[Domain, ...], BeforeValidator(_split_commas)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    PUBLIC_URL: Origin | None = None
    """The origin that links name. Without it they use the request's host."""
    ALLOWED_ORIGINS: Origins = ()
    """Browser origins, besides loopback and this server's own, that get CORS to call with a key."""
    OAUTH_CLIENT_DOCUMENTS: bool = True
    """Whether an OAuth client's id may be a URL to fetch. Turn it off if the server cannot."""
    HOST_RESOURCE_ORIGINS: Origins = ()
    """Origins, besides this server's, from which cards inside chat hosts may load pictures."""
    FRAME_ANCESTORS: Origins = ()
    """Origins, besides this server's own, whose pages may frame cards and hear their events."""
    THEME: Annotated[Theme | None, BeforeValidator(_preset_or_values)] = None
    """The [theme](../guides/themes.md) of apps that have no default: a preset, or JSON values."""
    MAP_TILES: Annotated[str, AfterValidator(_tile_template)] | None = None
    """A map's tiles, as `https://tiles.example.com/{z}/{x}/{y}.png`. Without it, a plain ground."""
    MAP_ATTRIBUTION: str | None = None
    """The credit that the tiles' provider asks for, shown as text on every map."""
    DIRECT_DATABASE_URL: Annotated[str, Field(pattern="^postgres(ql)?://")] | None = None
    """PostgreSQL itself, for `LISTEN` and the migration lock, if the database URL is a pooler's."""
    METRICS_TOKEN: Annotated[str, Field(min_length=16)] | None = None
    """The bearer token for `/metrics`. Without it, only a signed-in superuser can read them."""

    DEFAULT_TTL_SECONDS: PositiveInt | None = None
    """Lifetime of a session whose render gives none. Without it, sessions never expire."""
    SWEEP_GRACE_SECONDS: NonNegativeInt = 7 * 24 * 3600
    """How long an expired session keeps its journal, in which time an operator can look into it."""
    SWEEP_INTERVAL_SECONDS: PositiveInt = 3600
    """How often `serve` sweeps."""
    KEEP_IDENTITY_RECORDS: bool = True
    """Whether the sweep leaves enough of a session to bring its card back, or deletes it."""
    HANDSHAKE_SECONDS: PositiveInt = 600
    """How long a handshake waits for its render."""
    TOKEN_SECONDS: PositiveInt = 180
    """Lifetime of a live-channel token. Short, because tokens travel in query strings."""
    LOGIN_CHECK_SECONDS: PositiveInt = 300
    """How often an embedded card shows that its user is signed in. It reconnects to do so."""
    MAX_CONSUME_SECONDS: PositiveInt = 25
    """Longest wait of one consume. It stays under the 30 s at which many proxies give up."""
    MAX_WAIT_SECONDS: PositiveInt = 3600
    """Longest wait of one call that the server keeps alive, as with MCP's progress."""
    PERMISSION_GATE_SECONDS: PositiveInt = 300
    """After this, a permission gate that names no timeout is denied."""

    MAIL: bool = True
    """Whether people are mailed their gates. The standalone server also needs `EMAIL_URL`."""
    MAIL_DOMAINS: Domains = ()
    """Domains at which a subject that is an address is mailed, though it is no user's name."""
    NOTICE_DELAY_SECONDS: NonNegativeFloat = 3
    """How long a mail or chat message waits, so that gates which open together share one."""
    NOTICE_TIMEOUT_SECONDS: PositiveFloat = 15
    """How long a webhook, a chat or the mail server has to take one message."""

    MODEL: ModelName | None = None
    """Writes components in the background, as `provider:model`. Needs the extra `generation`."""
    MODEL_URL: HttpUrl | None = None
    """An OpenAI-compatible server, such as `http://localhost:8080/v1`, that has `MODEL`."""
    MODEL_KEY: SecretStr | None = None
    """The key for `MODEL_URL`, if it needs one. A provider reads its own usual variable."""
    MODEL_TURNS: PositiveInt = 4
    """Drafts of one component, the first included."""
    GENERATION_SECONDS: PositiveInt = 600
    """All of one generation's turns together."""
    MAX_GENERATIONS: PositiveInt = 4
    """Generations at once, over all workers. Past it, a later render starts the next."""

    MAX_BODY_BYTES: PositiveInt = 12 * MIB
    """One request body."""
    MAX_FRAME_BYTES: PositiveInt = MIB
    """One frame from a client."""
    MAX_PROPS_BYTES: PositiveInt = 10 * MIB
    """A card's props. That holds 50,000 rows of 200 bytes."""
    MAX_ACTION_BYTES: PositiveInt = 512 * KIB
    """One action's data: room for a small file as a data URL."""
    MAX_FILE_BYTES: PositiveInt = 100 * MIB
    """One uploaded or attached file. A field's `maxBytes` can only lower it."""
    MAX_REVIEW_BYTES: PositiveInt = 256 * KIB
    """A review's tool calls, and again their schemas. An edit of them must fit in an action."""
    MAX_STREAM_ITEM_BYTES: PositiveInt = 256 * KIB
    """One stream item. A channel keeps 256 of them."""
    MAX_CONTRACT_BYTES: PositiveInt = 256 * KIB
    """One contract. Each session stores its own."""
    MAX_COMPONENT_BYTES: PositiveInt = 256 * KIB
    """One component's source."""
    COMPONENT_SECONDS: PositiveInt = 2
    """Processor time for a component's trial render. A sound one takes milliseconds."""
    COMPONENT_MEMORY_BYTES: PositiveInt = 256 * MIB
    """Memory for compiling a component and for its trial render."""
    MAX_CONTEXT_SLOT_BYTES: PositiveInt = 16 * KIB
    """One context value. Every action carries a copy."""
    MAX_CONTEXT_BYTES: PositiveInt = 64 * KIB
    """All of a card's context values together."""
    MAX_JSON_DEPTH: PositiveInt = 64
    """Nesting of any document. The schema validator crashes on very deep ones."""
    MAX_VALIDATION_SECONDS: PositiveFloat = 0.2
    """Processor time to check each 256 KiB of a value. A contract's review gets ten times this."""
    CONTRACT_CACHE_BYTES: PositiveInt = 64 * MIB
    """Each worker's memory for parsed contracts, their reviews and their validators."""
    PROPS_CACHE_BYTES: PositiveInt = 16 * MIB
    """How much JSON of large props each worker keeps parsed. That takes about 7 times as much."""
    MAX_PENDING_ACTIONS: PositiveInt = 10_000
    """Unconsumed actions per session. Past it the person is told, and nothing is dropped."""
    MAX_PENDING_BYTES: PositiveInt = 32 * MIB
    """The data and context of a session's unconsumed actions, together."""
    MAX_STORED_BYTES_PER_APP: PositiveInt | None = None
    """What one app's cards and their history may hold. Past it, the app can store no more."""
    MAX_OPEN_GATES: PositiveInt = 100
    """Open gates per session. Each is in every snapshot."""
    MAX_INBOXES_PER_APP: PositiveInt = 100_000
    """Subjects with a link to their inbox. Past it, an agent can make none for a new subject."""
    MAX_EMPTY_HOST_SESSIONS: PositiveInt = 10_000
    """An app's conversations that have a link but no card. Past it, the oldest are deleted."""
    MAX_FRAMES_PER_SECOND: PositiveInt = 200
    """Frames from one socket, on average. No person clicks or types as fast."""
    MAX_FRAME_BURST: PositiveInt = 1000
    """Frames from one socket at once: room for the clicks that were made offline."""
    MAX_CALLS_PER_KEY: Annotated[str, Field(pattern=r"^[1-9]\d{0,8}/[smhd][a-z]*$")] | None = None
    """A rate such as `600/min` or `50000/day`, over all routes and workers. Each call writes."""
    MAX_UNSENT_BYTES: PositiveInt = 8 * MIB
    """What may wait to go out on one connection. A reader that stalls past it is dropped."""
    MAX_UNSENT_TOTAL_BYTES: PositiveInt = 32 * MIB
    """The same over all of a worker's connections. Past it, large messages wait their turn."""
    MAX_CONNECTIONS_PER_LINK: PositiveInt = 250
    """Sockets and event streams that one link has open in one worker."""

    def origin(self, request: HttpRequest | None) -> str:
        return self.PUBLIC_URL or (f"{request.scheme}://{request.get_host()}" if request else "")

    def base_url(self, request: HttpRequest | None) -> str:
        """Where outsiders reach the app, with no trailing slash; a path, if no host is known."""
        return self.origin(request) + _mount_path(settings.ROOT_URLCONF, get_script_prefix())


@cache
def _mount_path(*_depends_on: str) -> str:
    return reverse("ggui_sessions:landing").rstrip("/")


@cache
def load_settings() -> Settings:
    try:
        return Settings.model_validate(getattr(settings, "GGUI", {}))
    except ValidationError as error:
        faults = (f"{(*fault['loc'], 'GGUI')[0]}: {fault['msg']}" for fault in error.errors())
        raise ImproperlyConfigured(f"Wrong GGUI setting. {'; '.join(faults)}") from None


class _Loaded:
    """Loads on first use. Unlike Django's lazy objects, it then costs nothing to read."""

    def __getattr__(self, name: str) -> Any:
        vars(self)[name] = value = getattr(load_settings(), name)
        return value


conf = cast(Settings, _Loaded())


@receiver(setting_changed)
def _reload(*, setting: str, **_: Any) -> None:
    if setting == "GGUI":
        load_settings.cache_clear()
        vars(conf).clear()
