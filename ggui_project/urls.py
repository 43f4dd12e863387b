"""The admin, OAuth, and the app at the root."""

from django.apps import apps
from django.contrib import admin
from django.urls import include, path

from ggui_sessions.oauth.pages import sign_in

admin.site.site_header = admin.site.site_title = "ggui-sessions"
# Hide the toolkit's clients and tokens. Operators manage consents, which depend on those rows.
for model in filter(admin.site.is_registered, apps.get_app_config("oauth2_provider").get_models()):
    admin.site.unregister(model)

urlpatterns = [
    path("admin/", admin.site.urls),
    path("oauth/sign-in", sign_in, name="sign-in"),
    path("", include("ggui_sessions.oauth.urls")),
    path("", include("ggui_sessions.urls")),
]
