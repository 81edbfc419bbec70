"""The ID3 page's panels."""
