"""Usage: test_program.py CROWD. Uses the demo as a person would, on an X display."""
import array
import json
import math
import os
import struct
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from driver import SMALL, DrivenTest, xdotool

CROWD = os.path.abspath(sys.argv.pop(1))


def run(*arguments, **environment):
    return subprocess.run([CROWD, *SMALL, *map(str, arguments)], capture_output=True, text=True,
                          env={**os.environ, **environment})


class KeysTest(DrivenTest):
    def setUp(self):
        self.start(CROWD, "marrow crowd")

    def test_w_a_and_d_steer_the_selected_character_and_the_camera_follows(self):
        xdotool("key", "Tab")
        start = self.wait_for(lambda frame: "selected" in frame)
        self.assertEqual((start["position"], start["heading"]), ([0, 0], 0))

        self.hold("w", lambda frame: frame["position"][1] > 2)
        stopped = self.wait_for(lambda frame: frame["speed"] == 0)
        self.assertAlmostEqual(stopped["position"][0], 0, delta=0.01)
        self.assertGreater(stopped["footsteps"], 2)
        self.wait_for(lambda frame: math.dist(frame["camera"][:2], frame["position"]) < 0.05)

        # Facing +Z with Y up, left is +X, which is a rise in heading.
        for key, side in ("a", 1), ("d", -1):
            before = self.wait_for(lambda frame: True)["heading"]
            xdotool("keydown", key)
            turned = self.wait_for(lambda frame: frame["heading"] != before)["heading"]
            xdotool("keyup", key, "key", "6")
            self.assertGreater(side * math.sin(turned - before), 0)
            # Once the later key shows, the turn is over.
            interval = self.first["interval"] + (1 if key == "a" else 2)
            self.wait_for(lambda frame: frame["interval"] == interval)

        xdotool("keydown", "shift")
        self.hold("w", lambda frame: frame["speed"] > 2.5)

    def test_arrows_move_the_camera_and_a_click_selects(self):
        xdotool("mousemove", "--window", self.window, "80", "60", "click", "1")
        self.wait_for(lambda frame: frame.get("selected") == 0)
        xdotool("key", "space")
        x, z, yaw = self.wait_for(lambda frame: "selected" not in frame)["camera"]
        self.hold("Up", lambda frame: (frame["camera"][0] - x) * math.sin(yaw)
                  + (frame["camera"][1] - z) * math.cos(yaw) > 0.5)
        xdotool("keydown", "Left")
        turned = self.wait_for(lambda frame: abs(math.sin(frame["camera"][2] - yaw)) > 0.1)
        self.assertGreater(math.sin(turned["camera"][2] - yaw), 0)

    def test_keys_change_the_four_settings_and_escape_quits(self):
        changes = [("m", "method", "GPU"), ("2", "threads", 2), ("4", "models", 2),
                   ("6", "interval", 3), ("m", "method", "CPU"), ("1", "threads", 1),
                   ("1", "threads", 0), ("3", "models", 1), ("5", "interval", 2)]
        for key, name, value in changes:
            xdotool("key", key)
            self.assertGreater(self.wait_for(lambda frame: frame[name] == value)["in_view"], 0)
        xdotool("key", "Escape")
        self.demo.communicate(timeout=120)
        self.assertEqual(self.demo.returncode, 0)


class UnattendedTest(unittest.TestCase):
    def setUp(self):
        scratch = TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_a_screenshot_is_the_same_on_any_number_of_threads(self):
        pictures = []
        for threads in 0, 3:
            path = self.folder / f"{threads}.png"
            result = run("--models", 6, "--threads", threads, "--skip", 60, "--frames", 3,
                         "--no-overlay", "--screenshot", path)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            pictures.append(path.read_bytes())
        self.assertEqual(struct.unpack(">II", pictures[0][16:24]), (160, 120))
        self.assertEqual(pictures[0], pictures[1])

    def test_distant_characters_are_not_posed_and_add_no_draw_calls(self):
        scene = ["--method", "gpu", "--clip-distance", 1, "--full-detail", "--frames", 1, "--trace"]
        few, more = (json.loads(run(*scene, "--models", count).stdout) for count in (2, 30))
        self.assertEqual((more["on_clips"], more["updates"]), (30, 0))
        self.assertGreater(more["in_view"], 3 * few["in_view"])
        self.assertEqual(more["draws"], few["draws"])
        self.assertGreater(few["draws"], 0)

    def test_flags_win_over_the_config_file(self):
        config = self.folder / "crowd.json"
        config.write_text('{"method": "gpu", "threads": 0, "models": 3, "interval": 5}')
        frame = json.loads(run("--models", 2, "--config", config, "--frames", 1, "--trace").stdout)
        self.assertEqual([frame[name] for name in ("method", "threads", "models", "interval")],
                         ["GPU", 0, 2, 5])

    def test_a_config_file_may_have_a_byte_order_mark(self):
        config = self.folder / "crowd.json"
        for encoding in "utf-8", "utf-16-le", "utf-16-be":
            config.write_text('\ufeff{"models": 3}\r\n', encoding=encoding)
            frame = json.loads(run("--config", config, "--frames", 1, "--trace").stdout)
            self.assertEqual(frame["models"], 3)

    def test_options_may_follow_the_character_and_are_taken_as_typed(self):
        config = self.folder / "a!#:+.json"
        config.write_text('{"models": 3}')
        result = run(Path(CROWD).parent / "ranger.marrow", "--config", config, "--frames", 1,
                     "--trace", POSIXLY_CORRECT="1")
        self.assertEqual(json.loads(result.stdout)["models"], 3)

    def test_bad_input_is_refused_by_name(self):
        config = self.folder / "crowd.json"
        config.write_text('{"modles": 3}')
        cases = [(["--method", "npu"], 2, "npu"), (["--interval", 0], 2, "--interval"),
                 (["--models", 10001], 2, "--clip-distance"),
                 (["--clip-distance", 9], 2, "--method gpu"),
                 (["--screenshot", self.folder / "a.png"], 2, "--frames"),
                 (["--config", config], 1, "modles"), ([config], 1, "crowd.json"),
                 (["--frames", 1, "--models", 1, "--screenshot", self.folder / "no/a.png"], 1,
                  "no/a.png")]
        for arguments, status, cause in cases:
            result = run(*arguments)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(cause, result.stderr)

    def test_footsteps_sound_and_the_demo_runs_without_a_device(self):
        scene = ["--models", 8, "--skip", 60, "--frames", 60]
        self.assertEqual(run(*scene, "--frames", 20, SDL_AUDIODRIVER="absent").returncode, 0)
        recording = self.folder / "sound.raw"
        for flags, is_heard in ([], True), (["--idle"], False):
            run(*scene, *flags, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(recording))
            self.assertEqual(any(array.array("f", recording.read_bytes())), is_heard)

    def test_the_sweep_names_the_renderer_and_covers_the_settings(self):
        output = run("--sweep", "--frames", 1, "--models", 2, "--threads", 1).stdout
        self.assertRegex(output, r"Renderer: \w+")
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines()
                if line.startswith("| ")][1:]
        expected = [("idling", "101", method, threads, "1")
                    for method in ("CPU", "GPU") for threads in "01"]
        expected += [("wandering", "2", method, threads, interval)
                     for method in ("CPU", "GPU") for threads in "01" for interval in "124"]
        self.assertEqual([(row[0], row[1], *row[3:6]) for row in rows], expected)


if __name__ == "__main__":
    unittest.main()
