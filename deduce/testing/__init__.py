"""Strategies and the conformance test."""
