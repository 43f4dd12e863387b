"""`ggui-attach`: shows a card in a terminal, through the adapter's `Agent` (the person's end)."""
