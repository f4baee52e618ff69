"""Small files that ask for too many frames or instances are refused before the memory is taken."""
import json
import struct
import sys
import unittest
from array import array
from pathlib import Path

from support import CommandTest, capped, is_sanitized, write_spinner

sys.path.append(str(Path(__file__).resolve().parents[2] / "scaling"))
from figure import TICKS_PER_FRAME, Document, Take, properties, record  # noqa: E402

HOUR_FRAMES = 108001


def write_gltf(path, clip_count, track_count, seconds, interpolation="LINEAR"):
    """A triangle under a chain of nodes, which every clip slides with keys at those times."""
    values = [[key % 2, 0, 0] for key in range(len(seconds))]
    if interpolation == "CUBICSPLINE":
        values = [row for value in values for row in ([0, 0, 0], value, [0, 0, 0])]
    numbers = [[1, 0, 0, 0, 2, 0, 0, 0, 3], seconds, sum(values, [])]
    data = [struct.pack(f"<{len(part)}f", *part) for part in numbers]
    path.with_suffix(".bin").write_bytes(b"".join(data))
    clip = {"samplers": [{"input": 1, "output": 2, "interpolation": interpolation}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": "translation"}}
                         for node in range(track_count)]}
    path.write_text(json.dumps({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": path.stem + ".bin", "byteLength": sum(map(len, data))}],
        "bufferViews": [{"buffer": 0, "byteOffset": sum(map(len, data[:i])),
                         "byteLength": len(data[i])} for i in range(3)],
        "accessors": [{"bufferView": i, "componentType": 5126, "count": count, "type": kind}
                      for i, (count, kind) in enumerate(
                          ((3, "VEC3"), (len(seconds), "SCALAR"), (len(values), "VEC3")))],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [*({"name": f"node{i}", "children": [i + 1]} for i in range(track_count)),
                  {"name": "skin", "mesh": 0}],
        "animations": [{"name": f"clip{i}", **clip} for i in range(clip_count)]}))


