"""`python -m polylib FOLDER`, as a newcomer meets it in the browser."""

import json
import re

from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE
from tests.browser.tasks import task


def test_a_new_copy_opens_on_lesson_00_with_no_pop_up(browser, tmp_path):
    with task("course", tmp_path) as server, browser.new_page() as page:
        page.goto(f"{server.url}/?token={server.token}")
        title = page.get_by_role("heading", name=re.compile("Start here"))
        expect(title).to_be_visible(timeout=PATIENCE)
        settings = "lab/api/settings/@jupyterlab/apputils-extension:notification"
        reply = page.request.get(f"{server.url}/{settings}").json()
        assert reply["schema"]["properties"]["fetchNews"]["default"] == "false"
        assert reply["schema"]["properties"]["checkForUpdates"]["default"] is False
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        config = json.loads(page.locator("#jupyter-config-data").text_content())
        assert not config["extensionManager"]["can_install"]
