"""Links the runtime's tests against an instrumented library, runs them and counts branches."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

REQUIRED_PERCENT = 90
SUITES = {"marrow:runtime", "marrow:threads", "marrow:unit", "marrow:recipe"}
SKIPPED = {
    "crowd_stress",  # slow when counted, and what it adds depends on timing
    "crowd_shortage",  # slow when counted
    "test_baker_interruptions",  # links libmarrow-bake, so the runtime cannot be swapped
}
LIBRARY = "runtime/libmarrow.a"
ROOT = Path(__file__).resolve().parents[2]


def run(*command: str | Path, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{command[0]} failed with status {done.returncode}")
    return str(done.stdout)


def list_programs(build: Path) -> list[str]:
    """The compiled tests of the runtime's suites, as Ninja names them."""
    tests = json.loads(run("meson", "introspect", "--tests", build))
    paths = [Path(test["cmd"][0]) for test in tests
             if SUITES & set(test["suite"]) and test["name"] not in SKIPPED]
    return [str(path.relative_to(build)) for path in paths if path.is_relative_to(build)]


def relink(build: Path, program: str, library: Path, output: Path) -> None:
    words = shlex.split(run("ninja", "-C", build, "-t", "commands", "-s", program))
    if LIBRARY not in words:
        sys.exit(f"{program} is not linked against {LIBRARY}")
    swaps = {LIBRARY: str(library), program: str(output)}
    arguments = [swaps.get(word, word) for word in words[words.index("-o"):]]
    # The baker, which most tests link, has C++ in it.
    run("clang++", "-fprofile-instr-generate", *arguments, cwd=build)


def measure(build: Path, instrumented: Path) -> list[Any]:
    """Gives llvm-cov's record for each source file."""
    work = instrumented / "measured"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    programs = list_programs(build)
    run("ninja", "-C", build, *programs)
    run("ninja", "-C", instrumented, LIBRARY)
    environment = {**os.environ, "LLVM_PROFILE_FILE": str(work / "%p.profraw")}

    def test(program: str) -> None:
        output = work / Path(program).name
        relink(build, program, instrumented / LIBRARY, output)
        run(output, cwd=build, env=environment, timeout=600)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(test, programs))
    # The whole library, so that a file which no test links still counts.
    whole = work / "whole.so"
    run("clang", "-shared", "-fprofile-instr-generate", "-o", whole,
        "-Wl,--whole-archive", instrumented / LIBRARY, "-Wl,--no-whole-archive")
    profile = work / "merged.profdata"
    run("llvm-profdata", "merge", "-o", profile, *work.glob("*.profraw"))
    exported = run("llvm-cov", "export", "-skip-functions", f"-instr-profile={profile}", whole)
    files = json.loads(exported)["data"][0]["files"]
    return [file for file in files if Path(file["filename"]).resolve().is_relative_to(ROOT)]


def name_of(file: Any) -> Path:
    return Path(file["filename"]).resolve().relative_to(ROOT)


def list_missed(file: Any) -> None:
    taken: Counter[tuple[int, int, int, str]] = Counter()
    for line, column, _, end_column, true_count, false_count, *_ in file["branches"]:
        taken[line, column, end_column, "true"] += true_count
        taken[line, column, end_column, "false"] += false_count
    lines = Path(file["filename"]).read_text(encoding="utf-8").splitlines()
    for (line, column, end_column, outcome), count in sorted(taken.items()):
        if not count:
            text = lines[line - 1][column - 1:end_column - 1 if end_column > column else None]
            print(f"{name_of(file)}:{line}: never {outcome}: {text}")


def report(files: list[Any]) -> float:
    covered: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for file in files:
        covered[str(name_of(file).parent)] += file["summary"]["branches"]["covered"]
        total[str(name_of(file).parent)] += file["summary"]["branches"]["count"]
    rows = [(folder, covered[folder], total[folder]) for folder in sorted(total) if total[folder]]
    for name, part, whole in [*rows, ("all branches", covered.total(), total.total())]:
        print(f"{name:20} {part:5} of {whole:5} {100 * part / whole:6.1f}%")
    return 100 * covered.total() / total.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder that has the tests")
    parser.add_argument("instrumented", type=Path, help="one that has the instrumented library")
    parser.add_argument("--missed", action="store_true", help="list the branches never taken")
    arguments = parser.parse_args()
    files = measure(arguments.build.resolve(), arguments.instrumented.resolve())
    for file in files if arguments.missed else []:
        list_missed(file)
    if report(files) <= REQUIRED_PERCENT:
        sys.exit(f"branch coverage must be above {REQUIRED_PERCENT}%; "
                 "tests/coverage/run --missed lists what the tests leave out")


if __name__ == "__main__":
    main()
