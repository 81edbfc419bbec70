"""What the visitor has made: the workspace, undo, links and files."""
