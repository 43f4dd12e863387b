"""An app's own themes."""

from typing import Any, get_args

from django.core.exceptions import ValidationError
from django.db import models

from ggui_sessions.protocol.themes import BUILT_IN, MAX_RADIUS, Density, Theme

from .tenants import App


class AppTheme(models.Model):
    app = models.ForeignKey(App, models.CASCADE, related_name="themes", db_index=False)
    name = models.SlugField(max_length=64, db_index=False, help_text="The themeId on the wire.")
    color = models.CharField(
        "brand colour", max_length=7, blank=True, help_text="All other colours follow from it."
    )
    radius = models.PositiveSmallIntegerField(
        default=8, help_text=f"Of a button's corners, from 0 to {MAX_RADIUS} pixels."
    )
    font = models.CharField(
        max_length=255, blank=True, help_text="Names of installed fonts, such as: Georgia, serif"
    )
    font_url = models.CharField(
        "font file",
        max_length=500,
        blank=True,
        help_text="The https:// address of a WOFF2 file, which is used ahead of those.",
    )
    density = models.CharField(
        max_length=16, default="normal", choices=[(one, one.title()) for one in get_args(Density)]
    )
    logo = models.CharField(
        max_length=500, blank=True, help_text="The https:// address of a picture. Mail needs a PNG."
    )

    class Meta:
        verbose_name = "theme"
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["app", "name"], name="ggui_theme_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def theme(self) -> Theme:
        """Code may save a row without cleaning it, so a wrong value is left out here."""
        return BUILT_IN.changed(self._values())[0]

    def clean(self) -> None:
        theme, faults = BUILT_IN.changed(self._values())
        if faults:
            raise ValidationError(
                {name: f"{text[0].upper()}{text[1:]}." for name, text in faults.items()}
            )
        self.color = theme.color or ""

    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Theme.model_fields}
