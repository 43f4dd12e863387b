"""Finding, exporting and erasing what one person did."""
