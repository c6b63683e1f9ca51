"""Scenario files: TOML to and from the games' models, overrides, and error messages."""
