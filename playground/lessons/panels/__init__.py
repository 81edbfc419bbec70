"""The Lessons page's panels."""
