"""The manual, and the programs that keep it current."""
