"""A module for each agent framework. Only importing one of them imports its framework."""
