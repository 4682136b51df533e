"""Traces as text, Markdown and HTML."""
