"""Checks a saved trace without trusting it. It reads the rules' facts and shares no code with techniques."""

from .verdict import Verdict, verify

__all__ = ["Verdict", "verify"]
