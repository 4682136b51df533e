"""The techniques that read only facts, by family."""
