"""Each thing that the bridge takes from Streamlit's internals. After an upgrade, start here."""

import json

from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.testing.v1 import AppTest


def ran(script):
    app = AppTest.from_function(script, default_timeout=60).run()
    assert not app.exception
    return app


def test_a_run_can_see_what_is_waiting_without_ending():
    def script():
        import streamlit as st
        from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx
        from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests

        from playground.bridge import run

        context = get_script_run_ctx()
        real, requests = context.script_requests, ScriptRequests()
        context.script_requests, seen = requests, []
        stop = WidgetState(id="handshake", json_trigger_value='[{"event":"stop","value":true}]')
        for happen in (
            lambda: None,
            lambda: requests.request_rerun(RerunData(fragment_id="live")),
            lambda: requests.request_rerun(RerunData(widget_states=WidgetStates(widgets=[stop]))),
            requests.request_stop,
        ):
            happen()
            seen.append(run.waiting())
        context.script_requests = real
        st.session_state["seen"] = seen

    assert ran(script).session_state["seen"] == ["nothing", "rerun", "stop", "leaving"]


def test_transient_html_does_not_end_the_run_but_giving_way_does():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        from playground.bridge import run

        done = st.session_state.setdefault("done", [])
        if not done:
            get_script_run_ctx().script_requests.request_rerun(RerunData())
            sign = run.TransientHtml()
            sign.show("<p>Half</p>")
            sign.clear()
            done.append("shown")
            run.give_way()
            done.append("went on")
        done.append("ran again")

    assert ran(script).session_state["done"] == ["shown", "ran again"]


def test_an_action_is_finished_though_a_newer_click_is_waiting():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        from playground.bridge.visit import attempt

        if "done" not in st.session_state:
            st.session_state["done"] = False
            get_script_run_ctx().script_requests.request_rerun(RerunData())
            attempt(lambda: st.session_state.update(done=True))

    assert ran(script).session_state["done"]


def test_reading_the_session_state_lets_a_newer_run_in():
    """The handshake's wait for the tab's work relies on it."""

    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        done = st.session_state.setdefault("done", [])
        done.append("began")
        if len(done) == 1:
            get_script_run_ctx().script_requests.request_rerun(RerunData())
            st.session_state.get("handshake")
            done.append("went on")

    assert ran(script).session_state["done"] == ["began", "began"]


def test_a_control_is_given_its_value_until_the_browser_shows_that_it_has_it():
    def script():
        import streamlit as st

        from playground.bridge.visit import visit
        from playground.panels.widgets import control

        control(st.slider, "k", "k", 7, print)
        visit().echoes.show_clock()
        if st.session_state.pop("overtaken", False):
            st.rerun()

    app = AppTest.from_function(script, default_timeout=60)
    app.session_state["overtaken"] = True
    assert app.run().slider[0].proto.set_value
    assert not app.run().slider[0].proto.set_value


def test_a_batch_that_a_move_to_another_page_has_dropped_is_passed_over():
    def script():
        from playground.bridge.channel import take_batches
        from playground.bridge.visit import visit

        visit()
        take_batches()

    assert ran(script).session_state["visit"].applied == 0


def test_a_button_acts_between_the_events_before_and_after_its_press():
    def script():
        import streamlit as st

        from playground.bridge.channel import press, take_batches
        from playground.bridge.visit import visit

        current, seen = visit(), []
        events = [{"n": n, "to": "knn", "type": "add", "at": [n, n], "label": 0} for n in (1, 2, 3)]
        batch = {"session": current.session, "events": events, "pressed_after": 2}
        st.session_state["channel"] = {"batch": batch}
        press(lambda: seen.append(current.applied))
        take_batches()
        st.session_state["seen"] = [*seen, current.applied]

    assert ran(script).session_state["seen"] == [2, 3]


def test_a_component_keeps_its_id_while_its_data_changes():
    def script():
        from playground.bridge.channel import handshake

        handshake()

    app = ran(script)
    first, second = app.get("bidi_component")[0].proto, app.run().get("bidi_component")[0].proto
    assert first.id == second.id and json.loads(first.bytes) != json.loads(second.bytes)


def test_the_settings_that_we_change_still_exist():
    assert isinstance(MultiPartParser.spool_max_size, int)
    ours = {"client.showErrorDetails", "runner.fastReruns", "runner.postScriptGC"}
    assert ours <= set(config.get_config_options())
