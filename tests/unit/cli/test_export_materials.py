"""`marrow export` gives glTF each material's look, and warns of what it cannot."""
import math
import os
import struct
import subprocess
import unittest

from export_support import ExportTest, add_accessor
from glb import decode_png
from support import MODELS

# A lossless WebP of one texel.
WEBP = b"RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0"


def tga(rows):
    """Rows of RGBA texels, or of grey levels, from the top."""
    texels = [texel if isinstance(texel, tuple) else (texel, texel, texel, 255)
              for row in rows for texel in row]
    header = struct.pack("<3B9x2H2B", 0, 0, 2, len(rows[0]), len(rows), 32, 0x28)
    return header + b"".join(bytes([b, g, r, a]) for r, g, b, a in texels)


class MaterialTest(ExportTest):
    def write(self, **files):
        for name, data in files.items():
            (self.folder / name.replace("_", ".")).write_bytes(data)

    def model(self, material, *images):
        """Texture i reads image i."""
        model = self.spinner()
        part = model["meshes"][0]["primitives"][0]
        part["material"] = 0
        part["attributes"]["TEXCOORD_0"] = add_accessor(model, [[0, 0], [1, 0], [0, 1]])
        model.update(materials=[material], images=[{"uri": name} for name in images],
                     textures=[{"source": i} for i in range(len(images))])
        return model


