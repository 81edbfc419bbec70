"""All that leans on Streamlit's internals: the component, the channel and the server."""
