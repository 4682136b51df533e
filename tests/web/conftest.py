import pytest
from serving import serving


@pytest.fixture(scope="session")
def served():
    with serving() as address:
        yield address


@pytest.fixture(params=["served", pytest.param("hosted", marks=pytest.mark.site)])
def address(request):
    """Where the app is. The tests that take this use only the page, and so hold for either way of running it."""
    return request.getfixturevalue(request.param)
