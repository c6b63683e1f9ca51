"""Outplay 2021: the roll, characters, magic and missions."""
