"""The page that Streamlit draws anew after every click."""

from functools import partial
from pathlib import Path

import streamlit as st

from outplay_sim.workbench.draft import Desk
from outplay_sim.workbench.views import mission, odds, race

_PAGES = {
    "odds": ("Odds", odds.page),
    "rolls": ("Named rolls", odds.named_page),
    "race": ("Race", race.page),
    "mission": ("Mission", mission.page),
}


def draw(desk: Desk) -> None:
    st.set_page_config("outplay-sim workbench", "🎲", layout="wide")
    st.html(Path(__file__).with_name("workbench.css"))
    pages = {
        kind: st.Page(partial(view, desk), title=title, url_path=kind)
        for kind, (title, view) in _PAGES.items()
    }
    # Streamlit's default page has no address of its own, so ours only leads to another.
    door = partial(st.switch_page, pages[desk.first])
    home = st.Page(door, title="Workbench", default=True, visibility="hidden")
    page = st.navigation([home, *pages.values()], position="top")
    if kind := st.session_state.pop("opened", None):  # a file opens on the page for its kind
        st.switch_page(pages[kind])
    page.run()
