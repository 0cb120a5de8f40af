"""Real Chromium, for the pages' tests."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(chromium):
    """In a browser of its own, or a tab beside another. None may break the content policy, fail or ask another host."""
    faults = []

    def new_page(beside=None, **options):
        page = beside.context.new_page() if beside else chromium.new_context(**options).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request", lambda asked: re.match(r"https?://127\.0\.0\.1:|data:", asked.url) or faults.append(asked.url)
        )
        return page

    yield new_page
    for context in chromium.contexts:
        context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
