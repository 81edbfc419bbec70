"""What all pages share: the frame, widgets and text."""
