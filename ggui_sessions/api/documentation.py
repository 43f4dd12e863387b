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


def own_endpoints(endpoints: list[Any], **_: Any) -> list[Any]:
    return [endpoint for endpoint in endpoints if issubclass(endpoint[3].cls, AgentView)]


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
