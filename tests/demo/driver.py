"""Uses a demo's keys and mouse on an X display."""
import json
import shutil
import subprocess
import unittest
from collections.abc import Callable
from typing import Any

Frame = dict[str, Any]

SMALL = ["--width", "160", "--height", "120", "--samples", "0"]
PATIENCE_FRAMES = 3000


def xdotool(*arguments: str) -> str:
    return subprocess.check_output(["xdotool", *arguments], text=True, timeout=120).strip()


@unittest.skipUnless(shutil.which("xdotool"), "there is no xdotool")
class DrivenTest(unittest.TestCase):
    """Waits for frames of the trace, and never for the clock."""

    def start(self, program: str, title: str) -> None:
        command = [program, *SMALL, "--models", "1", "--threads", "1", "--idle", "--trace",
                   "--frames", "1000000"]
        self.demo = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.stop)
        self.first = self.wait_for(lambda frame: True)
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", title)
        xdotool("windowfocus", "--sync", self.window)

    def stop(self) -> None:
        xdotool("keyup", "w", "a", "d", "shift", "Up", "Left")
        self.demo.kill()
        self.demo.communicate()

    def wait_for(self, condition: Callable[[Frame], bool]) -> Frame:
        assert self.demo.stdout
        for _ in range(PATIENCE_FRAMES):
            frame: Frame = json.loads(self.demo.stdout.readline())
            if condition(frame):
                return frame
        self.fail(f"it never happened; the last frame was {frame}")

    def hold(self, key: str, condition: Callable[[Frame], bool]) -> Frame:
        xdotool("keydown", key)
        frame = self.wait_for(condition)
        xdotool("keyup", key)
        return frame
