"""Real `wilddie play` processes, and things going wrong around them."""

from tests.browser.conftest import browser  # noqa: F401
