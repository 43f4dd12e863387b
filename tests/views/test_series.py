"""Several series of numbers beside the list that names their values."""

import pytest

from ggui_sessions.protocol.views import rows_of
from ggui_sessions.protocol.views.rows import value_at
from tests.views.cards import view_of

FIELDS = ["Oast", "Brook"]
YEARS = {"2030": [1, 2], "2031": [3, 4]}
NAMED = [{"name": year, "values": values} for year, values in YEARS.items()]


@pytest.mark.parametrize("hints", [{}, {"crop": "chart"}])
@pytest.mark.parametrize(
    "crop",
    [
        {"labels": FIELDS, "series": NAMED},
        {"fields": FIELDS, "series": NAMED},
        {"labels": FIELDS, "series": [{"year": int(y), "data": v} for y, v in YEARS.items()]},
        {"labels": FIELDS, "series": YEARS},
        {"labels": FIELDS, **YEARS},
    ],
)
def test_each_series_keeps_its_name_though_that_is_a_year(crop, hints):
    props = {"crop": crop}
    view = view_of(props, view={"props": hints})["props"]["crop"]
    view, value = (view["fields"]["series"], crop["series"]) if "series" in crop else (view, crop)

    bars = [
        f"{value_at(row, view['series'])} {row[view['x']]} {row[view['y'][0]]}"
        for row in rows_of(view, value, props)
    ]

    assert view["as"] == "chart"
    assert bars == ["2030 Oast 1", "2030 Brook 2", "2031 Oast 3", "2031 Brook 4"]
