"""The lessons served by Voilà: live labs, no code, and no network."""

import shutil

from playwright.sync_api import expect

from run import ROOT
from tests.browser.jupyter import PATIENCE, PROJECTOR, slider
from tests.browser.tasks import keep_offline, task


def test_voila_serves_the_descent_lab_without_code(browser, tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    with task("voila", tmp_path) as server, browser.new_page(viewport=PROJECTOR) as page:
        page.set_default_timeout(PATIENCE)
        outside = keep_offline(page, (server.url, "blob:", "data:"))
        page.goto(server.url)
        expect(page.get_by_text("06_gradient_descent.ipynb")).to_be_visible(timeout=PATIENCE)
        page.goto(f"{server.url}/voila/render/06_gradient_descent.ipynb")
        lab = page.locator(".polylib-lab", has_text="Presets").first
        lab.get_by_role("button", name="Cubic").click()
        expect(lab.get_by_role("status")).to_contain_text("After 60,000 steps")
        for step in ("0.0085", "0.009"):
            slider(lab, "Step size").press("ArrowRight")
            expect(lab.get_by_label("Step size", exact=True)).to_have_value(step)
        expect(lab.get_by_role("status")).to_contain_text("Diverging")

        expect(page.locator("mjx-container").first).to_be_visible()
        text = page.locator("body").inner_text()
        assert "The descent lab" in text
        assert "labs.descent(" not in text and "Exercise 6.1" not in text and "$" not in text
        assert not outside
