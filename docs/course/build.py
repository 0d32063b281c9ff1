"""Make the package's copies of the course from its Markdown: `make docs`.

The playground's Learn tab shows each lesson as HTML. The assignments' handouts take whole sections
of the lessons. Both copies are kept in git, so that mdtree needs no Markdown library to run.
"""

import json
import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from PIL import Image

COURSE = Path(__file__).resolve().parent
ROOT = COURSE.parent.parent
PAGE = ROOT / "mdtree/playground/page/course"
HANDOUTS = ROOT / "mdtree/classroom/assignments/texts"
LESSONS = [COURSE / "README.md", *sorted(COURSE.glob("[0-9]*.md"))]  # the contents are lesson 0
PROGRAMS = [ROOT / "examples/id3_in_one_file.py", ROOT / "examples/own_algorithm.py"]


def code_block(renderer, tokens, index, options, env):
    """Return a block of code under a caption. In an edit, mark the lines that change."""
    kind, _, path = tokens[index].info.partition(" ")
    lines = []
    for line in tokens[index].content.splitlines():
        tag = {"-": "del", "+": "ins"}.get(line[:1], "span") if kind == "diff" else "span"
        indent = len(line) - len(line.lstrip(" +-"))  # a long line wraps further in than this
        lines.append(f'<{tag} style="--indent: {indent}ch">{escape(line)}</{tag}>')
    caption = "In a terminal, if you have installed mdtree" if kind == "console" else path
    code = "\n".join(lines)
    return f'<figure class="{kind}"><figcaption>{caption}</figcaption><pre>{code}</pre></figure>\n'


def link(renderer, tokens, index, options, env):
    """Return the start of a link. The page has the lessons and their programs, but no manual."""
    address = tokens[index].attrGet("href")
    target = (COURSE / re.split("[?#]", address)[0]).resolve()
    if setup := re.fullmatch(r"README\.md\?(.*)#try-this", address):
        return f'<a href="#" role="button" data-setup="{escape(setup[1])}">'
    if target in LESSONS:
        return f'<a href="#lesson-{LESSONS.index(target)}">'
    if target in PROGRAMS:
        return f'<a href="course/{target.stem}.txt" target="_blank">'
    return f'<a data-file="{target.relative_to(ROOT).as_posix()}">'


def picture(renderer, tokens, index, options, env):
    """Return a picture that opens when clicked. It has a size, so the text below does not jump."""
    name, words = Path(tokens[index].attrGet("src")).name, escape(tokens[index].content)
    address, (width, height) = f"course/{name}", Image.open(PAGE / name).size
    image = f'<img src="{address}" alt="{words}" width="{width}" height="{height}">'
    return f'<a href="{address}" target="_blank">{image}</a>'


def as_html(markdown):
    """Return a lesson as the Learn tab shows it."""
    parser = MarkdownIt("commonmark").enable("table")
    for name, rule in {"fence": code_block, "link_open": link, "image": picture}.items():
        parser.add_render_rule(name, rule)
    return parser.render(markdown)


def section(name):
    """Return a section such as "2: Entropy" for a handout, which has no pictures and no links."""
    number, _, heading = name.partition(": ")
    lesson = LESSONS[int(number)].read_text(encoding="utf-8")
    text = lesson.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    paragraphs = [part for part in text.strip().split("\n\n") if not part.startswith("![")]
    return re.sub(r"\[(.*?)\]\(.*?\)", r"\1", "\n\n".join([f"### {heading}", *paragraphs, ""]))


def copies():
    """Return the text of every file that is made from the course, by its path."""
    files = {PAGE / f"{path.stem}.txt": path.read_text(encoding="utf-8") for path in PROGRAMS}
    for number, lesson in enumerate(LESSONS):
        files[PAGE / f"{number}.html"] = as_html(lesson.read_text(encoding="utf-8"))
    handouts = "".join(path.read_text(encoding="utf-8") for path in HANDOUTS.glob("*.md"))
    wanted = sorted(set(re.findall(r"^\[lesson (.+)\]$", handouts, re.MULTILINE)))
    sections = {name: section(name) for name in wanted}
    files[HANDOUTS / "lessons.json"] = json.dumps(sections, indent=1, ensure_ascii=False) + "\n"
    return files


if __name__ == "__main__":
    for path, text in copies().items():
        path.write_text(text, encoding="utf-8", newline="\n")
