"""Usage: test_view.py MARROW. Drives `marrow view` with real keys, on an Xvfb of its own."""
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

MARROW = os.path.abspath(sys.argv.pop(1))
MODELS = Path(__file__).resolve().parents[3] / "samples" / "models"
WIDTH, HEIGHT = 400, 360
PATIENCE_SECONDS = 60
SKIP = 77


def bake(path, *more):
    subprocess.run([MARROW, "bake", MODELS / "ranger.fbx", *more, "-o", path], check=True,
                   capture_output=True)


def tunic(pixels):
    return sum(green > red + 25 and green > blue + 15 for red, green, blue in pixels)


def bones(pixels):
    return pixels.count((0xFF, 0xB3, 0x47))


def alarm(pixels):
    return pixels.count((0xFF, 0x7A, 0x6B))


class View(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "ranger.marrow"
            bake(path)
            cls.ranger = path.read_bytes()

    def start(self, *command, **options):
        process = subprocess.Popen(command, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.baked = self.folder / "ranger.marrow"
        self.messages = self.folder / "messages"
        self.baked.write_bytes(self.ranger)
        server = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen",
                            "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", self.folder,
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        with server.stdout:
            number = int(server.stdout.readline())
        self.environment = {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11",
                            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
                            # Xlib keeps what it allocates for its locale.
                            "ASAN_OPTIONS": "detect_leaks=0"}
        with self.messages.open("w") as messages:
            self.viewer = self.start(MARROW, "view", self.baked, "--clip", "walk", "--textures",
                                     MODELS, "--size", f"{WIDTH}x{HEIGHT}", env=self.environment,
                                     stderr=messages)
        self.window = self.until(lambda: self.xdotool("search", "--name", "walk").strip(),
                                 "a window")
        self.xdotool("windowfocus", "--sync", self.window, "key", "h")
        self.until(lambda: tunic(self.pixels()) > 400, "the ranger")

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS).stdout

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            self.assertIsNone(self.viewer.poll(), self.messages.read_text())
            self.assertLess(time.monotonic(), deadline, f"never saw {what}")
            time.sleep(0.05)
        return result

    def expect_title(self, *parts):
        self.until(lambda: all(part in self.xdotool("getwindowname", self.window)
                               for part in parts), f"{parts} in the title")

    def pixels(self):
        """The screen above the timeline, from the XWD file that Xvfb draws into."""
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        start = header[0] + 12 * header[19]
        raw = data[start:start + WIDTH * 4 * (HEIGHT - 56)]
        return list(zip(raw[2::4], raw[1::4], raw[0::4]))

    def expect_change(self, *words):
        """Far more than a finer picture of the same pose would change."""
        before = self.pixels()
        self.xdotool(*words)
        self.until(lambda: sum(abs(a[0] - b[0]) > 60 for a, b in zip(before, self.pixels())) > 400,
                   f"a change after {words}")

    def pause_at_start(self):
        self.xdotool("key", "space", "Home")
        self.expect_title("walk", "frame 0 of 32", "paused")

    def test_keys_and_the_bar_choose_the_clip_and_the_frame(self):
        self.expect_change("sleep", 0)  # it plays by itself
        self.pause_at_start()
        self.expect_change("key", *["Right"] * 9)
        self.expect_title("frame 9 of 32")
        self.xdotool("key", "Home", "Left")
        self.expect_title("frame 32 of 32")
        self.xdotool("mousemove", 20, HEIGHT - 40, "mousedown", 1,
                     "mousemove", WIDTH // 2, HEIGHT - 40, "mouseup", 1)
        self.expect_title("frame 16 of 32")
        self.xdotool("key", "Down")
        self.expect_title("jog", "frame 0 of")
        self.xdotool("key", "Up", "Up", "Up")
        self.expect_title("rest pose")
        self.xdotool("key", "q")
        self.assertEqual(self.viewer.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(self.messages.read_text(), "")

    def test_the_camera_and_the_overlays_answer(self):
        self.pause_at_start()
        plain = tunic(self.pixels())
        self.xdotool("mousemove", 200, 100, "click", "--repeat", 3, "--delay", 10, 4)
        self.until(lambda: tunic(self.pixels()) > 2 * plain, "a closer view")
        self.expect_change("mousedown", 1, "mousemove", 300, 110, "sleep", 0.1,
                           "mousemove", 390, 120, "mouseup", 1)
        self.expect_change("key", "h")
        self.xdotool("key", "h", "r", "s")
        self.until(lambda: bones(self.pixels()) > 150, "the skeleton")
        self.xdotool("key", "s")
        self.until(lambda: bones(self.pixels()) < 20, "the skeleton go")

    def test_a_new_bake_is_loaded_and_a_broken_one_is_not(self):
        self.pause_at_start()
        self.xdotool("key", "Right", "Right")
        self.expect_title("frame 2 of")
        self.baked.write_bytes(self.baked.read_bytes()[:1000])
        self.expect_title("outdated", "walk", "frame 2 of")
        self.until(lambda: "last good bake" in self.messages.read_text(), "a warning")
        self.until(lambda: alarm(self.pixels()) > 5000, "a banner")
        self.expect_change("key", *["Right"] * 8)
        self.assertGreater(tunic(self.pixels()), 400)
        bake(self.baked, MODELS / "ranger@wave.fbx")
        self.expect_title("reload 1", "walk", "frame 10 of")
        self.until(lambda: alarm(self.pixels()) < 20, "the banner go")
        self.xdotool("key", "Down", "Down")
        self.expect_title("wave")

    def test_without_a_display_it_says_so_and_does_not_play_unseen(self):
        run = subprocess.run([MARROW, "view", self.baked], capture_output=True, text=True,
                             env={**self.environment, "SDL_VIDEODRIVER": "offscreen"},
                             timeout=PATIENCE_SECONDS)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, "no display.*marrow preview")


if __name__ == "__main__":
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        print("skipped: this needs Xvfb and xdotool")
        sys.exit(SKIP)
    unittest.main()
