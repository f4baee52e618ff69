"""Runs the command in a scratch folder, and makes a model whose every pose is known."""
import base64
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
import urllib.parse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

MODELS = Path(__file__).resolve().parents[3] / "samples" / "models"
RANGER = [str(MODELS / "ranger.fbx"), str(MODELS / "ranger@wave.fbx")]
PNG = b"\x89PNG\r\n\x1a\n"
PNG_URI = "data:image/png;base64," + base64.b64encode(PNG).decode()
TRIANGLE = [(1.0, 0.0, 0.0), (0.0, 2.0, 0.0), (0.0, 0.0, 3.0)]


def write_spinner(path: Path, degrees_a_frame: dict[str, float]) -> None:
    """A glTF triangle with clips that each turn it about Y for a second, keyed at 30 Hz."""
    model: dict[str, Any] = {
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "rotor", "mesh": 0}],
        "buffers": [], "bufferViews": [], "accessors": [], "animations": []}

    def add(kind: str, rows: Sequence[Sequence[float]]) -> int:
        data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        index = len(model["buffers"])
        uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        model["buffers"].append({"byteLength": len(data), "uri": uri})
        model["bufferViews"].append({"buffer": index, "byteLength": len(data)})
        model["accessors"].append(
            {"bufferView": index, "componentType": 5126, "count": len(rows), "type": kind})
        return index

    model["meshes"] = [{"primitives": [{"attributes": {"POSITION": add("VEC3", TRIANGLE)}}]}]
    times = add("SCALAR", [[frame / 30] for frame in range(31)])
    for name, degrees in degrees_a_frame.items():
        halves = [math.radians(degrees * frame) / 2 for frame in range(31)]
        turns = add("VEC4", [[0, math.sin(half), 0, math.cos(half)] for half in halves])
        model["animations"].append({
            "name": name, "samplers": [{"input": times, "output": turns}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]})
    path.write_text(json.dumps(model))


def add_texture(path: Path, uri: str, name: str = "") -> None:
    """Gives a spinner a material with that image."""
    model = json.loads(path.read_text())
    model.update(images=[{"uri": uri, "name": name}], textures=[{"source": 0}],
                 materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])
    model["meshes"][0]["primitives"][0]["material"] = 0
    path.write_text(json.dumps(model))


def move_buffer_out(path: Path, name: str) -> Path:
    """Puts a spinner's vertices in a file beside it."""
    model = json.loads(path.read_text())
    buffer = model["buffers"][0]
    (path.parent / name).write_bytes(base64.b64decode(buffer["uri"].split(",")[1]))
    buffer["uri"] = urllib.parse.quote(os.fsencode(name))
    path.write_text(json.dumps(model))
    return path.parent / name


def meddled(**settings: object) -> dict[str, str]:
    """An environment that preloads meddler.c with these settings."""
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": os.path.abspath(os.environ["MEDDLER"]),
            "ASAN_OPTIONS": sanitizer,
            **{"MEDDLE_" + name.upper(): str(value) for name, value in settings.items()}}


def is_sanitized() -> bool:
    command = Path(os.environ["MARROW"]).read_bytes()
    return b"__asan_init" in command or b"__tsan_init" in command


def capped(megabytes: int = 400, processor_seconds: int = 20) -> dict[str, Any]:
    """Options that run the command with no more memory and time than that."""
    import resource  # which Windows lacks

    # A sanitizer reserves terabytes of addresses, so it is given the cap in its own way.
    limits_data = not is_sanitized()
    options = os.environ.get("ASAN_OPTIONS", "") + f":hard_rss_limit_mb={megabytes}"

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (processor_seconds, processor_seconds))
        if limits_data:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

    return {"preexec_fn": cap, "env": {**os.environ, "ASAN_OPTIONS": options}}


def read_corners(path: Path) -> list[dict[str, list[float]]]:
    """The `v`, `vt` and `vn` of each corner of each face in an OBJ file."""
    lists: dict[str, list[list[float]]] = {"v": [], "vt": [], "vn": []}
    corners = []
    for kind, *words in filter(None, map(str.split, path.read_text().splitlines())):
        if kind in lists:
            lists[kind].append([float(word) for word in words])
        for word in words if kind == "f" else []:
            corners.append({name: lists[name][int(number) - 1]
                            for name, number in zip(lists, word.split("/")) if number})
    return corners


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def marrow(self, *arguments: str, status: int = 0, within: str = ".",
               **options: Any) -> "subprocess.CompletedProcess[str]":
        """Checks the exit status, and that a failure is explained on stderr."""
        result = subprocess.run([os.path.abspath(os.environ["MARROW"]), *arguments],
                                cwd=self.folder / within, capture_output=True, encoding="utf-8",
                                **options)
        self.assertEqual(result.returncode, status, f"{arguments}: {result.stderr}")
        self.assertNotIn("Sanitizer", result.stderr)
        self.assertTrue(status == 0 or result.stderr, f"{arguments} failed silently")
        return result

    def files(self, below: str = ".") -> dict[str, bytes]:
        root = self.folder / below
        return {str(path.relative_to(root)): path.read_bytes()
                for path in root.rglob("*") if path.is_file()}

    def info(self, file: str) -> Any:
        return json.loads(self.marrow("info", file, "--json").stdout)

    def pose(self, file: str, *arguments: str) -> list[dict[str, list[float]]]:
        self.marrow("pose", file, *arguments, "-o", "pose.obj")
        return read_corners(self.folder / "pose.obj")

    def assert_turned(self, corners: list[dict[str, list[float]]], degrees: float) -> None:
        """The spinner's triangle, turned about Y, within the default tolerance."""
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        self.assertEqual(len(corners), 3)
        for x, y, z in TRIANGLE:
            expected = (cosine * x + sine * z, y, cosine * z - sine * x)
            distance = min(math.dist(corner["v"], expected) for corner in corners)
            self.assertLess(distance, 0.00005 * math.hypot(1, 2, 3))
