"""Usage: list_exports.py HEADER_FOLDER OUT.def DEPFILE

Lists the functions that the public headers declare, as the exports of a Windows DLL.
"""
import re
import sys
from pathlib import Path


def public_functions(headers: list[Path]) -> list[str]:
    text = "".join(header.read_text(encoding="utf-8") for header in headers)
    return sorted(re.findall(r"^MW_(?:BAKE_)?API\b[^;(]*\b(mw_\w+)\s*\(", text, re.MULTILINE))


def main() -> None:
    folder, output, depfile = map(Path, sys.argv[1:])
    headers = sorted(folder.glob("*.h"))
    lines = ["EXPORTS", *public_functions(headers)]
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")
    # The folder is there so that a new header counts as a change.
    target, *inputs = (path.as_posix().replace(" ", "\\ ") for path in [output, folder, *headers])
    depfile.write_text(f"{target}: {' '.join(inputs)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
