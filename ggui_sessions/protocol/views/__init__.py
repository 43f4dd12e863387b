"""Views: plain data that says how each prop, action, slot and stream of a card is shown.

Every guess is made here. The browser and the terminal only draw the result.
"""

from .card import CardView, guessed_view, make_view
from .gates import with_gate_view
from .outlines import keeps_view
from .props.lists import LIST_VIEWS
from .repaints import with_repaints
from .rows import rows_of, value_at
from .summary import brief
from .wishes import merge_wishes, read_wishes

__all__ = [
    "LIST_VIEWS",
    "CardView",
    "brief",
    "guessed_view",
    "keeps_view",
    "make_view",
    "merge_wishes",
    "read_wishes",
    "rows_of",
    "value_at",
    "with_gate_view",
    "with_repaints",
]
