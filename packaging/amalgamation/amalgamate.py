#!/usr/bin/env python3
"""Joins the runtime into marrow.c and marrow.h, for every system and instruction set at once."""
import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from c_names import Name, internal_names, rename, without_comments

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">]+)[">].*\n', re.MULTILINE)
HERE = Path(__file__).resolve().parent

# What the build chooses by listing a file, marrow.c chooses by a condition.
CONDITIONS = {"*_win32.c": "defined(_WIN32)", "*_posix.c": "!defined(_WIN32)",
              "cpu_quota.c": "defined(__linux__)",
              "unzstd.c": "defined(MW_WITH_ZSTD)", "unzstd_absent.c": "!defined(MW_WITH_ZSTD)"}
# Each library's name, and a header of it that starts with its copyright.
LIBRARIES = {"cglm": "cglm/common.h", "xxHash": "xxhash.h"}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


class Libraries:
    """Copies in the headers of other projects, without their comments."""

    def __init__(self, folders: list[Path]) -> None:
        self.folders = folders
        self.files: set[Path] = set()
        self.settled: set[Path] = set()  # copied in under no condition

    def find(self, name: str) -> Path | None:
        if not any(name.split("/")[0] == header.split("/")[0] for header in LIBRARIES.values()):
            return None
        for folder in self.folders:
            if (folder / name).exists():
                return (folder / name).resolve()
        raise SystemExit(f"{name} is in none of {', '.join(map(str, self.folders))}")

    def copy(self, path: Path, is_conditional: bool, parents: tuple[Path, ...] = ()) -> str:
        if path in self.settled or path in parents:
            return ""
        self.files.add(path)
        if not is_conditional:
            self.settled.add(path)
        text, depth = [], 0
        for line in without_comments(read(path)).splitlines():
            depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
            found = INCLUDE.match(line + "\n")
            if found and found[1] == '"' and (path.parent / found[2]).exists():
                # The first condition is the header's guard.
                text.append(self.copy((path.parent / found[2]).resolve(),
                                      is_conditional or depth > 1, (*parents, path)))
            elif line.strip() or (text and text[-1].endswith("\\\n")):
                text.append(line.rstrip() + "\n")
        return "".join(text)

    def licences(self, own_licence: str) -> Iterator[str]:
        for name, header in LIBRARIES.items():
            path = self.find(header)
            assert path
            notice = re.sub(r"^ ?/?\*/? ?", "", read(path).split("*/")[0], flags=re.M).strip()
            # cglm's headers only name the licence, which is the same as ours.
            if "MIT License" in notice:
                notice += "\n\n" + own_licence[own_licence.index("Permission is"):]
            yield f"It includes {name}:\n\n{notice.strip()}"


