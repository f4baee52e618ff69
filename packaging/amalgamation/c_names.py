"""Finds and changes the names that a C file keeps to itself, so that many files can become one.

It reads tokens and brackets, not grammar, and expands no macro. A name that it misreads is left
half renamed, which the compiler then reports.
"""
import re
from collections.abc import Iterator
from typing import NamedTuple

COMMENT = r"/\*.*?\*/|//[^\n]*"
LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
TOKEN = re.compile(rf"{COMMENT}|{LITERAL}|\.?\d[\w.]*|\w+|->|\.\.\.|\S", re.DOTALL)
DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|[^\n])*", re.MULTILINE)
TAG_WORDS = {"struct", "union", "enum"}
INTERNAL_WORDS = {"static", "typedef", "MW_INLINE", "MW_OUT_OF_LINE"}
# Words whose parentheses hold no parameters.
ATTRIBUTE = re.compile(r"__attribute__|__declspec|_Alignas|alignas|_Atomic|[A-Z][A-Z_\d]+")
CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Name(NamedTuple):
    kind: str  # "macro", "tag" or "ordinary", which C keeps apart
    word: str


class Group(NamedTuple):
    """What lies between a pair of brackets."""

    opener: str
    items: list["Item"]


Item = str | Group


def without_comments(text: str) -> str:
    return re.sub(f"({LITERAL})|{COMMENT}", lambda found: found[1] or " ", text, flags=re.DOTALL)


def nest(tokens: Iterator[str], closer: str = "") -> list[Item]:
    items: list[Item] = []
    for token in tokens:
        if token == closer:
            break
        items.append(Group(token, nest(tokens, CLOSERS[token])) if token in CLOSERS else token)
    return items


def is_group(item: Item, opener: str) -> bool:
    return isinstance(item, Group) and item.opener == opener


def split(items: list[Item], separator: str) -> Iterator[list[Item]]:
    """The parts between separators. A function's body ends a part too."""
    part: list[Item] = []
    for item in items:
        is_body = is_group(item, "{") and bool(part) and is_group(part[-1], "(") and "=" not in part
        if item == separator or (is_body and separator == ";"):
            yield part
            part = []
        else:
            part.append(item)
    yield part


def declarator(items: list[Item]) -> str:
    """The name in `int name[2] = ...`, `void name(...)` or `void (*name)(...)`."""
    name = ""
    for before, item in zip(["", *items], items):
        if item == "=" or is_group(item, "["):
            break
        if isinstance(item, str):
            name = item if item.isidentifier() else name
        elif item.opener == "(" and item.items[:1] == ["*"]:
            return declarator(item.items)
        elif item.opener == "(" and not ATTRIBUTE.fullmatch(str(before)):
            break
    return name


def type_names(items: list[Item]) -> Iterator[Name]:
    """The tags and enumerators that a declaration defines."""
    for i, item in enumerate(items):
        if not isinstance(item, Group) or item.opener != "{":
            continue
        head = [word for word in items[max(i - 2, 0):i] if isinstance(word, str)]
        if len(head) == 2 and head[0] in TAG_WORDS:
            yield Name("tag", head[1])
        if "enum" in head:
            yield from (Name("ordinary", str(part[0])) for part in split(item.items, ",") if part)
        else:
            yield from type_names(item.items)


def internal_names(text: str) -> set[Name]:
    """Its macros, and all that it defines outside functions without external linkage."""
    code = without_comments(text)
    names = {Name("macro", word) for word in re.findall(r"^\s*#\s*define (\w+)", code, re.M)}
    for statement in split(nest(iter(TOKEN.findall(DIRECTIVE.sub("", code)))), ";"):
        names.update(type_names(statement))
        if any(word in statement for word in INTERNAL_WORDS):
            names.update(Name("ordinary", declarator(part)) for part in split(statement, ","))
    return names


def rename(text: str, names: dict[Name, str]) -> str:
    """Leaves members, comments and literals alone."""
    matches = [found for found in TOKEN.finditer(text) if found[0][:2] not in ("/*", "//")
               and found[0] != "\\"]
    words = ["", "", *(found[0] for found in matches), ""]
    inside = [""]  # for each open bracket: "members", "offsetof", or the bracket itself
    pieces, copied = [], 0
    for i, found in enumerate(matches, 2):
        earlier, before, word, after = words[i - 2:i + 2]
        if word in CLOSERS:
            opens_members = word == "{" and bool({earlier, before} & {"struct", "union"})
            inside.append("members" if opens_members else before if before == "offsetof" else word)
        elif word in CLOSERS.values() and len(inside) > 1:
            inside.pop()
        is_member = (before in (".", "->") or (inside[-1], before) == ("offsetof", ",")
                     or (inside[-1] == "members" and after in ";,[:")
                     or (inside[-2:] == ["members", "("] and (earlier, before) == ("(", "*")))
        kind = "tag" if before in TAG_WORDS else "member" if is_member else "ordinary"
        if new := names.get(Name("macro", word)) or names.get(Name(kind, word)):
            pieces += [text[copied:found.start()], new]
            copied = found.end()
    return "".join(pieces) + text[copied:]
