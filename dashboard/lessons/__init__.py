"""Guided tours on the live app. Each is one TOML file; ours lie in this folder."""
