"""The lessons as slides on a 1280 × 720 projector. Set SLIDES to a folder to keep screenshots."""

import os
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE, slider
from tests.browser.tasks import task
from tests.refresh import LESSONS

# The cells in view, and how far the slide's content runs past each box that would clip it.
MEASURE = """
await new Promise(requestAnimationFrame);
const cells = panel.content.widgets.filter((cell) => cell.hasClass("jp-deck-mod-visible"));
const past = { screen: 0, box: 0 };
for (const { node } of cells) {
  const { top, right, bottom, left } = node.getBoundingClientRect();
  past.screen = Math.max(past.screen, -top, -left, bottom - innerHeight, right - innerWidth);
  past.box = Math.max(past.box, node.scrollHeight - node.clientHeight);
  for (const part of node.querySelectorAll("div, pre, table, mjx-container")) {
    if (part.clientWidth < 50 || getComputedStyle(part).overflow == "visible") continue;
    past.box = Math.max(past.box, part.scrollWidth - part.clientWidth);
    past.box = Math.max(past.box, part.scrollHeight - part.clientHeight);
  }
}
const height = cells.reduce((sum, cell) => sum + cell.node.offsetHeight, 0);
return { ...past, height, cells: cells.map((cell) => panel.content.widgets.indexOf(cell)) };
"""


@pytest.fixture(scope="module")
def deck(browser, tmp_path_factory):
    @contextmanager
    def present(lesson):
        with server.notebook(browser, lesson) as notebook:
            notebook.page.get_by_text("Present", exact=True).click()
            expect(notebook.page.locator(".jp-deck-mod-visible")).to_have_count(1, timeout=PATIENCE)
            yield notebook
            # The deck saves that it has stopped. Without that, the next page would open as slides.
            with notebook.page.expect_response(
                lambda reply: reply.request.method == "PUT" and "jupyterlab-deck" in reply.url
            ):
                notebook.page.keyboard.press("Shift+Escape")

    scratch = tmp_path_factory.mktemp("deck")
    (scratch / "notebooks").mkdir()
    with task("deck", scratch) as server:
        yield present


def slides_of(lesson):
    """Return each slide as the positions of its cells, read from the notebook's file."""
    slides = []
    for position, cell in enumerate(nbformat.read(lesson, as_version=4).cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        assert kind in ("slide", "fragment", "skip", None), f"The deck cannot show {kind!r} cells."
        if kind == "slide":
            slides.append([])
        if kind != "skip":
            slides[-1].append(position)
    return slides


def active_cell(notebook):
    return notebook.on_panel("return panel.content.activeCellIndex")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_arrow_key_walks_every_slide_and_nothing_is_cut_off(deck, lesson):
    cells, faults = nbformat.read(lesson, as_version=4).cells, []
    with deck(lesson) as notebook:
        page = notebook.page
        for number, slide in enumerate(slides_of(lesson), 1):
            for position in slide:
                if position:
                    page.keyboard.press("ArrowRight")
                assert active_cell(notebook) == position
            # A question is at its tallest once a reply shows.
            for question in page.locator(".jp-deck-mod-visible .polylib-question").all():
                question.get_by_role("button").first.click()
                expect(question).to_contain_text("A: ")
                page.keyboard.press("Escape")
            seen = notebook.on_panel(MEASURE)
            assert seen["cells"] == slide
            if seen["screen"] > 1 or seen["box"] > 1:
                faults.append(f"{cells[slide[0]].source[:40]!r}: {seen}")
            if folder := os.environ.get("SLIDES"):
                file = Path(folder, f"{lesson.name[:2]}-{number:02}.png")
                page.screenshot(path=file, animations="disabled")
    assert not faults, "\n".join(faults)


def test_the_descent_lab_is_live_and_its_keys_do_not_change_the_slide(deck):
    lesson = LESSONS[6]
    sources = [cell.source for cell in nbformat.read(lesson, as_version=4).cells]
    position = sources.index("labs.descent(x, y, degree=1, show_limit=False)")
    with deck(lesson) as notebook:
        page, lab = notebook.page, notebook.page.locator(".jp-deck-mod-visible .polylib-lab")
        prose = page.locator(".jp-deck-mod-visible p").first
        assert prose.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 26
        notebook.on_panel("panel.content.activeCellIndex = argument", position)

        slider(lab, "Step size").click()
        step = lab.get_by_label("Step size", exact=True)
        for key, value in [("Right", "0.22"), ("Up", "0.24"), ("Left", "0.22"), ("Down", "0.2")]:
            page.keyboard.press(f"Arrow{key}")
            expect(step).to_have_value(value)
            assert active_cell(notebook) == position

        lab.get_by_label("Degree").press("ArrowDown")
        expect(lab.get_by_label("Degree")).to_have_value("2: quadratic")
        lab.get_by_role("button", name="Cubic").press("Space")
        expect(step).to_have_value("0.008")
        lab.get_by_label("Show the step limit").press("Space")
        step.fill("0.009")
        step.press("Enter")
        expect(lab.get_by_role("status")).to_contain_text("Diverging")
        seen = notebook.on_panel(MEASURE)
        assert position in seen["cells"] and max(seen["screen"], seen["box"]) <= 1

        slider(lab, "Step size").press("Escape")  # gives the keys back to the deck
        page.keyboard.press("PageDown")  # as a presenter's remote does
        assert active_cell(notebook) > position
        page.keyboard.press("ArrowLeft")
        assert active_cell(notebook) == position
        expect(step).to_have_value("0.009")
