import pytest
from playwright.sync_api import sync_playwright

from course_tools import browser_setup


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser_setup.chromium())
        yield chromium
        chromium.close()
