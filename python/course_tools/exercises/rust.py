"""Just enough reading of Rust to find a cell's items and what each one calls. rustc judges the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

# A comment, string or character literal opens here. So does an evcxr command such as `:vars`.
OPENING = re.compile(r"""//|/\*|(?<!\w)[bc]?r(#*)"|"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'|^:(?=[a-z])""", re.M)
STRING_REST = re.compile(r'(?:[^"\\]|\\.)*+"?', re.S)
COMMENT_MARK = re.compile(r"/\*|\*/")
HEAD = re.compile(
    r"\s*+(?:#\[[^\]]*+\]\s*+)*+(?:pub(?:\([^)]*+\))?\s++)?(?:(?:const|unsafe|async)\s++(?=fn|impl|extern))*+"
    r"(fn|struct|enum|trait|type|const|static|mod|macro_rules!|use|impl|extern|let)(?:(?<=!)|\b)\s*+(?:mut\s++)?(\w*)"
)
ENDS_AT_SEMICOLON = {"type", "const", "static", "use", "let"}
MAX_IMPORTS = 200


@dataclass(frozen=True)
class Item:
    """A top-level definition or import. An `impl` and a glob import have no name."""

    kind: str
    name: str
    text: str


def _end_of(text: str, opening: re.Match[str]) -> int:
    mark, start = opening.group(), opening.end()
    if mark.startswith("'"):
        return start
    if mark == '"':
        rest = STRING_REST.match(text, start)
        return rest.end() if rest else len(text)
    if mark == "/*":
        depth = 1
        for inner in COMMENT_MARK.finditer(text, start):
            depth += 1 if inner.group() == "/*" else -1
            if depth == 0:
                return inner.end()
        return len(text)
    closing = "\n" if mark in ("//", ":") else '"' + opening.group(1)
    found = text.find(closing, start)
    return len(text) if found < 0 else found + len(closing)


def code_only(text: str) -> str:
    """`text` with its comments and literals turned to spaces, so that positions are kept."""
    pieces, position = [], 0
    while opening := OPENING.search(text, position):
        end = _end_of(text, opening)
        pieces += [text[position : opening.start()], re.sub(r"[^\n]", " ", text[opening.start() : end])]
        position = end
    return "".join(pieces) + text[position:]


def _imports(tree: str) -> Iterator[Item]:
    """One item for each name in a `use`, since a notebook may import a name twice and a file may not."""
    trees = [" ".join(tree.split())]
    for _ in range(MAX_IMPORTS):
        if not trees:
            return
        path = trees.pop().strip().removesuffix("::self")
        closing = path.find("}")
        opening = path.rfind("{", 0, max(closing, 0))
        if opening >= 0:
            start = max(path.rfind(mark, 0, opening) for mark in "{,") + 1
            leaves = [
                path[start:opening] + leaf.strip() for leaf in path[opening + 1 : closing].split(",") if leaf.strip()
            ]
            rest = path[closing + 1 :]
            trees += [path[:start] + ",".join(leaves) + rest] if start else leaves
        else:
            yield Item("use", re.split(r"\W", path)[-1].strip("_"), f"use {path};")


def items(cell: str) -> list[Item]:
    """The cell's top-level items and `let` statements. An unclosed one runs to the end of the cell."""
    code = code_only(cell)
    found: list[Item] = []

    def keep(head: re.Match[str], end: int) -> None:
        kind, name = head.groups()
        if kind == "use":
            found.extend(_imports(code[head.end(1) : end].rstrip(";")))
            return
        # Doc comments are the function's help text, so they stay with it.
        lines = cell[head.start() : end].split("\n")
        blank = code[head.start() : end].split("\n")
        first = next(i for i, line in enumerate(blank) if line.strip())
        lines[first] = lines[first][len(blank[first]) - len(blank[first].lstrip()) :]
        while first and lines[first - 1].lstrip().startswith("///"):
            first -= 1
        found.append(Item(kind, "" if kind in ("impl", "extern") else name, "\n".join(lines[first:])))

    head, depth = HEAD.match(code), 0
    for mark in re.finditer(r"[][(){};]", code):
        depth = max(0, depth + (mark.group() in "[({") - (mark.group() in "])}"))
        closers = ";" if head and head.group(1) in ENDS_AT_SEMICOLON else ";}"
        if depth == 0 and mark.group() in closers and (not head or mark.start() >= head.end()):
            if head:
                keep(head, mark.end())
            head = HEAD.match(code, mark.end())
    if head:
        keep(head, len(cell))
    return found


def mentions(text: str) -> set[str]:
    """The outside names that `text` may refer to: not methods, nor its own variables unless it calls them."""
    code = code_only(text)
    names = set(re.findall(r"(?<![\w])(?<!::)(?<![^.]\.)[^\W\d]\w*", code))
    patterns = re.findall(r"\blet\b([^=;:]{0,200})|\bfor\b([^{;]{0,200}?)\bin\b|\|([\w\s,&()]{0,200})\|", code)
    bound = set(re.findall(r"\w+", " ".join(map(" ".join, patterns)))) | set(re.findall(r"\b(\w++)\s*+:(?!:)", code))
    return names - (bound - calls(text))


def calls(text: str) -> set[str]:
    """The free functions that `text` calls or defines."""
    return set(re.findall(r"(?<!\w)(?<!::)(?<![^.]\.)([^\W\d]\w*+)\s*+\(", code_only(text)))


def methods(text: str) -> set[str]:
    """The names after a dot or `::`. A macro can put any name there, so beside one every name counts."""
    code = code_only(text)
    before = r"\b" if "macro_rules" in code else r"(?:(?<!\.)\.|::)\s*+(?:r#)?"
    return set(re.findall(before + r"([^\W\d]\w*)", code))


def reached(roots: Iterable[Item], find: Callable[[str], list[Item]]) -> list[Item]:
    """`roots` and every item that they lead to, where `find` gives the items that go with a name."""
    queue = list(dict.fromkeys(roots))
    seen = {item.name for item in queue if item.kind == "use"}
    kept = set(queue)
    for item in queue:
        for name in sorted((mentions(item.text) | {item.name}) - seen):
            seen.add(name)
            fresh = [other for other in dict.fromkeys(find(name)) if other not in kept]
            kept.update(fresh)
            queue += fresh
    return queue


class Scope:
    """The definitions in force after some cells have run: for each name, the latest."""

    def __init__(self) -> None:
        self._named: dict[str, Item] = {}
        self._impls: dict[str, list[Item]] = {}

    def add(self, new: Iterable[Item]) -> None:
        """Runs one more cell."""
        for item in new:
            if item.kind == "impl":
                for name in re.findall(r"\w+", code_only(item.text).split("{")[0]):
                    self._impls.setdefault(name, []).append(item)
            elif item.name and item.kind != "let":
                self._named[item.name] = item

    def find(self, name: str) -> list[Item]:
        """The item of this name, with its `impl` blocks."""
        return [self._named[name], *self._impls.get(name, [])] if name in self._named else []