class FromGltf(MaterialTest):
    def test_a_material_comes_back_as_it_went_in(self):
        for origin in "bottom", "top":
            self.assert_comes_back("--uv-origin", origin)

    def assert_comes_back(self, *flags):
        png = (MODELS / "ranger.png").read_bytes()
        self.write(a_png=png)
        placement = {"offset": [0.25, 0.5], "rotation": 0.5, "scale": [2, -3]}
        plain = {"index": 0}
        material = {
            "name": "cloth", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": True,
            "pbrMetallicRoughness": {
                "baseColorFactor": [0.5, 0.25, 1, 0.75], "baseColorTexture": plain,
                "metallicFactor": 0.5, "roughnessFactor": 0.125, "metallicRoughnessTexture": plain},
            "normalTexture": {"index": 0, "scale": 2}, "emissiveFactor": [1, 0.5, 0],
            "occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1},
            "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": placement}},
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                           "KHR_materials_specular": {"specularColorTexture": plain}}}
        model = self.model(material, "a.png")
        attributes = model["meshes"][0]["primitives"][0]["attributes"]
        attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"]
        model["samplers"] = [{"magFilter": 9728, "minFilter": 9987, "wrapS": 33071, "wrapT": 33648}]
        model["textures"][0]["sampler"] = 0
        glb = self.export(self.bake(model, "--textures", "embed", *flags))
        got = glb.json["materials"][0]["emissiveTexture"].pop("extensions")["KHR_texture_transform"]
        self.assert_near([*got["offset"], got["rotation"], *got["scale"]], [0.25, 0.5, 0.5, 2, -3])
        del material["emissiveTexture"]["extensions"]
        for key in "materials", "textures", "samplers":
            self.assertEqual(glb.json[key], model[key])
        self.assertEqual(glb.image(plain), png)
        self.assertEqual(self.said, "")

    def test_unlit_and_webp_keep_their_extensions(self):
        self.write(a_webp=WEBP)
        material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                    "extensions": {"KHR_materials_unlit": {}}}
        glb = self.export(self.bake(self.model(material, "a.webp")))
        self.assertEqual(glb.json["materials"][0]["extensions"], material["extensions"])
        self.assertEqual(glb.json["extensionsRequired"], ["EXT_texture_webp"])
        self.assertEqual(glb.view(glb.json["images"][0]), WEBP)

    def test_glossiness_in_alpha_becomes_roughness_in_green(self):
        self.write(a_tga=tga([[(9, 9, 9, 0), (9, 9, 9, 200)]]))
        gloss = {"glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}
        model = self.model({"extensions": {"KHR_materials_pbrSpecularGlossiness": gloss}}, "a.tga")
        glb = self.export(self.bake(model))
        surface = glb.json["materials"][0]["pbrMetallicRoughness"]
        row, = decode_png(glb.image(surface["metallicRoughnessTexture"]))
        self.assertEqual([texel[1] * surface["roughnessFactor"] for texel in row], [255, 155])

    def test_an_image_that_is_missing_or_unreadable_is_left_out_with_what_it_would_scale(self):
        self.write(b_png=b"\x89PNG and no more")
        material = {"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
                    "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 1}}}
        glb = self.export(self.bake(self.model(material, "a.tga", "b.png")))
        self.assertNotIn("images", glb.json)
        self.assertNotIn("emissiveFactor", glb.json["materials"][0])
        self.assertEqual(glb.json["materials"][0]["pbrMetallicRoughness"]["metallicFactor"], 0)
        self.assertRegex(self.said, 'warning: .*"a.tga" is missing')
        self.assertRegex(self.said, 'warning: .*"b.png" cannot be decoded')
        (self.folder / "art/deep").mkdir(parents=True)
        (self.folder / "art/deep/a.tga").write_bytes(tga([[(1, 2, 3, 255)], [(4, 5, 6, 255)]]))
        glb = self.export("a.marrow", "--textures", "art")
        self.assertEqual(decode_png(glb.image(glb.json["materials"][0]["emissiveTexture"])),
                         [[(1, 2, 3)], [(4, 5, 6)]])

    def test_a_shear_and_a_factor_past_1_are_warnings(self):
        self.write(a_tga=tga([[200]]))
        # The baker puts the first placement into the UVs, which shears the second.
        stretched, turned = ({"index": 0, "extensions": {"KHR_texture_transform": placement}}
                             for placement in ({"scale": [1, 3]}, {"rotation": 0.5}))
        surface = {"baseColorTexture": turned, "baseColorFactor": [2, 1, 1, 1]}
        material = {"pbrMetallicRoughness": surface, "occlusionTexture": stretched}
        self.export(self.bake(self.model(material, "a.tga")))
        self.assertRegex(self.said, "warning: .*clamped")
        self.assertRegex(self.said, "warning: .*cannot shear")


class FromObj(MaterialTest):
    """MTL has the separate maps that glTF packs together."""

    def convert(self, *lines, color=""):
        points = "".join(f"v {x} {y} 0 {color}\nvt {x} {y}\n" for x, y in ((0, 0), (1, 0), (0, 1)))
        self.write(a_obj=f"mtllib a.mtl\n{points}usemtl paint\nf 1/1 2/2 3/3\n".encode(),
                   a_mtl="\n".join(["newmtl paint", "Kd 1 1 1", *lines, ""]).encode())
        result = subprocess.run([os.path.abspath(os.environ["MARROW"]), "bake", "a.obj", "-o",
                                 "a.marrow"], cwd=self.folder, capture_output=True, text=True)
        if "without Assimp" in result.stderr:
            self.skipTest("this marrow was built without Assimp")
        self.assertEqual(result.returncode, 0, result.stderr)
        glb = self.export("a.marrow")
        return glb, glb.json["materials"][0]

    def test_an_opacity_map_becomes_alpha_at_the_larger_size(self):
        self.write(color_tga=tga([[(10, 20, 30, 255)]]), holes_tga=tga([[0, 100], [200, 255]]))
        glb, material = self.convert("map_Kd color.tga", "map_d holes.tga")
        self.assertEqual(material["alphaMode"], "BLEND")
        self.assertEqual(
            decode_png(glb.image(material["pbrMetallicRoughness"]["baseColorTexture"])),
            [[(10, 20, 30, alpha) for alpha in row] for row in ([0, 100], [200, 255])])

    def test_roughness_and_metalness_share_an_image(self):
        self.write(rough_tga=tga([[10, 20]]), metal_tga=tga([[30, 40]]))
        glb, material = self.convert("map_Pr rough.tga", "map_Pm metal.tga")
        surface = material["pbrMetallicRoughness"]
        row, = decode_png(glb.image(surface["metallicRoughnessTexture"]))
        self.assertEqual([texel[1:] for texel in row], [(10, 30), (20, 40)])
        self.assertEqual(surface["metallicFactor"], 1)

    def test_vertex_colours_tint_only_where_the_material_says_so(self):
        self.write(color_tga=tga([[200]]))
        # The baker ignores colours that would only black a map out.
        for color, lines, sets in [("1 0 1", [], [[1, 0, 1, 1]]),
                                   ("0 0 0", ["map_Kd color.tga"], [[1, 1, 1, 1], [0, 0, 0, 1]])]:
            glb, _ = self.convert(*lines, color=color)
            attributes = glb.json["meshes"][0]["primitives"][0]["attributes"]
            self.assertEqual([glb.array(attributes[name])[0] for name in sorted(attributes)
                              if name.startswith("COLOR")], sets)

    def test_heights_become_normals_that_lean_downhill(self):
        # It rises to the right, and twice as fast towards the top.
        self.write(bump_tga=tga([[120 + 30 * x - 60 * y for x in range(3)] for y in range(3)]))
        glb, material = self.convert("bump bump.tga")
        scale = self.info("a.marrow")["materials"][0]["normal_scale"]
        slope = [-scale * 30 / 255, -scale * 60 / 255, 1]
        self.assert_near(decode_png(glb.image(material["normalTexture"]))[1][1],
                         [127.5 + 127.5 * part / math.hypot(*slope) for part in slope], 0.51)
        self.assertNotIn("scale", material["normalTexture"])


if __name__ == "__main__":
    unittest.main()
