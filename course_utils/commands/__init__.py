"""Subcommands of `course`: they parse and print, and import what is heavy only when run."""
