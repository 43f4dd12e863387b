"""Getting actions from a person to an agent, and answers back."""
