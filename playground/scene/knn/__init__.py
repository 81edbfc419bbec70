"""The points on the plane, and what can be done to them."""
