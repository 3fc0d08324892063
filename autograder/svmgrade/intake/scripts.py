"""Cut a Python export back into cells, so that one broken answer does not spoil the others.

Jupyter marks its code cells with `# In[1]:` and writes text as comments; editors mark them with
`# %%`; Colab marks nothing, and writes text as strings that stand alone.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from svmgrade.intake.reading import check_size, unix_lines
from svmgrade.records import Cell

MARKER = re.compile(r"^#(?: In\[[ \d*]*\]:| ?%%(?: .*)?| <\w+cell>) *$", re.M)
# A comment, a string in triple quotation marks, or a short one.
TOKEN = re.compile(r"""#.*|(?<!\\)("{3}|'{3})(?:\\[\s\S]|[^\\])*?\1|"[^"\n]*"|'[^'\n]*'""")
HEADER = re.compile(r"\A(#!.*\n)?(#.*coding[:=].*\n)?")
PROSE = re.compile(r'r?"""((?:(?!""").)*)"""', re.S)
CONTINUES = re.compile(r"[\s)\]}]|(else|elif|except|finally)\b")
COLAB_MAGIC = re.compile(r"^# Commented out IPython magic.*\n(# %%.*\n(?:#.*\n?)*)", re.M)


def script_cells(text: str, known: Iterable[Cell] = ()) -> tuple[Cell, ...]:
    """The cells of a script. Where one of `known` stands unchanged, it is a cell again."""
    check_size(characters=len(text))
    text = COLAB_MAGIC.sub(lambda found: _uncomment(found[1]), unix_lines(text))
    text = HEADER.sub("", text, count=1)
    sections = MARKER.split(text)
    cells = [cell for section in sections for cell in _split(section, len(sections) > 1)]
    starts: dict[tuple[str, str], list[list[str]]] = {}
    for cell in sorted(known, key=lambda cell: -len(cell.source)):
        if lines := cell.source.strip().split("\n"):
            starts.setdefault((cell.kind, lines[0].rstrip()), []).append(lines)
    restored = tuple(_restore(cells, starts))
    check_size(cells=len(restored))
    return restored


def _split(section: str, marked: bool) -> Iterator[Cell]:
    """Text cells and code cells. A section between markers keeps its code together."""
    cells = map(_classify, _paragraphs(section))
    for kind, run in groupby(cells, key=lambda cell: cell.kind):
        if marked and kind == "code":
            yield Cell(kind, "\n\n".join(cell.source for cell in run))
        else:
            yield from run


def _paragraphs(section: str) -> Iterator[str]:
    """Cut at the margin, after an empty line or before a definition, but not inside a string."""
    masked = TOKEN.sub(lambda found: found[0].replace("\n", " "), section)
    lines = [(found.start(), found[0]) for found in re.finditer(r"^.*\S.*$", masked, re.M)]
    inside = False  # whether the next line of code continues a statement
    cuts = [len(section)]
    for (start, line), (before, previous) in zip(lines[:0:-1], lines[-2::-1], strict=True):
        if not line.startswith("#"):
            inside = bool(CONTINUES.match(line))
        spaced = start > before + len(previous) + 1
        defines = line.startswith(("def ", "@")) and not previous.startswith(("%%", "#"))
        joined = previous.startswith("@") or previous.endswith((",", "(", "[", "\\"))
        if (spaced or defines) and not (inside or joined):
            cuts.append(start)
    cuts = [0, *reversed(cuts)]
    for start, end in pairwise(cuts):
        if paragraph := section[start:end].rstrip().lstrip("\n"):
            yield paragraph


def _classify(paragraph: str) -> Cell:
    if found := PROSE.fullmatch(paragraph):
        return Cell("markdown", found[1].strip())
    if all(line.startswith("#") for line in paragraph.split("\n")):
        return Cell("markdown", _uncomment(paragraph))
    return Cell("code", paragraph)


def _uncomment(text: str) -> str:
    return re.sub(r"^# ?", "", text, flags=re.M)


def _restore(cells: list[Cell], starts: dict[tuple[str, str], list[list[str]]]) -> Iterator[Cell]:
    """Move the boundaries between cells to those of the known cells that are found in them."""
    for kind, run in groupby(cells, key=lambda cell: cell.kind):
        lines: list[str] = []
        cuts = set()
        for cell in run:
            cuts.add(len(lines))
            lines += [*cell.source.split("\n"), ""]
        for start, line in enumerate(lines):
            for known in starts.get((kind, line.rstrip()), ()):
                end = _end_of(known, lines, start)
                if end and (start in cuts or not lines[start - 1].strip()):
                    cuts -= set(range(start, end))
                    cuts |= {start, end}
                    break
        edges = sorted(cuts | {len(lines)})
        for start, end in pairwise(edges):
            if source := "\n".join(lines[start:end]).strip("\n"):
                yield Cell(kind, source)


def _end_of(known: list[str], lines: list[str], start: int) -> int | None:
    """Where `known` ends if it stands at `start` as whole paragraphs, empty lines aside."""
    wanted = [line for line in known if line.strip()]
    for end in range(start, len(lines)):
        if not lines[end].strip():
            continue
        if not wanted:
            return None if lines[end - 1].strip() or lines[end][0].isspace() else end
        if lines[end].rstrip() != wanted.pop(0).rstrip():
            return None
    return None if wanted else len(lines)
