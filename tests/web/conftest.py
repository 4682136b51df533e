import pytest
from serving import serving


@pytest.fixture(scope="session")
def served():
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def address(served):
    """Where the app is. The tests that take this use only the page, and so hold for either way of running it."""
    return served
