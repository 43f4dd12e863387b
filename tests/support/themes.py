"""An app's themes, changed as an operator would change them."""

from ggui_sessions.models import App, AppTheme

RED = "#c8102e"
RED_IN_CSS = "rgb(200, 16, 46)"


def save_theme(app, name, *, is_default=False, **values):
    AppTheme.objects.update_or_create(app=App.objects.get(name=app), name=name, defaults=values)
    if is_default:
        App.objects.filter(name=app).update(default_theme=name)


def delete_theme(app, name):
    AppTheme.objects.filter(app__name=app, name=name).delete()


def brand_of(holder):
    """The main button's light colour in the `look` of a slice, an epoch or an inbox's entry."""
    token = holder.get("look", {}).get("tokens", {}).get("--ggui-color-brand")
    return token and token.removeprefix("light-dark(")[:7]
