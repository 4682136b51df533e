"""The properties that `deduce.testing` ships, for every installed rule and technique."""

from deduce.testing.suite import *  # noqa: F403
