from browsing import chromium, visit
from hosting import built, hosted

__all__ = ["built", "chromium", "hosted", "visit"]
