"""Usage: test_program.py TOWN. Uses the town as a person would, on an X display."""
import json
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from driver import SMALL, DrivenTest, xdotool

TOWN = os.path.abspath(sys.argv.pop(1))


def run(*arguments):
    return subprocess.run([TOWN, *SMALL, *map(str, arguments)], capture_output=True, text=True)


class KeysTest(DrivenTest):
    def test_the_player_is_steered_clicked_dressed_saved_and_loaded(self):
        self.start(TOWN, "marrow town")
        xdotool("mousemove", "--window", self.window, "80", "56", "click", "1")
        self.wait_for(lambda frame: frame["hit"] in ("spine", "chest"))
        xdotool("key", "c", "key", "F5", "key", "e")
        self.wait_for(lambda frame: frame["costume"] == 1 and frame["saved_bytes"] > 0
                      and frame["greeting"] > 0)
        self.hold("w", lambda frame: frame["position"][1] > 1 and frame["steps"] > 1)
        self.hold("a", lambda frame: frame["heading"] > 0.3)
        self.wait_for(lambda frame: frame["speed"] == 0)
        xdotool("key", "F9")
        self.wait_for(lambda frame: frame["position"] == [0, 0] and frame["heading"] == 0)
        xdotool("key", "Escape")
        self.demo.communicate(timeout=120)
        self.assertEqual(self.demo.returncode, 0)


class UnattendedTest(unittest.TestCase):
    def test_the_whole_town_is_drawn(self):
        result = run("--frames", 1, "--trace")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        frame = json.loads(result.stdout)
        self.assertGreaterEqual(frame["people"], 2000)
        self.assertGreater(frame["in_view"], 200)

    def test_a_missing_part_and_a_flag_of_the_crowd_demo_are_refused_by_name(self):
        with TemporaryDirectory() as folder:
            result = run(shutil.copy(Path(TOWN).parent / "ranger.marrow", folder))
        self.assertEqual(result.returncode, 1)
        self.assertIn("lantern.marrow", result.stderr)
        result = run("--sweep")
        self.assertEqual(result.returncode, 2)
        self.assertIn("town: --sweep", result.stderr)


if __name__ == "__main__":
    unittest.main()
