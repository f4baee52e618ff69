"""A prop that a clip file hangs from another joint, baked into a character and into a library."""
import base64
import json
import math
import struct
import unittest

from support import TRIANGLE, CommandTest, write_spinner


class ReparentTest(CommandTest):
    def write_files(self, hand_scale):
        """The prop is in the model's hand, and on the clip file's root, which turns by 90."""
        write_spinner(self.folder / "take.gltf", {"take": 3})
        file = json.loads((self.folder / "take.gltf").read_text())
        # The root is a skin's joint too, which makes the hand and the prop bones to a library.
        for name, kind, values in (("JOINTS_0", 5123, struct.pack("<4H", 1, 0, 0, 0)),
                                   ("WEIGHTS_0", 5126, struct.pack("<4f", 1, 0, 0, 0))):
            index = len(file["buffers"])
            uri = "data:application/octet-stream;base64," + base64.b64encode(values * 3).decode()
            file["buffers"].append({"byteLength": len(values) * 3, "uri": uri})
            file["bufferViews"].append({"buffer": index, "byteLength": len(values) * 3})
            file["accessors"].append(
                {"bufferView": index, "componentType": kind, "count": 3, "type": "VEC4"})
            file["meshes"][0]["primitives"][0]["attributes"][name] = index
        file["meshes"].append({"primitives": [{"attributes": {"POSITION": 0}}]})
        file["skins"] = [{"joints": [2, 0]}]
        file["scenes"] = [{"nodes": [0, 3]}]
        file["nodes"] = [
            {"name": "root", "children": [1, 2]},
            {"name": "hand", "translation": [0, 1, 0], "scale": hand_scale,
             "rotation": [0, 0, math.sin(0.3), math.cos(0.3)]},
            {"name": "prop", "translation": [5, 0, 0], "mesh": 1},
            {"name": "body", "mesh": 0, "skin": 0}]
        (self.folder / "take.gltf").write_text(json.dumps(file))
        del file["animations"]
        file["nodes"][0]["children"] = [1]
        file["nodes"][1]["children"] = [2]
        (self.folder / "model.gltf").write_text(json.dumps(file))

    def assert_prop_is_on_the_root(self, *arguments):
        corners = self.pose("model.marrow", "--clip", "take", "--time", "1", *arguments)
        for x, y, z in TRIANGLE:
            expected = (z, y, -(x + 5))
            self.assertLess(min(math.dist(corner["v"], expected) for corner in corners), 0.002)

    def test_it_stands_where_the_clip_file_puts_it(self):
        for scale in ([1, 1, 1], [1, 3, 1]):
            self.write_files(scale)
            self.marrow("bake", "model.gltf", "take.gltf", "-o", "model.marrow")
            self.assert_prop_is_on_the_root()

    def test_a_library_does_not_take_its_offset_for_a_bone_length(self):
        self.write_files([1, 1, 1])
        self.marrow("bake", "model.gltf", "-o", "model.marrow")
        self.marrow("bake", "--character", "model.gltf", "take.gltf", "-o", "clips.marrow")
        self.assert_prop_is_on_the_root("--library", "clips.marrow")

    def test_a_library_that_would_need_another_joint_is_refused(self):
        self.write_files([1, 3, 1])
        result = self.marrow("bake", "--character", "model.gltf", "take.gltf", "-o", "clips.marrow",
                             status=1)
        self.assertIn("another parent under an uneven scale", result.stderr)


if __name__ == "__main__":
    unittest.main()
