"""The workbench in a real browser: files go in, and files come out."""

import csv
import os
import secrets
import sys

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE, PROJECTOR, free_port, serving, slider, type_value

OPEN = "from polylib import labs\nbench = labs.workbench()\nbench"
X, Y = [0, 1, 2, 3, 4.5], [1.5, 2, 0.25, 3, 7]
SEMICOLONS = "Zeit;Höhe\n0,0;1,5\n1,0;2,0\n2,0;0,25\n3,0;3,0\n4,0;\n4,5;7,0\n".encode()


@pytest.fixture(scope="module")
def notebook(server, browser):
    with server.notebook(browser, [OPEN]) as notebook:
        yield notebook


@pytest.fixture
def lab(notebook):
    notebook.page.set_viewport_size(PROJECTOR)
    notebook.run_all()
    expect(readout(notebook.labs)).to_contain_text("stopping_distance")
    return notebook.labs


def readout(lab):
    return lab.locator(".polylib-readout")


def button(lab, name):
    return lab.get_by_role("button", name=name, exact=True)


def upload(lab, name, content):
    with lab.page.expect_file_chooser() as chooser:
        button(lab, "Upload a file").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def download(lab, label):
    with lab.page.expect_download() as saved:
        button(lab, label).press("Enter")
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def upload_fit_and_export(lab):
    upload(lab, "Messung 1.csv", SEMICOLONS)
    expect(readout(lab)).to_contain_text("From Messung 1.csv: 1 row with a blank left out")
    type_value(lab, "Degree", "1")
    expect(readout(lab)).not_to_contain_text("x²")
    slider(lab, "Degree").press("ArrowRight")
    expect(readout(lab)).to_contain_text("x²")

    name, content = download(lab, "Coefficients (CSV)")
    rows = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert name == "Messung_1_degree_2.csv"
    assert [float(row["coefficient"]) for row in rows] == pytest.approx(np.polyfit(X, Y, 2)[::-1])
    exec(download(lab, "NumPy code")[1], code := {})
    assert code["curve"](X) == pytest.approx(np.polyval(np.polyfit(X, Y, 2), X))
    assert download(lab, "Figure (PNG)")[1].startswith(b"\x89PNG")
    assert "Höhe" in download(lab, "Figure (SVG)")[1].decode()


def test_a_semicolon_file_is_uploaded_fitted_and_exported(lab, notebook):
    upload_fit_and_export(lab)
    assert notebook.value("bench.points.y.tolist()") == "[1.5, 2.0, 0.25, 3.0, 7.0]"


def test_the_same_works_under_voila(browser, tmp_path):
    pytest.importorskip("voila")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    page_file = tmp_path / "bench.ipynb"
    cells = [nbformat.v4.new_code_cell(OPEN)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), page_file)
    port, token = free_port(), secrets.token_hex()
    command = [sys.executable, "-m", "voila", str(page_file), "--no-browser", f"--port={port}"]
    command += ["--Voila.ip=127.0.0.1", f"--token={token}"]
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(names, str(tmp_path / "home"))
    with serving(command, port, env=environment), browser.new_page() as page:
        page.set_default_timeout(PATIENCE)
        page.goto(f"http://127.0.0.1:{port}/?token={token}")
        upload_fit_and_export(page.locator(".polylib-lab"))
        expect(page.get_by_label("Path")).to_have_count(0)


def test_the_largest_upload_arrives_and_a_larger_one_is_sent_to_the_path_box(lab, notebook, server):
    rows = b"1.00,2.00\n3.00,5.00\n" * 500_000
    upload(lab, "largest.csv", rows)
    expect(readout(lab)).to_contain_text("1,000,000 points")

    larger = rows + b"7.00,9.00\n" * 100_000
    upload(lab, "larger.csv", larger)
    expect(lab.get_by_role("alert")).to_contain_text("beside this notebook")
    expect(readout(lab)).to_contain_text("largest.csv")

    (server.folder / "larger.csv").write_bytes(larger)
    lab.get_by_label("Path").press_sequentially("larger.csv\n")
    expect(readout(lab)).to_contain_text("1,100,000 points")
    expect(lab.get_by_role("alert")).to_have_count(0)


def test_a_download_waits_for_slider_moves_that_are_still_on_their_way(lab, notebook):
    type_value(lab, "Degree", "3")
    expect(readout(lab)).to_contain_text("x³")
    notebook.value("bench.degree.observe(lambda _: __import__('time').sleep(0.7), 'value')")
    for _ in range(3):
        slider(lab, "Degree").press("ArrowRight")
    assert download(lab, "NumPy code")[0] == "stopping_distance_degree_6.py"


def test_an_ambiguous_file_is_settled_without_a_second_upload(lab, notebook):
    upload(lab, "which.csv", b"t;v\n1;1,234\n2;2,345\n3;3,567\n")
    expect(lab.get_by_role("alert")).to_contain_text("Still showing")
    assert notebook.value("len(bench.points.x)") == "50"
    lab.get_by_label("Decimal mark").select_option(index=2)
    expect(readout(lab)).to_contain_text("which.csv")
    assert notebook.value("bench.points.y.tolist()") == "[1.234, 2.345, 3.567]"


def test_pasted_names_stay_text(lab):
    button(lab, "Paste columns").press("Enter")
    lab.page.keyboard.insert_text("<b>T</b>\tcost in $ or $\n0\t1\n1\t2\n2\t0\n3\t3")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Enter")
    expect(lab.locator("svg.frames").first).to_contain_text("<b>T</b>")
    upload(lab, "<i>empty $x$.csv", b"")
    expect(lab.get_by_role("alert")).to_contain_text("<i>empty $x$.csv")
    expect(lab.get_by_role("alert")).to_contain_text("cost in $ or $ against <b>T</b>")
    expect(lab.locator("b, i, mjx-container")).to_have_count(0)


def test_tab_reaches_every_control_and_arrows_work_the_lists(lab, notebook):
    keyboard = lab.page.keyboard
    lab.get_by_label("Course data").focus()
    keyboard.press("ArrowDown")
    expect(readout(lab)).to_contain_text("galileo_ramp")
    controls = lab.locator(":is(button, input, select, .noUi-handle):visible").all()
    assert len(controls) == 16
    for control in controls:
        expect(control).to_be_focused()
        keyboard.press("Tab")


@pytest.mark.parametrize("width", [1280, 640])
def test_it_fits_the_window(lab, width):
    upload(lab, "long" * 40 + ".csv", f"{'t' * 200},{'v' * 200}\n0,1\n1,2\n2,0\n3,3".encode())
    expect(readout(lab)).to_contain_text("4 points")
    lab.page.set_viewport_size({"width": width, "height": 720})
    lab.get_by_label("Reading options").check()
    button(lab, "Paste columns").click()
    assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 1")


def test_it_fits_a_projector_from_top_to_bottom(lab):
    window = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert lab.bounding_box()["height"] <= window["height"]
