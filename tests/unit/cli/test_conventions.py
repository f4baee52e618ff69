"""--forward and --uv-origin give what the guide's table promises each engine."""
import math
import re
import unittest

from export_support import ExportTest, add_accessor
from support import MODELS, TRIANGLE

AXES = {"+x": [1, 0, 0], "-x": [-1, 0, 0], "+y": [0, 1, 0], "-y": [0, -1, 0],
        "+z": [0, 0, 1], "-z": [0, 0, -1]}


class Conventions(ExportTest):
    def corners(self, *flags):
        """The triangle's corners on the character's left, on top and in front."""
        model = self.spinner()
        model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = add_accessor(
            model, [[0, 0], [0.5, 0.25], [1, 1]])
        return sorted(self.pose(self.bake(model, *flags)), key=lambda at: math.hypot(*at["v"]))

    def test_the_front_faces_the_axis_in_every_space(self):
        for up, hand, forward in ((up, hand, forward) for up in "yz" for hand in ("right", "left")
                                  for forward in AXES if up not in forward):
            with self.subTest((up, hand, forward)):
                _, top, front = self.corners("--up", up, "--handedness", hand, "--forward", forward)
                self.assert_near(top["v"], [2 * x for x in AXES["+" + up]], 1e-3)
                self.assert_near(front["v"], [3 * x for x in AXES[forward]], 1e-3)
                self.assertEqual(self.info("a.marrow")["forward"], forward)

    def test_each_engine_s_flags_give_its_axes_and_uvs(self):
        guide = (MODELS.parents[1] / "docs/engine.md").read_text()
        # Where the character's left, top and front are; and v a quarter down the image.
        for engine, axes, v in [("Vulkan", "+x +y +z", 0.25), ("Direct3D", "-x +y +z", 0.25),
                                ("raylib", "+x +y +z", 0.25), ("Godot", "+x +y +z", 0.25),
                                ("Unity", "-x +y +z", 0.75), ("Unreal", "-y +z +x", 0.25)]:
            with self.subTest(engine):
                corners = self.corners(*re.search(rf"\| {engine} \| `(.*?)`", guide)[1].split())
                unit = 100 if engine == "Unreal" else 1
                for corner, axis, source in zip(corners, axes.split(), TRIANGLE):
                    self.assert_near([x / unit / max(source) for x in corner["v"]], AXES[axis],
                                     1e-3)
                self.assert_near(corners[1]["vt"], [0.5, v], 1e-4)
                self.assertEqual(self.info("a.marrow")["uv_origin"], "top" if v < 0.5 else "bottom")

    def test_a_set_that_stands_in_for_a_missing_one_is_converted_once(self):
        model = self.spinner()
        uvs = add_accessor(model, [[0, 0], [0.5, 0.25], [1, 1]])
        one, two = {"TEXCOORD_0": uvs}, {"TEXCOORD_0": uvs, "TEXCOORD_1": uvs}
        model["meshes"] = [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, **sets}}]}
                           for sets in (one, two)]
        model.update(nodes=[{"mesh": 0, "children": [1]}, {"mesh": 1}], textures=[{"source": 0}],
                     images=[{"uri": "a.png"}],
                     materials=[{"occlusionTexture": {"index": 0, "texCoord": 1}}])
        for flags, v in (["--uv-origin", "top"], 0.25), (["--handedness", "left"], 0.75):
            tops = [at for at in self.pose(self.bake(model, *flags)) if at["v"][1] > 1]
            self.assert_near([x for at in tops for x in at["vt"]], [0.5, v, 0.5, v], 1e-4)

    def test_verify_prepares_the_source_in_the_same_way(self):
        self.bake(self.spinner(spin=3), "--forward", "-x", "--uv-origin", "top")
        self.marrow("verify", "a.marrow", "model.gltf")

    def test_the_up_axis_cannot_be_forward(self):
        self.spinner()
        for flags in ["--forward", "+y"], ["--forward", "+z", "--up", "z"]:
            result = self.marrow("bake", "model.gltf", "-o", "a.marrow", *flags, status=1)
            self.assertRegex(result.stderr, r"forward.*\+x.* is up")


if __name__ == "__main__":
    unittest.main()
