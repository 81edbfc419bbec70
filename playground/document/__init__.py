"""Documents: blocks, and their rendering as HTML, Markdown and text."""
