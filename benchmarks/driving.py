"""The running app in a real Chromium, for timing the page and for filming it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import sync_playwright

from tests.browser.driving import App, find_browser, running_server


@contextmanager
def running_app(**options: Any) -> Iterator[App]:
    """Keywords go to Playwright's `new_page`."""
    with (
        tempfile.TemporaryDirectory() as data,
        running_server(data) as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser())
        yield App(browser.new_page(viewport={"width": 1366, "height": 768}, **options), address)
