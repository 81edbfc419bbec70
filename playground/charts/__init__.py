"""What all figures share: colours, escaping, and drawing in the browser."""