def add_geometry(document, vertex_count, instance_count):
    points = array("d", [1, 0, 0, 0, 2, 0, 0, 0, 3] * (vertex_count // 3))
    geometry = document.add("Geometry", "skin", "Mesh", record("Vertices", points),
                            record("PolygonVertexIndex", array("i", [0, 1, ~2])))
    models = [document.connect(document.add("Model", f"skin{i}", "Mesh", properties()), 0)
              for i in range(instance_count)]
    for model in models:
        document.connect(geometry, model)
    return geometry, models


def write_fbx(path, clip_count, track_count, frames):
    document = Document()
    _, models = add_geometry(document, 3, track_count)
    for _ in range(clip_count):
        take = Take(document, frames[-1] + 1)
        take.times = array("q", (frame * TICKS_PER_FRAME for frame in frames))
        for model in models:
            take.drive(model, "Lcl Translation",
                       {"X": array("f", (key % 2 for key in range(len(frames))))})
    document.write(path)


def write_x(path, clip_count, track_count, frames):
    keys = ",".join(f"{frame};3;{key % 2}.0,0.0,0.0;;" for key, frame in enumerate(frames))
    mesh = "Mesh { 3; 1;0;0;, 0;2;0;, 0;0;3;; 1; 3;0,1,2;; }"
    tracks = "".join(f"Animation {{ {{ node{i} }} AnimationKey {{ 2; {len(frames)}; {keys}; }} }}\n"
                     for i in range(track_count))
    path.write_text("xof 0303txt 0032\nAnimTicksPerSecond { 30; }\n" +
                    "".join(f"Frame node{i} {{ {mesh} }}\n" for i in range(track_count)) +
                    "".join(f"AnimationSet clip{i} {{\n{tracks}}}\n" for i in range(clip_count)))


class ClipLimitsTest(CommandTest):
    def assert_refused(self, cause, *arguments):
        result = self.marrow("bake", *arguments, "--threads", "1", "-o", "a.marrow", status=1,
                             **capped())
        self.assertIn(cause, result.stderr)
        self.assertIn("the limit", result.stderr)

    def test_many_long_clips_in_a_gltf(self):
        write_gltf(self.folder / "a.gltf", 200, 40, [0, 3600])
        self.assert_refused(f"{200 * 40 * HOUR_FRAMES} frames times tracks", "a.gltf")

    def test_many_long_takes_in_an_fbx(self):
        write_fbx(self.folder / "a.fbx", 30, 40, [0, HOUR_FRAMES - 1])
        self.assert_refused(f"{30 * 40 * HOUR_FRAMES} frames times tracks", "a.fbx")

    def test_many_long_clips_through_assimp(self):
        write_x(self.folder / "a.x", 30, 40, [0, HOUR_FRAMES - 1])
        result = self.marrow("bake", "a.x", "-o", "a.marrow", status=1, **capped())
        if "without Assimp" in result.stderr:
            self.skipTest("this build has no Assimp")
        self.assertIn(f"{30 * 40 * HOUR_FRAMES} frames times tracks", result.stderr)

    def test_frames_count_however_little_moves(self):
        write_gltf(self.folder / "a.gltf", 200, 1, [0, 3600])
        self.assert_refused(f"{200 * HOUR_FRAMES} frames,", "a.gltf")

    def test_an_asked_rate_is_what_counts(self):
        write_gltf(self.folder / "a.gltf", 20, 40, [0, 60])
        self.assert_refused(f"{20 * 40 * 180001} frames times", "a.gltf", "--rate", "3000")

    def test_clip_files_count_together(self):
        write_gltf(self.folder / "model.gltf", 0, 40, [0, 1])
        write_gltf(self.folder / "a.gltf", 10, 40, [0, 3600])
        self.assert_refused(f"{30 * 40 * HOUR_FRAMES} frames times", "model.gltf", *["a.gltf"] * 3)

    def test_each_character_of_a_library_counts(self):
        write_gltf(self.folder / "a.gltf", 10, 40, [0, 3600])
        characters = []
        for name in "bcd":
            write_gltf(self.folder / f"{name}.gltf", 0, 40, [0, 1])
            characters += ["--character", f"{name}.gltf"]
        self.assert_refused(f"{30 * 40 * HOUR_FRAMES} frames times tracks on its 3 characters",
                            "a.gltf", *characters)

    def test_each_cut_of_a_recipe_counts(self):
        write_gltf(self.folder / "a.gltf", 1, 40, [0, 600])
        (self.folder / "a.json").write_text(json.dumps({
            "model": "a.gltf",
            "clips": {f"cut{i}": {"take": "clip0", "frames": [i, i + 15000]} for i in range(200)}}))
        self.assert_refused(f"{200 * 40 * 15001} frames times tracks", "a.json")

    def test_clips_that_had_to_be_counted_are_then_baked_whole(self):
        write_gltf(self.folder / "a.gltf", 3, 200, [0, 60])
        write_gltf(self.folder / "b.gltf", 1, 200, [0, 1])
        self.marrow("bake", "a.gltf", "b.gltf", "--tolerance", "0.5m", "-o", "a.marrow")
        self.assertEqual([clip["frames"] for clip in self.info("a.marrow")["clips"]],
                         [1801, 1801, 1801, 31])
        corners = self.pose("a.marrow", "--clip", "clip2", "--time", "30")
        self.assertAlmostEqual(min(corner["v"][0] for corner in corners), 100, delta=1)

    def test_fbx_instances(self):
        document = Document()
        add_geometry(document, 30000, 1967)
        document.write(self.folder / "a.fbx")
        self.assert_refused("50000000 vertices", "a.fbx")

    def test_the_morphs_of_fbx_instances(self):
        document = Document()
        geometry, _ = add_geometry(document, 30000, 100)
        morpher = document.connect(document.add("Deformer", "morphs", "BlendShape"), geometry)
        shape = document.add("Geometry", "bump", "Shape",
                             record("Indexes", array("i", range(30000))),
                             record("Vertices", array("d", [1] * 90000)))
        for i in range(70):
            channel = document.add("Deformer", f"morph{i}", "BlendShapeChannel")
            document.connect(shape, document.connect(channel, morpher))
        document.write(self.folder / "a.fbx")
        self.assert_refused("200000000 morph deltas", "a.fbx")


class StrayKeyTest(CommandTest):
    def bake(self, name):
        return self.marrow("bake", name, "--rate", "1", "-o", "a.marrow", **capped()).stderr

    def test_a_key_an_hour_after_the_rest(self):
        write_gltf(self.folder / "a.gltf", 1, 1, [0, 1, 2, 3602])
        write_fbx(self.folder / "a.fbx", 1, 1, [0, 30, 60, 108060])
        for name in ("a.gltf", "a.fbx"):
            self.assertRegex(self.bake(name), "warning: .* key at 3602 s, 3600 seconds after")

    def test_a_key_long_before_the_rest(self):
        write_gltf(self.folder / "a.gltf", 1, 1, [0, 600, 601, 602])
        self.assertRegex(self.bake("a.gltf"), "warning: .* key at 0 s, 600 seconds before")

    def test_slow_clips_and_short_pauses_are_not_suspect(self):
        for seconds in ([0, 3600], [0, 900, 1800, 2700, 3600], [0, 1, 2, 30]):
            write_gltf(self.folder / "a.gltf", 1, 1, seconds)
            self.assertNotIn("stray", self.bake("a.gltf"))


@unittest.skipIf(is_sanitized(), "a sanitizer ends the program at the cap")
class OutOfMemoryTest(CommandTest):
    def setUp(self):
        super().setUp()
        write_gltf(self.folder / "a.gltf", 10, 40, [0, 3600])

    def report(self, *arguments):
        report = json.loads(self.marrow(*arguments, "--json", status=1, **capped(200)).stdout)
        self.assertEqual(report["status"], "failed")
        return report

    def assert_out_of_memory(self, report):
        self.assertEqual(report["messages"][-1]["level"], "error")
        self.assertIn("out of memory", report["messages"][-1]["text"])

    def test_bake(self):
        self.assert_out_of_memory(self.report("bake", "a.gltf", "-o", "a.marrow"))

    def test_batch(self):
        self.assert_out_of_memory(self.report("batch", "a.gltf", "-o", "out")["bakes"][0])

    def test_verify(self):
        write_spinner(self.folder / "small.gltf", {"spin": 3})
        self.marrow("bake", "small.gltf", "-o", "small.marrow")
        report = self.report("verify", "small.marrow", "a.gltf")
        self.assert_out_of_memory(report)
        self.assertEqual((report["file"], report["measurements"]), ("small.marrow", []))


if __name__ == "__main__":
    unittest.main()
