"""Usage: abi.py dump LIBRARY.so HEADER_FOLDER
       abi.py compare RELEASE_FOLDER/ABI.xml LIBRARY.so HEADER_FOLDER

Prints a library's public ABI, or fails if it breaks a release's. The library needs debug
information.
"""
import os
import re
import shlex
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path

# The structs that may grow at the end, besides those that begin with struct_size.
HANDED_OUT = re.compile(r"mw_(\w+_info|result|edit|event|bake_result|bake_progress)")
# The constants that may rise. All others keep their values.
LIMITS = re.compile(r"MW_(\w+_)?MAX_\w+|MW_ANIMATOR_\w+|MW_VERSION_NUMBER")
UNCHECKED = re.compile(r"MW_(BAKE_)?API|MW_VERSION_(MAJOR|MINOR|PATCH|STRING)")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def header_text(folder: Path) -> str:
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("marrow/*.h")))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)


def reachable_types(functions: list[xml.Element],
                    types: dict[str, xml.Element]) -> list[xml.Element]:
    found: dict[str, xml.Element] = {}
    pending = list(functions)
    while pending:
        for node in pending.pop().iter():
            for name in (node.get("type-id"), node.get("naming-typedef-id")):
                if name and name not in found:
                    found[name] = types[name]
                    pending.append(types[name])
    return [found[name] for name in sorted(found)]


def dump(library: Path, headers: Path) -> xml.Element:
    """abidw's output, less the paths and all that the headers do not show.

    Its own --headers-dir goes by file name, and some private headers are named as public ones.
    """
    corpus = xml.fromstring(output_of(
        "abidw", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--no-architecture",
        "--no-elf-needed", "--no-parameter-names", "--exported-interfaces-only",
        "--type-id-style", "hash", library))
    defined = re.findall(r"struct (\w+) {", header_text(headers))
    for struct in corpus.iter("class-decl"):
        if struct.get("name") not in defined and not struct.get("is-anonymous"):
            struct[:] = []
            struct.attrib.pop("size-in-bits", None)
            struct.set("is-declaration-only", "yes")

    functions = sorted(corpus.findall("*/function-decl[@elf-symbol-id]"),
                       key=lambda function: function.attrib["name"])
    if len(functions) != len(corpus.findall("elf-function-symbols/*")):
        sys.exit(f"{library} lacks debug information for some of its functions")
    types = {node.attrib["id"]: node for node in corpus.findall("abi-instr/*[@id]")}
    for unit in corpus.findall("abi-instr"):
        corpus.remove(unit)
    unit = xml.SubElement(corpus, "abi-instr", {"address-size": "64", "language": "LANG_C11"})
    unit.extend(reachable_types(functions, types) + functions)
    for node in unit.iter():
        for constant in ("access", "binding", "mangled-name", "visibility"):
            node.attrib.pop(constant, None)
    xml.indent(corpus, space="")
    return corpus


def member_name(member: xml.Element) -> str:
    return member[0].attrib["name"]


def forget_growth(current: xml.Element, baseline: xml.Element) -> None:
    """Cuts each struct that may grow back to its old length, so that abidiff sees all else.

    A suppression would also hide any other change to a struct that has grown.
    """
    old_structs = {struct.get("name"): struct for struct in baseline.iter("class-decl")}
    for struct in current.iter("class-decl"):
        name = struct.attrib["name"]
        old = old_structs.get(name)
        if old is None or not 0 < len(old) < len(struct):
            continue
        if member_name(old[0]) == "struct_size":
            # An old program leaves its padding unset, so nothing new may lie there.
            may_grow = (int(struct[len(old)].attrib["layout-offset-in-bits"])
                        >= int(old.attrib["size-in-bits"]))
        else:
            may_grow = HANDED_OUT.fullmatch(name) is not None
        if may_grow:
            del struct[len(old):]
            struct.set("size-in-bits", old.attrib["size-in-bits"])


def constant_values(names: list[str], headers: Path, scratch: Path) -> list[float]:
    lines = [f"#include <marrow/{path.name}>" for path in headers.glob("marrow/*.h")]
    lines += ["#include <stdio.h>", "int main(void) {"]
    lines += [f'printf("%.17g\\n", (double)({name}));' for name in names] + ["}"]
    source, program = scratch / "constants.c", scratch / "constants"
    source.write_text("\n".join(lines), encoding="utf-8")
    output_of(*shlex.split(os.environ.get("CC", "cc")), "-I", headers, source, "-o", program)
    return [float(value) for value in output_of(program).split()]


def changed_constants(old_headers: Path, headers: Path, scratch: Path) -> list[str]:
    """Macros, flags and most enums are in no function's type, so abidiff cannot see them."""
    names = sorted(name for name in set(re.findall(r"\bMW_\w+\b(?!\()", header_text(old_headers)))
                   if not UNCHECKED.fullmatch(name))
    values = zip(names, constant_values(names, old_headers, scratch),
                 constant_values(names, headers, scratch))
    return [f"{name} was {old:.17g}, and is now {new:.17g}" for name, old, new in values
            if new < old or (new > old and not LIMITS.fullmatch(name))]


def is_compatible(baseline: Path, library: Path, headers: Path) -> bool:
    current = dump(library, headers)
    forget_growth(current, xml.parse(baseline).getroot())
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        xml.ElementTree(current).write(scratch / "abi.xml", encoding="unicode")
        status = subprocess.call(["abidiff", "--no-default-suppression", "--no-added-syms",
                                  baseline, scratch / "abi.xml"])
        changes = changed_constants(baseline.parent / "include", headers, scratch)
    for change in changes:
        print(change)
    return status == 0 and not changes


def main() -> None:
    paths = [Path(argument) for argument in sys.argv[2:]]
    if sys.argv[1:2] == ["dump"] and len(paths) == 2:
        print(xml.tostring(dump(*paths), encoding="unicode"))
    elif sys.argv[1:2] == ["compare"] and len(paths) == 3:
        if not is_compatible(*paths):
            sys.exit(f"this build breaks programs that were built against {paths[0].parent.name}")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
