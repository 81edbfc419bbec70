"""What the user has made, as plain data: edits, undo, links and files."""
