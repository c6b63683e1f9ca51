"""The workbench: a page in the browser, over the same API and charts as the command line.

`draft`, `job`, `forms` and `grids` carry edits to and from scenarios, and need no Streamlit.
"""