class Runtime:
    def __init__(self, root: Path, listed: list[Path], libraries: Libraries) -> None:
        self.root = root
        self.libraries = libraries
        self.public = root / "runtime/include"
        self.kernels = root / "runtime/kernels"
        # The build lists only this system's files, and compiles the kernels apart.
        others = [path for pattern in CONDITIONS for folder in {path.parent for path in listed}
                  for path in folder.glob(pattern)]
        # The system's headers come last, since their macros take common words.
        self.units = sorted({*listed, *others, *self.kernels.rglob("*.c")},
                            key=lambda path: ("platform" in path.parts, path.as_posix()))
        self.reached = {unit: self.closure([unit]) for unit in self.units}
        self.interface = self.closure([self.kernels / "kernels.h"])
        self.renames: dict[Path, dict[Name, str]] = {}

    def resolve(self, include: re.Match[str]) -> Path | None:
        if include[1] == '"':
            return self.root / include[2]
        return self.public / include[2] if include[2].startswith("marrow/") else None

    def closure(self, paths: list[Path]) -> list[Path]:
        """The files and all of ours that they include, each after those that it needs."""
        order: dict[Path, None] = {}
        seen = set()

        def visit(path: Path | None) -> None:
            if path and path not in seen:
                seen.add(path)
                for include in INCLUDE.finditer(read(path)):
                    visit(self.resolve(include))
                order[path] = None

        for path in paths:
            visit(path)
        return list(order)

    def is_template(self, path: Path) -> bool:
        """Kernels are written over a vocabulary of lanes, so each user gets its own copy."""
        return path.is_relative_to(self.kernels) and path not in self.interface

    def instruction_set(self, unit: Path) -> str:
        name = unit.stem.rpartition("_")[2]
        is_kernel = self.is_template(unit) and (self.kernels / "lanes" / f"{name}.h").exists()
        return name.upper() if is_kernel else ""

    def expand(self, path: Path, copied: set[Path]) -> str:
        """Its text with templates copied in. Our other headers are already above it."""
        def replace(include: re.Match[str]) -> str:
            header = self.resolve(include)
            if not header:
                return include[0]
            if not self.is_template(header) or header in copied:
                return ""
            copied.add(header)
            return self.expand(header, copied)

        return INCLUDE.sub(replace, read(path))

    def finish(self, path: Path, text: str, own: set[Name], is_conditional: bool = False) -> str:
        """Puts the file's name before each of `own`, and copies in the libraries that it uses."""
        def replace(include: re.Match[str]) -> str:
            header = self.libraries.find(include[2])
            return self.libraries.copy(header, is_conditional) if header else include[0]

        label = path.relative_to(self.root).as_posix()
        prefix = re.sub(r"\W", "_", label.removeprefix("runtime/").removesuffix(".c"))
        self.renames[path] = {name: f"{prefix}__{name.word}" for name in own}
        names = {name: new for header in self.closure([path])
                 for name, new in self.renames.get(header, {}).items()}
        # Names of system headers are not code, so every other part is one.
        parts = re.split(r"(^[ \t]*#[ \t]*include.*\n)", text, flags=re.MULTILINE)
        parts[::2] = rename("\0".join(parts[::2]), names).split("\0")
        return f"\n/* ==== {label} ==== */\n\n" + INCLUDE.sub(replace, "".join(parts))

    def headers(self) -> Iterator[str]:
        """A header keeps its names, unless one that is never included with it has them first."""
        owners: dict[str, list[Path]] = {}
        for path in self.closure(self.units):
            if path.suffix != ".h" or self.is_template(path) or path.is_relative_to(self.public):
                continue
            text = self.expand(path, set())
            names = internal_names(text)
            met = {other for files in self.reached.values() if path in files for other in files}
            yield self.finish(path, text, {name for name in names if name.word in owners
                                           and met.isdisjoint(owners[name.word])})
            for name in names:
                owners.setdefault(name.word, []).append(path)

    def unit(self, path: Path) -> str:
        """All of a source's own names change, so none meets another file's or the system's."""
        text = self.expand(path, set())
        shared = "".join(read(file) for file in self.reached[path][:-1]
                         if not self.is_template(file))
        declared_tags = set(re.findall(r"\b(?:struct|union) (\w+)", without_comments(shared)))
        own = {name for name in internal_names(text)
               if not (name.kind == "tag" and name.word in declared_tags)
               # Such macros are options of a header that follows them.
               and not (name.kind == "macro" and name.word.startswith(("_", "XXH_", "CGLM_")))}
        condition = next((test for pattern, test in CONDITIONS.items() if path.match(pattern)), "")
        if isa := self.instruction_set(path):
            condition = f"defined(MW_KERNELS_{isa})"
            # The system's headers must not be compiled for the set.
            includes = "".join(dict.fromkeys(found[0] for found in INCLUDE.finditer(text)))
            text = f"{includes}MW_BEGIN_{isa}\n{INCLUDE.sub('', text)}MW_END_{isa}\n"
        text = self.finish(path, text, own, bool(condition))
        return f"\n#if {condition}{text}#endif\n" if condition else text


def comment(paragraphs: list[str]) -> str:
    lines = "\n\n".join(paragraphs).splitlines()
    return "/*\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+", help="the runtime's, without the kernels")
    parser.add_argument("--root", type=Path, default=HERE.parents[1], help="of the checkout")
    parser.add_argument("--include", type=Path, action="append", required=True,
                        help="a folder with the headers of cglm or xxHash")
    parser.add_argument("--output", type=Path, required=True, help="the folder to write in")
    options = parser.parse_args()
    root = options.root.resolve()
    libraries = Libraries(options.include)
    runtime = Runtime(root, [path.resolve() for path in options.sources], libraries)
    licence = read(root / "LICENSE").strip()
    notice = ["marrow's runtime. This file is generated, so make changes in its sources.", licence]

    public = runtime.closure(sorted(runtime.public.rglob("*.h")))
    header = [comment(notice), *(runtime.finish(path, runtime.expand(path, set()), set())
                                 for path in public)]
    source = [comment([*notice, *libraries.licences(licence)]), read(HERE / "prologue.c.in"),
              *runtime.headers(), *map(runtime.unit, runtime.units)]
    for name, parts in ("marrow.h", header), ("marrow.c", source):
        text = "".join(parts).replace("build with -Dzstd=enabled", "build with -DMW_WITH_ZSTD")
        (options.output / name).write_bytes(re.sub(r"\n{3,}", "\n\n", text).encode())

    inputs = sorted({*runtime.closure(runtime.units), *public, *libraries.files, root / "LICENSE",
                     *(path.parent for path in [*public, *runtime.units])})
    paths = [path.as_posix().replace(" ", "\\ ") for path in [options.output / "marrow.c", *inputs]]
    (options.output / "marrow.d").write_text(f"{paths[0]}: {' '.join(paths[1:])}\n", "utf-8")


if __name__ == "__main__":
    main()
