"""A clip file with the full mesh alone drives the morphs of a model with the artist's LODs."""
import json
import unittest

from support import CommandTest, TRIANGLE, write_spinner


class LevelMorphs(CommandTest):
    def write(self, name, levels, is_animated):
        """Each level has a morph that doubles its triangle. The clip's weight is its time."""
        path = self.folder / name
        write_spinner(path, {})
        model = json.loads(path.read_text())
        model["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 0}]
        model["meshes"][0]["extras"] = {"targetNames": ["grow"]}
        model["nodes"] = [{"name": f"face_LOD{level}", "mesh": 0} for level in levels]
        model["scenes"] = [{"nodes": list(range(len(levels)))}]
        if is_animated:
            model["animations"] = [{
                "samplers": [{"input": 1, "output": 1}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]
        path.write_text(json.dumps(model))

    def setUp(self):
        super().setUp()
        self.write("model.gltf", [2, 0, 1], is_animated=False)
        self.write("talk.gltf", [0], is_animated=True)

    def assert_every_level_grows(self, *arguments):
        for lod in "012":
            corners = self.pose("a.marrow", "--clip", "talk", "--time", "0.5", "--lod", lod,
                                *arguments)
            for axis in range(3):
                self.assertAlmostEqual(max(corner["v"][axis] for corner in corners),
                                       1.5 * TRIANGLE[axis][axis], delta=0.001)

    def test_baked_into_the_model(self):
        self.marrow("bake", "model.gltf", "talk.gltf", "-o", "a.marrow", "--warnings-as-errors")
        self.assert_every_level_grows()

    def test_morphs_without_names_follow_by_their_number(self):
        self.write("model.gltf", [0, 1, 2], is_animated=True)
        model = json.loads((self.folder / "model.gltf").read_text())
        del model["meshes"][0]["extras"]
        model["animations"][0]["name"] = "talk"
        (self.folder / "model.gltf").write_text(json.dumps(model))
        self.marrow("bake", "model.gltf", "-o", "a.marrow")
        self.assert_every_level_grows()

    def test_from_a_library(self):
        self.marrow("bake", "model.gltf", "-o", "a.marrow")
        self.marrow("bake", "--character", "model.gltf", "talk.gltf", "-o", "moves.marrow")
        self.assert_every_level_grows("--library", "moves.marrow")


if __name__ == "__main__":
    unittest.main()
