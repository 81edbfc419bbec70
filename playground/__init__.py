"""The application around mlcore."""
