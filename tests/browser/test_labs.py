"""The labs and the lessons, in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PROJECTOR, slider, type_value
from tests.refresh import LESSONS

HALF_WIDTH = {"width": 640, "height": 720}
TWO_LABS = [
    "from polylib import labs",
    "lab = labs.descent()\nlab",
    "other = labs.descent()\nother",
]


def readout(lab):
    return lab.locator(".polylib-readout")


def picture(lab):
    return lab.locator("svg.moving").first.inner_html()


def curve_ends(lab):
    """Return the descent curve's height at each end, in the data's units, as it is drawn."""
    path = lab.locator("svg.moving path").first.get_attribute("d")
    heights = [float(number) for number in path[1:].split()[1::2]]
    ticks = lab.locator("svg.frames").first.locator("text[text-anchor=end]")
    (a, at_a), (b, at_b) = (
        (
            float(tick.text_content()),
            float(re.findall(r"[\d.]+", tick.get_attribute("transform"))[1]),
        )
        for tick in ticks.all()[-2:]
    )
    return [a + (height - at_a) * (b - a) / (at_b - at_a) for height in (heights[0], heights[-1])]


@pytest.fixture
def notebook(browser, server):
    with server.notebook(browser, TWO_LABS) as notebook:
        notebook.run_all()
        expect(readout(notebook.labs)).to_have_count(2)
        yield notebook


def test_lesson_06_from_run_all_to_a_dragged_point(browser, server):
    with server.notebook(browser, LESSONS[6]) as notebook:
        expect(notebook.page.locator(".jp-RenderedImage img")).to_have_count(4)  # before any run
        notebook.run_all()
        expect(readout(notebook.labs)).to_have_count(3)
        expect(readout(notebook.labs.first)).to_contain_text("Iteration 600")
        lab = notebook.labs.nth(1)
        assert curve_ends(lab) == pytest.approx([0.9 - 0.3 * 0.4, 0.9 + 3.3 * 0.4], abs=0.01)

        type_value(lab, "Iterations", "1")
        expect(readout(lab)).to_contain_text("w = (0.3, 0.55)")
        assert curve_ends(lab) == pytest.approx([0.3 - 0.3 * 0.55, 0.3 + 3.3 * 0.55], abs=0.01)
        slider(lab, "Step size").press("ArrowRight")
        expect(readout(lab)).to_contain_text("w = (0.33, 0.605)")
        before = picture(lab)
        slider(lab, "Iterations").press("ArrowRight")
        expect(readout(lab)).to_contain_text("After 2 steps")
        assert picture(lab) != before

        lab.get_by_role("button", name="Line").click()
        expect(readout(lab)).to_contain_text("After 1,000 steps")
        lab.locator(".widget-play button").first.click()
        expect(readout(lab)).to_contain_text("Descending")
        expect(readout(lab)).to_contain_text("After 1,000 steps")
        # The button stays a pause button for one more tick after the last frame.
        expect(lab.locator(".widget-play .fa-pause")).to_have_count(0)

        lab.locator(".widget-play button").first.click()
        expect(readout(lab)).to_contain_text("Descending")
        lab.get_by_label("Iterations", exact=True).click()  # this pauses, to let the reader type
        expect(lab.locator(".widget-play .fa-pause")).to_have_count(0)
        notebook.page.wait_for_timeout(1000)  # for the last frame to arrive
        type_value(lab, "Iterations", "999")
        expect(readout(lab)).to_contain_text("After 999 steps")

        # Drag (2, 0) onto (1, 2).
        handles = lab.locator(".polylib-handle")
        handles.nth(2).drag_to(handles.nth(1), force=True)
        expect(readout(lab)).not_to_contain_text("w = (0.9, 0.4)")
        assert curve_ends(lab) == pytest.approx([1.21 - 0.3 * 0.63, 1.21 + 3.3 * 0.63], abs=0.06)


def test_presets_and_typed_values_reach_the_kernel_exactly(notebook):
    lab, values = notebook.labs.first, "lab.step.value, lab.iterations.value"
    presets = {"Quadratic": (0.05, 4000), "Cubic": (0.008, 60000), "Quartic": (0.001, 100000)}
    for name, (step, iterations) in (presets | {"Line": (0.2, 1000)}).items():
        lab.get_by_role("button", name=name).click()
        expect(readout(lab)).to_contain_text(f"After {iterations:,} steps")
        assert notebook.value(values) == repr((step, iterations))
    type_value(lab, "Step size", "0.0081234")
    type_value(lab, "Iterations", "1.2345e4")
    expect(readout(lab)).to_contain_text("After 12,345 steps")
    assert notebook.value(values) == "(0.0081234, 12345)"

    type_value(lab, "Step size", "-1")
    expect(lab).to_contain_text("Step size must be")
    expect(lab.get_by_label("Step size", exact=True)).to_have_value("0.0081234")
    type_value(lab, "Step size", "0.5")
    expect(readout(lab)).to_contain_text("Diverging")
    expect(lab.locator("svg.moving").first).to_contain_text("Off the chart")
    expect(
        notebook.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    ).to_have_count(0)


def test_labs_are_independent_and_survive_a_rerun(notebook):
    first, second = notebook.labs.first, notebook.labs.last
    untouched = picture(second)
    first.locator(".polylib-handle").first.press("Shift+ArrowUp")
    first.locator(".polylib-handle").first.press("ArrowLeft")
    expect(first.locator(".polylib-handle").first).to_have_attribute(
        "title", re.compile(r"−0\.1, 2\)")
    )
    assert picture(second) == untouched

    alive = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = notebook.value(alive)
    notebook.run_cell(1)
    expect(readout(first)).to_contain_text("w = (0.9, 0.4)")
    assert notebook.value(alive) == before
    for lab in (first, second):
        type_value(lab, "Iterations", "7")
        expect(readout(lab)).to_contain_text("After 7 steps")


def test_text_follows_the_dark_theme(notebook):
    def brightness():
        fill = notebook.labs.locator("svg text").first.evaluate(
            "text => getComputedStyle(text).fill"
        )
        return int(re.findall(r"\d+", fill)[0])

    assert brightness() < 60
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(notebook.labs.locator("svg text").first).to_have_css("fill", "rgb(255, 255, 255)")
    notebook.command("apputils:change-theme", theme="JupyterLab Light")
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "true")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_and_its_labs_fit_the_window(browser, server, path):
    with server.notebook(browser, path) as notebook:
        page = notebook.page
        notebook.run_all()
        count = len(re.findall(r"labs\.\w+\(", path.read_text(encoding="utf-8")))
        expect(readout(notebook.labs)).to_have_count(count)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)

        if path.name[:2] != "00":
            question = page.locator(".polylib-question").first
            question.get_by_role("button").first.press("Enter")
            expect(question).to_contain_text(re.compile("A: [✓✗]"))

        room = page.locator(".jp-Notebook").bounding_box()["height"]
        for lab in notebook.labs.all():
            assert lab.bounding_box()["height"] <= room
        for viewport in (PROJECTOR, HALF_WIDTH):  # with the file browser open, as it starts
            page.set_viewport_size(viewport)
            page.wait_for_function(
                """[...document.querySelectorAll(".jp-OutputArea-output:has(.polylib-lab)")]
                    .every((output) => output.scrollWidth <= output.clientWidth + 1)""",
                timeout=5000,
            )
