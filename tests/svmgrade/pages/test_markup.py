import random
from html.parser import HTMLParser

import pytest

from svmgrade.pages import markup

HARMLESS = markup.MATHML | {
    *("p", "em", "strong", "code", "pre", "ul", "ol", "li", "blockquote", "hr", "br", "span"),
    *("div", "table", "thead", "tbody", "tr", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6"),
}
HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "![](http://127.0.0.1/pixel.png)",
    "[here](javascript:alert(1))",
    "<http://127.0.0.1>",
    r"$\text{<img src=x onerror=alert(1)>}$",
    r"$\href{javascript:alert(1)}{x}$",
    r'$$x$$ ("onload="alert(1))',
    '```"><script>\nx\n```',
]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_no_mixture_of_hostile_text_becomes_an_active_element():
    rng = random.Random(0)
    pieces = [*HOSTILE, "$", "$$", "\n", "\n\n", "`", "*", "|", "{", "}", "\\", "- ", "\ud800"]
    for text in [*HOSTILE, *("".join(rng.choices(pieces, k=6)) for _ in range(500))]:
        for html in (markup.markdown(text), markup.python(text), markup.prose(text)):
            found = Tags(html)
            assert found.tags <= HARMLESS, text
            assert found.attributes <= markup.MATHML_ATTRIBUTES | {"class", "start", "style"}, text


@pytest.mark.parametrize("text", HOSTILE[:5])
def test_html_links_and_images_read_as_they_were_typed(text):
    assert Tags(markup.markdown(text)).text.strip() == text


def test_formulas_are_drawn_without_a_script():
    found = Tags(markup.markdown(r"**So** $\frac{1}{\|w\|} < 2$"))
    assert {"strong", "math", "mfrac"} <= found.tags
    assert "<" in found.text


@pytest.mark.parametrize("latex", [r"\frac{", r"x^", r"\def\a{\a\a}\a", "{" * 3000])
def test_a_formula_that_cannot_be_drawn_loses_nothing_around_it(latex):
    assert Tags(markup.markdown(f"before ${latex}$ after")).text.strip().endswith("after")


def test_a_huge_answer_is_cut_and_says_so():
    html = markup.markdown("<b>" * 10**6)
    assert len(Tags(html).text) < 2 * markup.LONGEST_SHOWN
    assert "left out" in html


def test_a_block_gives_a_markdown_renderer_no_way_back_in():
    block = markup.html_block(markup.markdown("a\n\n    $b\n\n    <i>"))
    assert not set(block) & set("\n$")
    assert "$b\n\n<i>" in Tags(block).text
