import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svmgrade.course import Course
from svmgrade.publishing.leaks import refuse_leaks
from tests.browser import PATIENCE
from tests.courses import run

COURSE = Course.open()
PHONE = {"width": 375, "height": 740}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert run("site", folder).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def address(site):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    handler = partial(Quiet, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(browser, address):
    page, outside = browser.new_page(viewport=PHONE), []
    page.set_default_timeout(1000 * PATIENCE)
    page.route(
        lambda url: not url.startswith(address),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert not outside


@pytest.mark.parametrize("name", COURSE.lessons)
def test_a_lesson_reads_well_on_a_phone(page, address, name):
    page.goto(f"{address}/{name}.html")
    page.evaluate("async () => { await MathJax.startup.promise }")
    assert page.locator("mjx-container").count() > 0
    assert page.locator("mjx-merror").count() == 0
    assert "$" not in page.locator("article").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    alts = page.locator("article img").evaluate_all("all => all.map(image => image.alt)")
    assert alts and all(len(alt) >= 30 and "_images" not in alt for alt in alts)
    hints = page.locator("details:not([open]) summary", has_text="Hint 1")
    assert hints.count() == len(COURSE.lessons[name].exercises)
    violations = Axe().run(page, context="article").response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], v["nodes"][0]["html"]) for v in serious]


def test_search_finds_a_lesson(page, address):
    page.goto(f"{address}/search.html?q=Ivanov")
    found = page.locator("#search-results a[href*='05_regularization']").first
    expect(found).to_be_visible(timeout=1000 * PATIENCE)


def test_it_offers_the_bundle_and_holds_no_answer(site, page, address):
    (archive,) = site.rglob("*.zip")
    assert archive.relative_to(site).as_posix() in (site / "index.html").read_text("utf-8")
    assert "svm-lessons/03_hard_margin.ipynb" in zipfile.ZipFile(archive).namelist()
    assert not list(site.rglob("*.ipynb"))
    page.goto(f"{address}/03_hard_margin.html")
    text = page.locator("article").text_content()
    assert "raise NotImplementedError" in text and "Marking scheme" not in text
    refuse_leaks(COURSE, {"page": text.encode()})
