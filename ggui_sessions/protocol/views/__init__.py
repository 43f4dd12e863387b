"""Views: plain data that says how each prop, action, context slot and stream of a card is shown.

The server guesses a view from names, schemas and values. An agent overrides the guesses with its
`view` argument, which this package calls hints. The browser and the terminal only draw the result.
"""

from .card import CardView, guessed_view, make_view
from .gates import with_gate_view
from .hints import merge_hints, read_hints
from .props.lists import LIST_VIEWS
from .repaints import with_repaints
from .reuse import keeps_view
from .rows import rows_of, value_at
from .summary import summarize_view

__all__ = [
    "LIST_VIEWS",
    "CardView",
    "guessed_view",
    "keeps_view",
    "make_view",
    "merge_hints",
    "read_hints",
    "rows_of",
    "summarize_view",
    "value_at",
    "with_gate_view",
    "with_repaints",
]
