"""A small glTF that asks for too much is refused by its limit, before the memory is taken."""
import json
import unittest

from support import CommandTest, capped

VERTICES = 30000
PRIMITIVE = {"attributes": {"POSITION": 0}}
MESH = {"primitives": [PRIMITIVE]}


def zeros(count, kind="VEC3"):
    """An accessor that takes no room in the file."""
    return {"componentType": 5126, "count": count, "type": kind}


class GltfLimitsTest(CommandTest):
    def assert_refused(self, cause, accessors=(), **members):
        (self.folder / "a.bin").write_bytes(b"\x3c" * VERTICES * 12)
        model = {"asset": {"version": "2.0"},
                 "buffers": [{"uri": "a.bin", "byteLength": VERTICES * 12}],
                 "bufferViews": [{"buffer": 0, "byteLength": VERTICES * 12}],
                 "accessors": [{"bufferView": 0, **zeros(VERTICES)}, *accessors],
                 "meshes": [MESH], "nodes": [{"mesh": 0}], **members}
        (self.folder / "a.gltf").write_text(json.dumps(model))
        result = self.marrow("bake", "a.gltf", "--threads", "1", "-o", "a.marrow", status=1,
                             **capped())
        self.assertIn(cause, result.stderr)
        self.assertIn("the limit", result.stderr)

    def test_nodes_that_share_a_mesh(self):
        self.assert_refused("59010000 vertices", nodes=[{"mesh": 0}] * 1967)

    def test_primitives_that_share_an_accessor(self):
        self.assert_refused("59010000 vertices", meshes=[{"primitives": [PRIMITIVE] * 1967}])

    def test_many_nodes_with_many_primitives(self):
        self.assert_refused("12000000000000 vertices", nodes=[{"mesh": 0}] * 20000,
                            meshes=[{"primitives": [PRIMITIVE] * 20000}])

    def test_primitives_that_share_indices(self):
        strip = {**PRIMITIVE, "indices": 1, "mode": 5}
        self.assert_refused("60000000 triangles", [zeros(1000002, "SCALAR")],
                            meshes=[{"primitives": [strip] * 60}])

    def test_instances(self):
        node = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}
        self.assert_refused("60000000 vertices", [zeros(2000)], nodes=[node])
        self.assert_refused("2000000 meshes", [zeros(2000000), zeros(3)], nodes=[node],
                            meshes=[{"primitives": [{"attributes": {"POSITION": 2}}]}])

    def test_morph_targets(self):
        def with_targets(target, count):
            return [{"primitives": [{**PRIMITIVE, "targets": [target] * count}]}]

        self.assert_refused("300000000 morph deltas", meshes=with_targets({"POSITION": 0}, 10000))
        self.assert_refused("1200000000 vertices times", meshes=with_targets({}, 40000))
        self.assert_refused("morph targets", meshes=with_targets({}, 40000),
                            nodes=[{"mesh": 0}] * 1000)

    def test_skins(self):
        small = {"primitives": [{"attributes": {"POSITION": 1}}]}
        self.assert_refused("400000000 joints", [zeros(3)], meshes=[small],
                            skins=[{"joints": list(range(20000))}],
                            nodes=[{"mesh": 0, "skin": 0}] * 20000)
        sets = {f"{stem}_{i}": 1 for stem in ("JOINTS", "WEIGHTS") for i in range(6000)}
        self.assert_refused("720000000 skin weights", [zeros(VERTICES, "VEC4")],
                            meshes=[{"primitives": [{"attributes": {"POSITION": 0, **sets}}]}],
                            skins=[{"joints": [0]}], nodes=[{"mesh": 0, "skin": 0}])

    def test_buffers_that_share_a_file(self):
        self.assert_refused("7200000000 bytes",
                            buffers=[{"uri": "a.bin", "byteLength": VERTICES * 12}] * 20000)

    def test_accessors_that_share_a_view(self):
        self.assert_refused("1080090000 numbers", [{"bufferView": 0, **zeros(VERTICES)}] * 12000)


if __name__ == "__main__":
    unittest.main()
