"""The app: a page, and the JSON interface to the engine that it calls."""
