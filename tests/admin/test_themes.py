"""An operator makes a theme, sees it as they type, and gives it to an app."""

from playwright.async_api import expect

from ggui_sessions.models import App, AppTheme, OperatorLimit
from tests.support.card_page import button
from tests.support.themes import RED, RED_IN_CSS

VALUES = {"name": "ours", "color": "C8102E", "radius": 4, "density": "normal"}


def test_a_theme_is_checked_saved_and_made_the_default(operator):
    app = App.objects.create(name="shop")

    refused = operator.post("apptheme/add/", app=app.pk, **VALUES | {"font": "a;}", "radius": 99})
    assert "Give up to 8 names of fonts" in refused.text
    assert "less than or equal to 16" in refused.text
    operator.post("apptheme/add/", app=app.pk, **VALUES)
    assert AppTheme.objects.get().color == RED
    assert "already exists" in operator.post("apptheme/add/", app=app.pk, **VALUES).text

    assert "valid choice" in operator.post(f"app/{app.pk}/theme/", default_theme="none").text
    operator.post(f"app/{app.pk}/theme/", default_theme="ours")
    assert f"ours shop ⬤ {RED} Yes" in operator.get("apptheme/").text


def test_an_operator_reaches_only_their_own_apps_themes(operator_with):
    own, other = (App.objects.create(name=name) for name in ("own", "other"))
    theirs = AppTheme.objects.create(app=other, name="theirs")
    designer, viewer = operator_with("add_apptheme", "change_apptheme"), operator_with("view_app")
    OperatorLimit.objects.create(user=designer.user).apps.set([own])

    designer.post("apptheme/add/", app=other.pk, **VALUES)
    designer.post(f"apptheme/{theirs.pk}/change/", **VALUES)

    assert [theme.color for theme in AppTheme.objects.all()] == [""]
    assert designer.post(f"app/{other.pk}/theme/", default_theme="ocean").status == 404
    assert viewer.post(f"app/{own.pk}/theme/", default_theme="ocean").status == 403


async def test_the_preview_follows_the_form(root, page):
    await page.set_viewport_size({"width": 1400, "height": 1200})
    await root.visit(page, "apptheme/add/")
    light, dark = (page.get_by_title(f"Preview, {s}").content_frame for s in ("light", "dark"))

    await button(page, "sunny").click()
    await expect(button(dark, "Refund")).to_have_css("border-radius", "16px")
    await expect(dark.locator("html")).to_have_attribute("data-theme", "dark")
    await page.get_by_label("Brand colour:").fill(RED)
    await expect(button(light, "Refund")).to_have_css("background-color", RED_IN_CSS)
    await page.get_by_label("Logo:").fill("logo.png")
    await expect(page.get_by_text("Logo: give a file's https:// address")).to_be_visible()
