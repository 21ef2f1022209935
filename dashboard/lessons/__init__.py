"""Guided tours on the live app, written as data files."""
