"""docs/format.md is enough to write another reader: reader.py agrees with `marrow pose`."""
import base64
import json
import math
import os
import struct
import subprocess
import unittest
from pathlib import Path

from reader import CONSTANT, CUBIC, LINEAR, STEPPED, Asset
from support import RANGER, CommandTest, write_spinner

RELEASE = Path(__file__).resolve().parents[2] / "stability" / "releases" / "1.0.0"
MAPS = ["base_color", "normal", "specular", "roughness", "metalness", "occlusion", "emissive",
        "opacity"]
WRAPS = ["repeat", "clamp", "mirror"]
DARK = [0.0015, 0.0018, 0.0021]


def write_painted(path):
    """A spinner with two UV sets, dark vertex colours, and two maps that are placed differently."""
    write_spinner(path, {"turn": 1})
    model = json.loads(path.read_text())
    data = struct.pack("<15f", 0, 0, 1, 0, 0, 1, *DARK * 3)
    index = len(model["buffers"])
    model["buffers"].append(
        {"byteLength": 60, "uri": "data:;base64," + base64.b64encode(data).decode()})
    model["bufferViews"].append({"buffer": index, "byteLength": 60})
    model["accessors"] += [
        {"bufferView": index, "byteOffset": offset, "componentType": 5126, "count": 3, "type": kind}
        for offset, kind in [(0, "VEC2"), (24, "VEC3")]]
    primitive = model["meshes"][0]["primitives"][0]
    primitive["attributes"].update(TEXCOORD_0=index, TEXCOORD_1=index, COLOR_0=index + 1)
    primitive["material"] = 0
    moved = {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 1]}}
    model.update(
        images=[{"uri": "a.png"}], textures=[{"source": 0, "sampler": 0}],
        samplers=[{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
        materials=[{"pbrMetallicRoughness": {"metallicFactor": 0.25, "roughnessFactor": 0.5},
                    "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_unlit": {}},
                    "normalTexture": {"index": 0, "texCoord": 1, "scale": 2},
                    "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.75,
                                         "extensions": moved}}])
    path.write_text(json.dumps(model))


class ReaderTest(CommandTest):
    def load(self, file):
        return Asset((self.folder / file).read_bytes())

    def assert_agrees(self, file, asset, clip=None, seconds=0):
        arguments = [] if clip is None else ["--clip", str(clip), "--time", str(seconds)]
        expected = self.pose(file, *arguments)
        vertices = asset.skin(asset.stored_pose(0) if clip is None else asset.sample(clip, seconds))
        uvs, corners = asset.uvs(), asset.corners()
        self.assertEqual(len(corners), len(expected))
        for vertex, corner in dict(zip(corners, expected)).items():
            position, normal = vertices[vertex]
            self.assertLess(math.dist(position, corner["v"]), 5e-6)
            self.assertLess(math.dist(normal, corner["vn"]), 2e-4)
            self.assertLess(math.dist(uvs[vertex], corner["vt"]),
                            2e-6 * max(1, math.hypot(*corner["vt"])))

    def assert_materials_agree(self, file):
        asset = self.load(file)
        for index, told in enumerate(self.info(file)["materials"]):
            self.assertEqual(asset.shading(index), (
                told["metalness"], told["roughness"], *told["emissive"], told["normal_scale"],
                told["occlusion_strength"],
                told["unlit"] + 2 * told["vertex_color"] + 4 * told["vertex_alpha"]))
            for name, use in told["textures"].items():
                flags = (use["glossiness"] + 2 * use["height"] + 4 * use["in_alpha"]
                         + 8 * use["nearest"])
                self.assertEqual(asset.map_use(index, MAPS.index(name)), (
                    use["uv_set"], *map(WRAPS.index, use["wrap"]), flags, *use["transform"][0],
                    *use["transform"][1]))

    def test_it_reads_whole_materials_and_dark_colours(self):
        write_painted(self.folder / "painted.gltf")
        self.marrow("bake", "painted.gltf", "-o", "painted.marrow")
        asset = self.load("painted.marrow")
        self.assertEqual(asset.shading(0), (0.25, 0.5, 1, 0.5, 0, 2, 0.75, 7))
        self.assertEqual(asset.map_use(0, 5), (1, 1, 2, 8, 2, 0, 0.5, 0, 1, 0))
        self.assertLess(math.dist(asset.colors()[0], DARK + [1]), 2e-5)
        self.assert_materials_agree("painted.marrow")
        text = self.marrow("info", "painted.marrow").stdout
        self.assertIn("metalness 0.25, roughness 0.5, emissive 1 0.5 0, normal scale 2", text)
        self.assertIn("UV set 1, clamp u, mirror v, nearest, transform [2 0 0.5; 0 1 0]", text)

    def test_a_file_of_the_first_release_gets_the_defaults(self):
        for name in ["character.marrow", "attributes.marrow"]:
            file = str(RELEASE / name)
            self.assertEqual(self.load(file).shading(0), (0, 1, 0, 0, 0, 1, 1, 0))
            self.assert_materials_agree(file)

    def test_it_poses_the_sample_from_a_zstd_file(self):
        self.marrow("bake", RANGER[0], "--zstd=3", "-o", "ranger.marrow")
        asset = self.load("ranger.marrow")
        self.assertEqual(asset.hash_skeleton(), asset.skeleton_hash)
        names = [asset.name(clip[2]) for clip in asset.clips]
        self.assert_agrees("ranger.marrow", asset, names.index(b"idle"), 2.01)  # while it blinks
        self.assert_agrees("ranger.marrow", asset, names.index(b"jog"), 0.25)

    def test_it_morphs_tangents(self):
        rows = [[0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 0, 0, -1, 1, 0, 0, -1, 1], [0, 1, 1, 1, 0, 0]]
        data = struct.pack("<24f", *(value for row in rows for value in row))
        (self.folder / "turn.bin").write_bytes(data)
        (self.folder / "turn.gltf").write_text(json.dumps({
            "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "buffers": [{"uri": "turn.bin", "byteLength": len(data)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "accessors": [{"bufferView": 0, "byteOffset": 36 * i, "componentType": 5126, "count": 3,
                           "type": f"VEC{len(row) // 3}"} for i, row in enumerate(rows)],
            "meshes": [{"weights": [0.5], "primitives": [{
                "attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "targets": [{"POSITION": 1}]}]}]}))
        self.marrow("bake", "turn.gltf", "-o", "turn.marrow")
        asset = self.load("turn.marrow")
        tangents = asset.tangents(asset.stored_pose(0))
        self.assertEqual(len(tangents), 8)
        # The normal is halfway from z to x, and the tangent from x to y, less its part along that.
        for tangent in tangents:
            self.assertLess(math.dist(tangent, [0.25, 0.5, -0.25]), 0.005)

    def test_it_poses_every_curve_and_deformer(self):
        subprocess.run([os.environ["SAVE_RIGS"], self.folder], check=True)
        curves_seen = set()
        for path in self.folder.glob("*.marrow"):
            with self.subTest(path.name):
                asset = self.load(path.name)
                self.assert_agrees(path.name, asset)
                for frames in [0, 3.5, 3.9995, 11.25, 40.5, 64, 78.2, 99]:
                    self.assert_agrees(path.name, asset, len(asset.clips) - 1, frames / 30)
                curves_seen |= asset.curves_seen
        self.assertEqual(curves_seen, {CONSTANT, LINEAR, CUBIC, STEPPED})


if __name__ == "__main__":
    unittest.main()
