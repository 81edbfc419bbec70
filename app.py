"""The app. Streamlit imports this file to serve it, and then runs it for each page."""

import streamlit as st
from starlette.middleware import Middleware

from playground.bridge.quick_load import QuickLoad
from playground.panels.site import NAME, PAGES, navigation

if __name__ == "__main__":
    navigation().run()
else:
    app = st.App(__file__, middleware=[Middleware(QuickLoad, pages=PAGES, title=NAME)])
