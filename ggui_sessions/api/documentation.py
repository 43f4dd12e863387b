"""The OpenAPI document and its browsable page. Both are public, and name this app's routes only."""

from typing import Any

from django.apps import apps
from django.shortcuts import redirect
from django.templatetags.static import static
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView
from rest_framework.request import Request
from rest_framework.views import APIView

from ggui_sessions.tools import INSTRUCTIONS

from .base import AgentView
from .health import RELEASE

# These variables of the Swagger template would point at a CDN. We serve the files ourselves.
SWAGGER_FILES = {
    "swagger_ui_css": "swagger-ui.css",
    "swagger_ui_bundle": "swagger-ui-bundle.js",
    "swagger_ui_standalone": "swagger-ui-standalone-preset.js",
    "favicon_href": "favicon-32x32.png",
}

VIOLATION_SCHEMA = {
    "type": "object",
    "required": ["field", "message"],
    "properties": {
        name: {"type": "string"} for name in ("field", "message", "expected", "received", "keyword")
    },
}
ERROR_SCHEMA = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {
                "code": {"type": "string", "description": "Such as SESSION_NOT_FOUND."},
                "message": {"type": "string"},
                "violations": {"type": "array", "items": VIOLATION_SCHEMA},
            },
        }
    },
}


def own_endpoints(endpoints: list[Any], **_: Any) -> list[Any]:
    return [endpoint for endpoint in endpoints if issubclass(endpoint[3].cls, AgentView)]


def for_type_generators(result: Any, **_: Any) -> Any:
    """Generators read a bare `{"type": "object"}` as an empty object, so say that it is open."""
    if isinstance(result, list):
        return list(map(for_type_generators, result))
    if not isinstance(result, dict):
        return result
    is_bare = result.get("type") == "object" and "properties" not in result
    opened = {"additionalProperties": True} if is_bare else {}
    return opened | {key: for_type_generators(value) for key, value in result.items()}


class PublicView(APIView):
    """Open to all, whatever a host project's defaults."""

    authentication_classes = []
    permission_classes = []
    throttle_classes = []
    versioning_class = None


class Schema(PublicView, SpectacularAPIView):
    custom_settings = {
        "TITLE": "ggui-sessions",
        "VERSION": RELEASE,
        "DESCRIPTION": INSTRUCTIONS,
        "OAS_VERSION": "3.1.0",
        "PREPROCESSING_HOOKS": [f"{__name__}.own_endpoints"],
        "POSTPROCESSING_HOOKS": [
            "drf_spectacular.hooks.postprocess_schema_enums",
            f"{__name__}.for_type_generators",
        ],
        "APPEND_COMPONENTS": {"schemas": {"Error": ERROR_SCHEMA}},
    }


class Docs(PublicView, SpectacularSwaggerView):
    url_name = "ggui_sessions:schema"
    title = "ggui-sessions API"

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Any:
        if not all(map(apps.is_installed, ["drf_spectacular", "drf_spectacular_sidecar"])):
            return redirect(self.url_name)
        response = super().get(request, *args, **kwargs)  # type: ignore[no-untyped-call]
        for variable, name in SWAGGER_FILES.items():
            response.data[variable] = static(f"drf_spectacular_sidecar/swagger-ui-dist/{name}")
        return response
