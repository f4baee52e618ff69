"""Sources whose private names clash become one file that behaves as they did apart."""
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "packaging/amalgamation"))
from amalgamate import Libraries, Runtime  # noqa: E402

SHARED = """
typedef struct mw_box { int count; int (*step)(int); struct mw_hidden *hidden; } mw_box;
int mw_first(mw_box *box);
int mw_second(mw_box *box);
"""
PRIVATE = "enum { SIZE = @ };\nstatic inline int mw_twice(int x) { return 2 * x + SIZE; }\n"
# Each @ becomes a number of the file's own. `count` and `step` are members too.
SOURCE = """
#include "runtime/shared.h"
#include "runtime/NAME.h"
#include <stddef.h>
#include <string.h>
#define LIMIT(x) \\
    ((x) + @ + SIZE)
typedef short word, pair[2];
typedef int (*action)(int);
typedef struct state { word word, other[@]; action action; enum { IDLE = @, BUSY } mode; } state;
static int count, spare[2] = {@, 1}; /* without a value, two of these would silently be one */
static const struct { int step; } table[] = {{.step = @}};
static int step(int x) { return x + count + (int)strlen("count step"); }
static int link(void) { return ++count; }
int mw_NAME(mw_box *box) {
    state now = {.word = 1, .action = step, .mode = BUSY};
    pair both = {spare[0], table->step};
    box->step = step;
    box->count = link();
    return now.action(now.word) + (int)now.mode + LIMIT(both[0] + both[1]) + mw_twice(box->count) +
           (int)offsetof(mw_box, count) + (int)sizeof now.other;
}
"""
MAIN = """
#include "runtime/shared.h"
#include <stdio.h>
#include <unistd.h>
struct mw_hidden { int count; };
int main(void) {
    struct mw_hidden hidden = {3};
    mw_box box = {.hidden = &hidden};
    int first = mw_first(&box);
    int second = mw_second(&box);
    return printf("%d %d %d", first, second, box.step(box.hidden->count)) < 0;
}
"""


class Names(unittest.TestCase):
    def output_of(self, root, *sources):
        subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-Wall", "-Werror", "-I", root,
                        *sources, "-o", root / "program"], check=True)
        return subprocess.run([root / "program"], check=True, capture_output=True).stdout

    def test_every_kind_of_private_name_may_clash(self):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            (root / "runtime/kernels").mkdir(parents=True)
            files = {"kernels/kernels.h": "", "shared.h": SHARED, "main.c": MAIN}
            for name, number in ("first", "10"), ("second", "200"):
                files[name + ".h"] = PRIVATE.replace("@", number)
                files[name + ".c"] = SOURCE.replace("NAME", name).replace("@", number)
            for name, text in files.items():
                (root / "runtime" / name).write_text(text)
            sources = sorted(root.glob("runtime/*.c"))
            runtime = Runtime(root, sources, Libraries([]))
            (root / "joined.c").write_text(
                "".join([*runtime.headers(), *map(runtime.unit, runtime.units)]))
            self.assertEqual(self.output_of(root, root / "joined.c"),
                             self.output_of(root, *sources))


if __name__ == "__main__":
    unittest.main()
