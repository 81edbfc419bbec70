"""The Practice page's panels."""
