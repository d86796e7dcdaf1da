"""Markdown, code and stored outputs as HTML.

mdBook's Markdown knows no mathematics, and would read the underscores of a formula as emphasis. So the
pages reach it already rendered. A formula is its LaTeX inside `<span class="math">`, which book.js typesets.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

OUTPUT_MATH = re.compile(r'<div class="course-math".*?</div>', re.DOTALL)
FORMULA = re.compile(r"\\\((.*?)\\\)(?=,&emsp;|</div>)", re.DOTALL)
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def _formula(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    token = tokens[index]
    kind = "math" if token.type == "math_inline" else "math display"
    return f'<span class="{kind}">{escape(token.content.strip())}</span>'


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True)
for _rule in ["math_inline", "math_inline_double", "math_block"]:
    _MARKDOWN.add_render_rule(_rule, _formula)


def prose(markdown: str) -> str:
    """Markdown as JupyterLab reads it, with `$…$` and `$$…$$`."""
    html: str = _MARKDOWN.render(markdown)
    return html


def cell(source: NotebookNode) -> str:
    """A notebook's cell, with whatever it showed when it ran."""
    if source.cell_type == "markdown":
        return prose(source.source)
    shown = "".join(_output(output) for output in source.get("outputs", []))
    return code(source.source) + (f'<div class="output">{shown}</div>' if shown else "")


def code(rust: str) -> str:
    return f'<pre><code class="language-rust">{escape(rust)}</code></pre>'


def folded(summary: str, html: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{html}</details>"


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return OUTPUT_MATH.sub(lambda line: FORMULA.sub(r'<span class="math">\1</span>', line[0]), data["text/html"])
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    return f"<pre>{escape(TERMINAL_COLOUR.sub('', text).rstrip())}</pre>" if text.strip() else ""
