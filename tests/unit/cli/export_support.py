"""What the tests of `marrow export` share."""
import base64
import json
import os
import shutil
import struct
from typing import Any

from glb import Glb
from support import CommandTest, write_spinner


def add_accessor(model: Any, rows: list[list[float]], letter: str = "f") -> int:
    """Adds floats, or with "H" 16-bit integers, to a glTF model."""
    data = b"".join(struct.pack(f"<{len(row)}{letter}", *row) for row in rows)
    model["bufferViews"].append({"buffer": len(model["buffers"]), "byteLength": len(data)})
    model["buffers"].append({"byteLength": len(data),
                             "uri": "data:;base64," + base64.b64encode(data).decode()})
    model["accessors"].append({
        "bufferView": len(model["bufferViews"]) - 1, "count": len(rows),
        "componentType": 5126 if letter == "f" else 5123,
        "type": {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")})
    return len(model["accessors"]) - 1


class ExportTest(CommandTest):
    said = ""  # by the last export
    export_count = 0

    def export(self, *arguments: str) -> Glb:
        """With $EXPORTS, leaves a copy in that folder for the validator."""
        self.said = self.marrow("export", *arguments, "-o", "out.glb").stderr
        self.export_count += 1
        if "EXPORTS" in os.environ:
            shutil.copy(self.folder / "out.glb",
                        f"{os.environ['EXPORTS']}/{self.id()}.{self.export_count}.glb")
        return Glb(self.folder / "out.glb")

    def spinner(self, **degrees_a_frame: float) -> Any:
        """Accessor 0 is its triangle, and 1 the times of 31 frames."""
        write_spinner(self.folder / "model.gltf", degrees_a_frame)
        return json.loads((self.folder / "model.gltf").read_text())

    def bake(self, model: Any, *flags: str) -> str:
        (self.folder / "model.gltf").write_text(json.dumps(model))
        self.marrow("bake", "model.gltf", "-o", "a.marrow", *flags)
        return "a.marrow"

    def assert_near(self, got: Any, wanted: Any, limit: float = 1e-5) -> None:
        self.assertEqual(len(got), len(wanted))
        self.assertLess(max(abs(a - b) for a, b in zip(got, wanted)), limit, f"{got} != {wanted}")
