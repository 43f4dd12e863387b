"""Sends notices over the network: mail, chat messages and signed webhooks."""
