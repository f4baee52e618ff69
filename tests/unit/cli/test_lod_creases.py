"""Simplified LODs keep each side of a crease that a morph makes."""
import base64
import json
import struct
import unittest

from support import CommandTest, write_spinner

CELLS = 16


def write_hinge(path):
    """A flat square, whose half beyond x = 0.5 a clip folds upright."""
    write_spinner(path, {})
    model = json.loads(path.read_text())

    def add(points):
        data = b"".join(struct.pack("<3f", *point) for point in points)
        index = len(model["buffers"])
        uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        model["buffers"].append({"byteLength": len(data), "uri": uri})
        model["bufferViews"].append({"buffer": index, "byteLength": len(data)})
        model["accessors"].append(
            {"bufferView": index, "componentType": 5126, "count": len(points), "type": "VEC3"})
        return index

    points = [((x + right) / CELLS, (y + up) / CELLS, 0)
              for y in range(CELLS) for x in range(CELLS)
              for right, up in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]]
    moves = [(min(0.5 - x, 0), 0, max(x - 0.5, 0)) for x, _, _ in points]
    model["meshes"][0]["primitives"] = [
        {"attributes": {"POSITION": add(points)}, "targets": [{"POSITION": add(moves)}]}]
    model["animations"] = [{"name": "fold", "samplers": [{"input": 1, "output": 1}],
                            "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]
    path.write_text(json.dumps(model))


class Creases(CommandTest):
    def test_each_half_keeps_its_own_normal(self):
        write_hinge(self.folder / "a.gltf")
        self.marrow("bake", "a.gltf", "--lods", "5", "-o", "a.marrow")
        for lod in "01234":
            corners = self.pose("a.marrow", "--clip", "fold", "--time", "1", "--lod", lod)
            self.assertGreaterEqual(len(corners), 12)
            for first in range(0, len(corners), 3):
                triangle = corners[first:first + 3]
                is_upright = max(corner["v"][2] for corner in triangle) > 0.01
                for corner in triangle:
                    facing = -corner["vn"][0] if is_upright else corner["vn"][2]
                    self.assertGreater(facing, 0.99, f"LOD {lod}: {triangle}")


if __name__ == "__main__":
    unittest.main()
