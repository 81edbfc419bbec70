"""Replicas of the app behind Caddy. Start them with `python -m deploy`."""
