"""Streamlit panels, and the components that draw and report events."""
