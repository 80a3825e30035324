"""Looking at a page in Chromium."""

import os

PHONE = {"width": 390, "height": 800}


def fits_across(page):
    """Plots take a moment to follow a change of width."""
    return page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=10_000).json_value()


def keep_picture(page, name, full_page=True):
    if folder := os.environ.get("SUPPLYGRAPH_SCREENSHOTS"):
        page.wait_for_timeout(1500)
        page.screenshot(path=f"{folder}/{name}.png", full_page=full_page)
