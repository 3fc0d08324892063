"""The feedback page and the class report, as a reader gets them."""

import pytest

from tests.svmgrade.grading.classroom import CANVAS_ROSTER, SCORES

ATTACK = "<img src=x onerror=alert(1)>"
PENALISED = """\
def soft_margin_svm(X, y, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    hinge = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize((cp.sum_squares(w) + cp.square(b)) / 2 + C * hinge)).solve()
    return w.value, float(b.value)
"""


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.fetched = []
    page.on("request", lambda request: page.fetched.append(request.url))
    yield page
    page.close()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_feedback_stands_alone_with_the_code_the_mistake_and_its_picture(room, phone):
    room.hand_in(
        "ada", "02_margins", soft_margin_svm=PENALISED, written_intercept=ATTACK + "w" * 300
    )
    room.grade()
    alone = room.file("alone.html", room.feedback("ada", "02_margins"))
    phone.goto(alone.as_uri())

    text = phone.inner_text("main")
    row = room.exercises("ada")["soft_margin_svm"]
    assert row["mistake"]
    assert row["message"].replace("`", "") in text
    assert PENALISED.strip() in text
    assert ATTACK in text
    assert "so far" in text
    (picture,) = phone.locator("img").all()
    assert picture.evaluate("image => image.naturalWidth > 100 && image.alt.length > 10")
    assert phone.fetched == [alone.as_uri()]
    assert fits(phone)


def test_the_report_shows_what_to_teach_again_and_leads_to_the_feedback(room, phone):
    room.hand_in("student_101_9001_a.ipynb", signed_distance=SCORES)
    room.hand_in("student_102_9002_a.ipynb", signed_distance=SCORES)
    room.hand_in("student_105_9005_a.ipynb")
    room.put("student_106_9006_a.ipynb", "")
    room.grade(roster=room.file("export.csv", CANVAS_ROSTER.replace("Student, 101", ATTACK)))
    phone.goto((room.out / "report.html").as_uri())

    assert phone.locator("img").count() == 0
    assert phone.get_attribute(".spread", "aria-label").endswith("0, 0, 0, 2, 0, 0, 0, 0, 0, 1")
    mistake = phone.inner_text(".mistake")
    assert mistake.startswith("2")
    assert "Not normalised" in mistake
    assert "Teach “Distance” again" in mistake
    assert phone.locator(".rate .number").all_inner_texts() == ["33%", "100%", "–"]
    assert "student_106_9006_a.ipynb" in phone.inner_text("details[open]")
    assert fits(phone)
    phone.locator(".mistake").get_by_text(ATTACK).click()
    assert "Feedback for " + ATTACK in phone.inner_text("header")
