"""Loading, reading and editing a table."""
