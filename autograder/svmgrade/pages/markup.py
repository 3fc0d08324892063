"""Turn anybody's Markdown or code into HTML that can do nothing but be read."""

import re
from functools import lru_cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from svmlab.checking.verdict import inline_html

LONGEST_STYLED = 20_000  # characters; a longer text is shown plain
LONGEST_SHOWN = 200_000

MATHML = set(
    re.findall(
        r"\w+",
        "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub"
        " msubsup msup mtable mtd mtext mtr munder munderover",
    )
)
MATHML_ATTRIBUTES = {"accent", "columnalign", "display", "fence", "form", "mathvariant", "stretchy"}
MACRO = re.compile(r"\\(def|newcommand|newenvironment)")  # a few of them expand without end

LEXER, FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=512)
def _formula(latex: str, display: bool) -> str:
    as_typed = Markup("<code>{}</code>").format(latex)
    if MACRO.search(latex):
        return as_typed
    try:
        mathml = convert(latex, display="block" if display else "inline")
    except Exception:  # bad LaTeX raises any of a dozen classes that share no base
        return as_typed
    # The converter passes HTML inside \text{...} through as it is.
    return nh3.clean(mathml, tags=MATHML, attributes={"*": MATHML_ATTRIBUTES})


def _render_formula(latex: str, options: dict[str, Any]) -> str:
    return _formula(latex, options["display_mode"])


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable(["link", "image", "autolink", "reference"])
    .use(dollarmath_plugin, renderer=_render_formula, double_inline=True, allow_labels=False)
)


@lru_cache(maxsize=128)
def markdown(text: str) -> Markup:
    """Emphasis, lists, tables and formulas are drawn. HTML, links and images stay as typed."""
    if len(text) > LONGEST_STYLED:
        return _plain(text)
    return Markup(MARKDOWN.render(text.encode(errors="replace").decode()))


def prose(text: str) -> Markup:
    """A verdict's words, in which `backticks` mark code."""
    return Markup(inline_html(text))


@lru_cache(maxsize=128)
def python(source: str) -> Markup:
    if len(source) > LONGEST_STYLED:
        return _plain(source)
    return Markup(f'<pre class="code">{highlight(source, LEXER, FORMATTER).rstrip()}</pre>')


def html_block(html: Markup, style: str = "") -> str:
    """Wrap `html` so that neither a Markdown renderer nor MathJax looks inside it."""
    one_line = str(html).replace("\n", "&#10;").replace("\r", "").replace("$", "&#36;")
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{one_line}</div>'


def _plain(text: str) -> Markup:
    rest = "\n[the rest is left out]" if len(text) > LONGEST_SHOWN else ""
    return Markup("<pre>{}</pre>").format(text[:LONGEST_SHOWN] + rest)
