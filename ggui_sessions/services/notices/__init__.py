"""Notices: mail, chat messages and webhooks, from being written to being marked as sent."""
