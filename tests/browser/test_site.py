"""The static site, built by its command and opened from disk."""

import re
import subprocess
import sys
from urllib.parse import urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from polylib import labs
from polylib.exercises.model import exercises_of, questions_of
from run import ROOT
from tests.browser.tasks import keep_offline
from tests.refresh import LESSONS

PHONE = {"width": 360, "height": 740}
# The page's words, folded or not, apart from code, questions (plain text) and typeset mathematics.
PROSE = """() => {
  const copy = document.querySelector("main").cloneNode(true);
  copy.querySelectorAll("pre, code, script, .question, .MathJax").forEach((part) => part.remove());
  return copy.textContent;
}"""


def build(folder):
    command = [sys.executable, str(ROOT / "docs" / "build_site.py"), str(folder)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "syllabus.html").write_bytes(b"mine")
    result = build(folder)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture
def visit(browser, site):
    """Open a page on a phone, and afterwards assert that it needed nothing from outside."""
    page = browser.new_page(viewport=PHONE)
    faults = keep_offline(page, site.as_uri())
    page.on("pageerror", lambda error: faults.append(error))
    # Leaving a page aborts whatever it was still loading, which is no fault.
    page.on("requestfailed", lambda r: "ABORTED" in r.failure or faults.append(r.url))

    def visit(name):
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate("new Promise((done) => MathJax.Hub.Register.StartupHook('End', done))")
        return page

    yield visit
    page.close()
    assert not faults


def parsed(file):
    return BeautifulSoup(file.read_bytes(), "html.parser")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_typeset_and_fits_a_phone(visit, lesson):
    page = visit(lesson.stem)
    assert page.locator(".MathJax").count() > 0
    assert page.locator(".MathJax_Error, .merror, .noError").count() == 0
    assert not re.findall(r".{0,20}(?:\$|\\[a-zA-Z]).{0,20}", page.evaluate(PROSE))
    assert "\\" not in "".join(page.locator(".MathJax nobr").all_text_contents())
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("number", range(1, 14))
def test_a_lesson_keeps_its_alt_text_and_folds_all_its_answers(site, number):
    page = parsed(site / f"{LESSONS[number].stem}.html")
    cells = nbformat.read(LESSONS[number], as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    alts = [o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {})]
    shown = [image["alt"] for image in page.select("img")]
    assert set(shown) == set(alts) and len(shown) == len(alts) - len(page.select(".polylib-lab"))

    exercises, questions = exercises_of(number).values(), questions_of(number).values()
    assert len(page.select("details.solution")) == len(exercises)
    assert len(page.select("details.hint")) == sum(len(each.hints) for each in exercises)
    replies = {reply for question in questions for _, _, reply in question.choices()}
    assert {reply.text for reply in page.select(".question details > p")} == replies
    assert not page.select("details[open]")


def test_no_link_is_broken_or_lost(site):
    pages = {file.name: parsed(file) for file in site.glob("*.html")}
    for name, page in pages.items():
        for url in (urlsplit(link["href"]) for link in page.select("a")):
            if not url.scheme:
                assert url.path in pages, (name, url)
                assert not url.fragment or pages[url.path].find(id=url.fragment), (name, url)
    for lesson in LESSONS:
        text = lesson.read_text(encoding="utf-8")
        written = re.findall(r"\]\((?:\.\./docs/)?([\w-]+)\.(?:ipynb|md)", text)
        links = [urlsplit(a["href"]).path for a in pages[f"{lesson.stem}.html"].select("main a")]
        assert {f"{name}.html" for name in written} <= set(links)


def test_the_reader_gets_around_and_unfolds_one_hint_at_a_time(visit):
    page = visit("index")
    page.locator(".contents a").first.click()
    page.locator("a[rel=next]").click()
    expect(page).to_have_url(re.compile("01_linear_fit.html$"))
    hints = page.locator(".help").first.locator(".hint > summary")
    expect(hints.nth(1)).to_be_hidden()
    hints.first.click()
    expect(hints.nth(1)).to_be_visible()
    expect(page.locator(".solution pre").first).to_be_hidden()
    page.locator("header summary").click()
    page.locator("header nav a").last.click()
    expect(page).to_have_url(re.compile("13_your_own_data.html$"))


def test_both_sliders_show_what_the_live_lab_draws(visit, site):
    assert (site / "06_gradient_descent.html").stat().st_size < 5_000_000
    lab = visit("06_gradient_descent").locator(".polylib-lab")
    step, iterations = lab.locator("input[type=range]").all()
    live = labs.descent(degree=3, show_limit=False)

    def assert_shows(**settings):
        live.set(**settings)
        expect(lab.locator("output")).to_have_text(
            [f"{live.step.value}", f"{live.iterations.value:,}"]
        )
        expect(lab.locator(".polylib-readout > div")).to_have_text(live.canvas.readout)
        layers = zip(live.canvas.frames, live.canvas.still, live.canvas.moving)
        drawn = lab.locator(".polylib-panel path").evaluate_all(
            "paths => paths.map((path) => path.getAttribute('d'))"
        )
        assert drawn == re.findall(r' d="(.*?)"', "".join(map("".join, layers)))

    expect(lab.locator("output").first).to_have_text("0.2")
    lab.get_by_role("button", name="Cubic").click()
    assert_shows(step=0.008, iterations=60_000)
    iterations.press("ArrowLeft")
    assert_shows(iterations=30_000)
    lab.get_by_label("Log axes").check()
    assert_shows(log_loss=True)
    step.press("ArrowRight")
    step.press("ArrowRight")
    assert_shows(step=0.009)
    expect(lab.get_by_role("status").last).to_contain_text("Diverging")
    lab.get_by_role("button", name="Quartic").click()
    assert_shows(degree=4, step=0.001, iterations=100_000)

    iterations.fill("3")
    lab.get_by_role("button", name="Play").click()
    expect(lab.get_by_role("button", name="Pause")).to_be_visible()
    expect(lab.get_by_role("button", name="Play")).to_be_visible()
    assert_shows(iterations=3)
    live.close()


def test_a_build_replaces_only_its_own_files(site, tmp_path, monkeypatch):
    assert (site / "syllabus.html").read_bytes() == b"mine"
    monkeypatch.syspath_prepend(ROOT / "docs")
    from build_site import write

    write({"a.html": b"first", "index.html": b"first"}, tmp_path)
    write({"a.html": b"second", "index.html": b"second"}, tmp_path)
    for name in ("index.html", "new.html"):  # one edited since the build, and one never built
        (tmp_path / name).write_bytes(b"mine")
        with pytest.raises(FileExistsError, match=name):
            write({"a.html": b"third", name: b"third"}, tmp_path)
        assert (tmp_path / name).read_bytes() == b"mine"
        assert (tmp_path / "a.html").read_bytes() == b"second"
