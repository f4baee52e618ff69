"""The manual says what the project is."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Where code in each language may be quoted from. CI builds all of these.
SOURCES = {
    "c": ["samples/**/*.c", "samples/**/*.h", "tests/docs/*.c", "tests/install/**/*.c"],
    "cpp": ["tests/install/**/*.cpp"],
    "meson": ["samples/**/meson.build", "tests/install/**/meson.build"],
    "cmake": ["tests/install/**/CMakeLists.txt"],
}


def code_blocks():
    for page in PAGES:
        for _, language, code in re.findall(r"^( *)```(\S*)\n(.*?)^\1```$", page.read_text(),
                                            re.MULTILINE | re.DOTALL):
            yield page.name, language, code


def without_layout(code):
    return f" {' '.join(code.split())} "


class Docs(unittest.TestCase):
    def test_the_readme_shows_the_minimal_sample_as_it_is(self):
        sample = (ROOT / "samples/minimal/main.c").read_text()
        self.assertIn(f"```c\n{sample}```", (ROOT / "README.md").read_text())

    def test_the_gpu_guide_shows_its_whole_program_in_under_60_lines(self):
        sample = (ROOT / "samples/gpu/main.c").read_text()
        self.assertIn(f"```c\n{sample}```", (ROOT / "docs/gpu.md").read_text())
        self.assertLess(len(sample.splitlines()), 60)

    def test_every_paragraph_of_code_is_quoted_from_a_file_that_is_built(self):
        sources = {language: [without_layout(path.read_text())
                              for pattern in patterns for path in ROOT.glob(pattern)]
                   for language, patterns in SOURCES.items()}
        quoted = [block for block in code_blocks() if block[1] in SOURCES]
        self.assertTrue(quoted)
        for page, language, code in quoted:
            for paragraph in code.split("\n\n"):
                with self.subTest(page):
                    self.assertTrue(
                        any(without_layout(paragraph) in source for source in sources[language]),
                        f"this is in none of {', '.join(SOURCES[language])}:\n{paragraph}")

    def test_no_call_of_the_api_is_in_a_block_that_goes_unchecked(self):
        for page, language, code in code_blocks():
            if language not in SOURCES:
                self.assertNotRegex(code, r"\bmw_\w+\(", f"{page}: mark the block as c")

    def test_every_link_leads_to_a_file(self):
        for page in [*PAGES, ROOT / "CONTRIBUTING.md"]:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_api_index_lists_every_function_and_no_other(self):
        headers = "".join(path.read_text() for path in ROOT.glob("*/include/marrow/*.h"))
        declared = re.findall(r"^MW_(?:BAKE_)?API\b[^;(]*\b(mw_\w+)\(", headers, re.MULTILINE)
        self.assertCountEqual(re.findall(r"`(mw_\w+)`", (ROOT / "docs/api.md").read_text()),
                              declared)

    def test_every_file_that_the_architecture_names_exists(self):
        files = [path.as_posix() for folder in ("format", "runtime", "scripts", "tests", "tools")
                 for path in [ROOT / folder, *(ROOT / folder).rglob("*")]]
        names = re.findall(r"`([\w/]+\.[ch]|[\w/]+/)`", (ROOT / "docs/architecture.md").read_text())
        self.assertTrue(names)
        for name in names:
            if "NAME" not in name and name != "samples/":
                self.assertTrue(any(path.endswith("/" + name.rstrip("/")) for path in files), name)

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())


if __name__ == "__main__":
    unittest.main()
