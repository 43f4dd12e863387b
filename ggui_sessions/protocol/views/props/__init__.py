"""The views of props: single values, records, and lists of rows."""
