"""A clip's rate follows its source's curves. Every expected value is worked out from the format."""
import base64
import json
import math
import struct
import unittest

from support import CommandTest, read_corners

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
TOLERANCE = 5e-5 * math.sqrt(2)
VISIBLE = 11 * TOLERANCE
TICKS = 46186158000
LINEAR, CONSTANT, USER_CUBIC, AUTO_CUBIC = 4, 2, 0x408, 0x108


def gltf(times, values, interpolation="LINEAR", pointer=None, morph=False):
    """A triangle whose node is moved along y, or whose other property is keyed."""
    model = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
             "nodes": [{"name": "plate", "mesh": 0}], "buffers": [], "bufferViews": [],
             "accessors": []}

    def add(rows):
        data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        index = len(model["buffers"])
        model["buffers"].append({"byteLength": len(data), "uri": "data:application/octet-stream;"
                                 "base64," + base64.b64encode(data).decode()})
        model["bufferViews"].append({"buffer": index, "byteLength": len(data)})
        model["accessors"].append({"bufferView": index, "componentType": 5126, "count": len(rows),
                                   "type": "VEC3" if len(rows[0]) == 3 else "SCALAR"})
        return index

    primitive = {"attributes": {"POSITION": add(CORNERS)}}
    if morph:
        primitive["targets"] = [{"POSITION": add([(0, 1, 0)] * 3)}]
    model["meshes"] = [{"primitives": [primitive]}]
    target = {"node": 0, "path": "weights" if morph else "translation"}
    if pointer:
        target = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}}
        model["extensionsUsed"] = ["KHR_animation_pointer"]
    is_vector = (pointer or target["path"]).endswith("translation")
    sampler = {"input": add([[time] for time in times]), "interpolation": interpolation,
               "output": add([(0, y, 0) if is_vector else (y,) for y in values])}
    model["animations"] = [{"name": "move", "samplers": [sampler],
                            "channels": [{"sampler": 0, "target": target}]}]
    return json.dumps(model)


def fbx(times, values, flags=LINEAR, slope=0.0, settings=(("TimeMode", 6),), mesh=True,
        keyed=("Lcl Translation", "Y")):
    """The same in metres. A cubic span leaves its key at `slope`, and reaches the next at minus
    that."""
    def array(name, items):
        return f"{name}: *{len(items)} {{ a: {','.join(map(str, items))} }}"

    slopes = struct.unpack("<2i", struct.pack("<2f", slope, -slope))
    properties = " ".join(f'P: "{name}","","","",{value}' for name, value in settings)
    geometry = (f'Geometry: 2,"Geometry::","Mesh" {{ {array("Vertices", sum(CORNERS, ()))} '
                f'{array("PolygonVertexIndex", [0, 1, -3])} }}')
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{ FBXHeaderVersion: 1003 FBXVersion: 7400 }}
GlobalSettings: {{ Properties70: {{ P: "UnitScaleFactor","","","",100 {properties} }} }}
Objects: {{ Model: 1,"Model::plate","Mesh" {{ }} {geometry if mesh else ""}
  AnimationStack: 3,"AnimStack::move","" {{ }} AnimationLayer: 4,"AnimLayer::base","" {{ }}
  AnimationCurveNode: 5,"AnimCurveNode::T","" {{ }}
  AnimationCurve: 6,"AnimCurve::","" {{ {array("KeyTime", [round(t * TICKS) for t in times])}
    {array("KeyValueFloat", values)} {array("KeyAttrFlags", [flags])}
    {array("KeyAttrDataFloat", [*slopes, 0, 0])} {array("KeyAttrRefCount", [len(times)])} }} }}
Connections: {{ C: "OO",1,0 {'C: "OO",2,1' if mesh else ""} C: "OO",4,3 C: "OO",5,4
  C: "OP",5,1,"{keyed[0]}" C: "OP",6,5,"d|{keyed[1]}" }}
"""


def hop(seconds):
    """Keys at 0 every tenth of a second, left at 4 a second and reached at -4: parabolas."""
    share = seconds * 10 % 1
    return 0.4 * share * (1 - share)


TENTHS = [tenth / 10 for tenth in range(11)]
HOPS = {"hops.gltf": gltf(TENTHS, [-4, 0, 4] * 11, "CUBICSPLINE"),
        "morph.gltf": gltf(TENTHS, [-4, 0, 4] * 11, "CUBICSPLINE", morph=True),
        "hops.fbx": fbx(TENTHS, [0] * 11, USER_CUBIC, 4)}


class Sampling(CommandTest):
    def bake(self, name, text, *options):
        (self.folder / name).write_text(text)
        return self.marrow("bake", name, "-o", "out.marrow", *options).stderr

    def clip(self):
        return json.loads(self.marrow("info", "out.marrow", "--json").stdout)["clips"][0]

    def height(self, seconds):
        self.marrow("pose", "out.marrow", "--clip", "0", "--time", str(seconds), "-o", "pose.obj")
        return min(corner["v"][1] for corner in read_corners(self.folder / "pose.obj"))

    def verify(self, *sources):
        return json.loads(self.marrow("verify", "out.marrow", *sources, "--json").stdout)

    def test_cubic_tangents_are_followed_between_keys(self):
        for name, text in HOPS.items():
            with self.subTest(name):
                self.assertIn("is sampled", self.bake(name, text))
                for seconds in (0.05, 0.123, 0.777):
                    self.assertAlmostEqual(self.height(seconds), hop(seconds), delta=VISIBLE)
                self.assertLess(self.verify(name)["measurements"][0]["curve_error_meters"], VISIBLE)

    def test_a_clip_file_without_a_mesh_is_followed_too(self):
        (self.folder / "hop.fbx").write_text(fbx(TENTHS, [0] * 11, USER_CUBIC, 4, mesh=False))
        self.bake("plate.fbx", fbx([0], [0]), "hop.fbx", "--clip", "hop")
        self.assertAlmostEqual(self.height(0.123), hop(0.123), delta=VISIBLE)
        self.marrow("bake", "--character", "plate.fbx", "hop.fbx", "-o", "out.marrow", "--rate=10")
        error = self.verify("--character", "plate.fbx", "hop.fbx")["measurements"][0]
        self.assertAlmostEqual(error["curve_error_meters"], 0.1, delta=1e-3)

    def test_a_key_off_the_grid_is_kept(self):
        times, values = [0, 0.311, 0.3235, 0.337, 0.903], [0, 0, 1, 0, 0.2]
        for name, text in {"spike.gltf": gltf(times, values), "spike.fbx": fbx(times, values),
                           "step.gltf": gltf(times, values, "STEP"),
                           "step.fbx": fbx(times, values, CONSTANT)}.items():
            with self.subTest(name):
                self.bake(name, text)
                is_step = name.startswith("step")
                self.assertAlmostEqual(self.height(0.333 if is_step else 0.3235), 1, delta=VISIBLE)
                self.assertAlmostEqual(self.height(0.31), 0, delta=VISIBLE)
                self.assertAlmostEqual(self.height(0.62), 0 if is_step else 0.1, delta=VISIBLE)

    def test_a_step_that_comes_late_is_reported(self):
        said = self.bake("step.fbx", fbx([0, 0.3017, 1], [0, 1, 1], CONSTANT))
        self.assertIn("steps are up to 8.3 ms early or late", said)
        self.assertAlmostEqual(self.height(0.3), 0, delta=TOLERANCE)
        self.assertAlmostEqual(self.height(0.31), 1, delta=TOLERANCE)

    def test_two_close_keys_do_not_raise_the_rate_of_a_whole_clip(self):
        times = sorted([frame / 30 for frame in range(301)] + [5 + 1 / 480])
        self.bake("wave.gltf", gltf(times, [math.sin(time) for time in times]))
        self.assertEqual(self.clip()["frames_per_second"], 30)
        self.assertAlmostEqual(self.height(5.002), math.sin(5.002), delta=2 * TOLERANCE)

    def test_a_fine_grid_with_gaps_gets_only_the_frames_that_its_motion_needs(self):
        times = [tick / 480 for tick in range(1441) if tick % 5 not in (2, 4)]
        # Lines between frames miss a sine by its height / (8 * rate^2): 0.14 mm at 30, 0.035 at 60.
        self.bake("wave.gltf", gltf(times, [math.sin(time) for time in times]))
        self.assertEqual(self.clip()["frames_per_second"], 60)
        self.assertAlmostEqual(self.height(1.508), math.sin(1.508), delta=2 * TOLERANCE)
        said = self.bake("shiver.gltf", gltf(times, [i % 2 / 10 for i in range(len(times))]))
        self.assertIn("is sampled 480 times a second", said)

    def test_a_step_written_as_two_close_keys_stays_a_step(self):
        self.bake("step.gltf", gltf([0, 0.5 - 1 / 480, 0.5, 1], [0, 0, 1, 1]))
        self.assertEqual(self.clip()["frames_per_second"], 30)
        self.assertAlmostEqual(self.height(0.49), 0, delta=TOLERANCE)
        self.assertAlmostEqual(self.height(0.5), 1, delta=TOLERANCE)

    def test_a_step_written_as_two_keys_at_one_time_stays_a_step(self):
        # As a float, a third is a little after its frame.
        for jump in (0.5, 1 / 3):
            with self.subTest(jump):
                self.bake("held.gltf", gltf([0, jump, jump, 1], [0, 0, 1, 1]))
                self.assertEqual(self.clip()["frames_per_second"], 30)
                self.assertAlmostEqual(self.height(jump - 0.01), 0, delta=TOLERANCE)
                self.assertAlmostEqual(self.height(jump + 0.001), 1, delta=TOLERANCE)

    def test_a_jump_among_keys_on_every_frame_is_not_smeared_over_a_frame(self):
        before, after = [i / 30 for i in range(16)], [i / 30 for i in range(15, 31)]
        keys = before + after, before + [time + 1 for time in after]
        for name, text in {"cut.gltf": gltf(*keys), "cut.fbx": fbx(*keys)}.items():
            with self.subTest(name):
                self.assertIn("steps are up to 8.3 ms early or late", self.bake(name, text))
                self.assertAlmostEqual(self.height(0.49), 0.49, delta=TOLERANCE)
                self.assertAlmostEqual(self.height(0.51), 1.51, delta=TOLERANCE)

    def test_gentle_curves_get_no_more_frames_than_the_tolerance_needs(self):
        # One hop of 1 s bends by 2 * slope. Lines between frames miss it by that / (8 * rate^2).
        for slope, options, rate in [(0.2, (), 30), (0.8, (), 60), (0.8, ("--tolerance=1mm",), 30)]:
            self.bake("hop.fbx", fbx([0, 1], [0, 0], USER_CUBIC, slope), *options)
            self.assertEqual(self.clip()["frames_per_second"], rate)

    def test_an_fbx_keyed_on_every_frame_keeps_its_rate(self):
        frames = [frame / 30 for frame in range(31)]
        said = self.bake("baked.fbx", fbx(frames, [i % 3 * 50 for i in range(31)], USER_CUBIC, 900,
                                          keyed=("Lcl Rotation", "X")))
        self.assertNotIn("sampled", said)
        self.assertEqual(self.clip()["frames_per_second"], 30)

    def test_an_exporters_keys_inside_a_frame_count_only_off_the_short_way(self):
        frames = sorted([*range(11), 4.25, 4.5])
        for detour, is_raised in [(0, False), (20, True)]:
            degrees = [5 * frame + detour * (frame == 4.5) for frame in frames]
            # Flat tangents bend every span, as an exporter's do.
            self.bake("baked.fbx", fbx([frame / 30 for frame in frames], degrees, USER_CUBIC,
                                       keyed=("Lcl Rotation", "Z")))
            self.assertEqual(self.clip()["frames_per_second"] > 30, is_raised)
            self.marrow("pose", "out.marrow", "--clip", "0", "--time", "0.15", "-o", "pose.obj")
            self.assertAlmostEqual(max(c["v"][0] for c in read_corners(self.folder / "pose.obj")),
                                   math.cos(math.radians(22.5 + detour)), delta=VISIBLE)

    def test_an_fbx_that_was_resampled_at_half_its_rate_keeps_it_and_gives_the_miss(self):
        halves = [frame / 15 for frame in range(16)]
        for height, flags, keeps_rate in [(0.1, AUTO_CUBIC, True), (0.1, USER_CUBIC, False),
                                          (2, AUTO_CUBIC, False)]:
            said = self.bake("half.fbx", fbx(halves, [i % 2 * height for i in range(16)], flags))
            self.assertEqual(self.clip()["frames_per_second"] == 30, keeps_rate)
            self.assertRegex(said, "note: .* mm from the source's curves")

    def test_an_explicit_rate_wins_and_its_miss_is_given_by_bake_and_verify(self):
        for name, text in HOPS.items():
            with self.subTest(name):
                self.assertIn("about 100 mm", self.bake(name, text, "--rate", "10"))
                self.assertEqual(self.clip()["frames_per_second"], 10)
                report = self.verify(name)
                self.assertAlmostEqual(report["measurements"][0]["curve_error_meters"], 0.1,
                                       delta=1e-3)
                self.assertIn("warning", [message["level"] for message in report["messages"]])

    def test_a_miss_that_no_rate_mends_is_a_warning_with_its_size(self):
        self.assertRegex(self.bake("long.fbx", fbx([0, 600.00031, 600.01, 600.02, 900],
                                                   [0, 0, 1, 0, 0])),
                         r"warning: .* up to about \d+(\.\d+)? mm from the source's curves")

    def test_recipes_count_frames_on_the_sources_timeline(self):
        self.bake("hops.fbx", HOPS["hops.fbx"], "--clip", "part=move@4-10", "--root-motion",
                  "part=y", "--event", "part=top@7")
        clip = self.clip()
        self.assertGreater(clip["frames_per_second"], 30)
        self.assertAlmostEqual(clip["duration_seconds"], 6 / 30)
        self.assertAlmostEqual(clip["events"][0]["time_seconds"], 3 / 30)
        self.assertAlmostEqual(self.height(0.01), hop(4 / 30), delta=VISIBLE)
        self.assertLess(self.verify("hops.fbx")["measurements"][0]["curve_error_meters"], VISIBLE)

    def test_a_cut_that_starts_between_sampled_frames_says_so(self):
        spike = fbx([0, 0.311, 0.3235, 0.337, 1], [0, 0, 1, 0, 0])
        self.assertIn("starts between", self.bake("a.fbx", spike, "--clip", "part=move@2-20"))
        said = self.bake("a.fbx", spike, "--clip", "part=move@2-20", "--rate=6000")
        self.assertNotIn("starts between", said)
        self.assertAlmostEqual(self.height(0.3235 - 2 / 30), 1, delta=VISIBLE)

    def test_motion_before_time_zero_is_lost_with_a_warning(self):
        said = self.bake("early.gltf", gltf([-1, 1], [0, 1]))
        self.assertRegex(said, "warning: .*before time 0")
        self.assertAlmostEqual(self.height(0), 0.5, delta=TOLERANCE)
        self.assertNotIn("warning", self.bake("still.gltf", gltf([-1, 0, 1], [0, 0, 1])))

    def test_a_custom_frame_rate_counts_only_in_the_custom_time_mode(self):
        for mode, rate in [(0, 30), (14, 12), (11, 24)]:
            self.bake("rate.fbx", fbx([0, 1], [0, 1],
                                      settings=[("TimeMode", mode), ("CustomFrameRate", 12)]))
            self.assertEqual(self.clip()["frames_per_second"], rate)

    def test_animation_pointers_move_nodes_and_morphs(self):
        for pointer in ("/nodes/0/translation", "/nodes/0/weights", "/nodes/0/weights/0",
                        "/meshes/0/weights"):
            with self.subTest(pointer):
                text = gltf([0, 1], [0, 1], pointer=pointer, morph="weights" in pointer)
                self.assertNotIn("warning", self.bake("pointer.gltf", text))
                self.assertAlmostEqual(self.height(0.25), 0.25, delta=TOLERANCE)

    def test_a_pointer_to_what_is_not_kept_warns_only_if_it_would_show(self):
        said = self.bake("a.gltf", gltf([0, 1], [0, 1], pointer="/materials/0/alphaCutoff"))
        self.assertRegex(said, "warning: .*/materials/0/alphaCutoff")
        said = self.bake("a.gltf", gltf([0, 1], [0, 1], pointer="/cameras/0/perspective/yfov"))
        self.assertNotIn("warning", said)
        (self.folder / "a.gltf").write_text(gltf([0, 1], [0, 1], pointer="/nodes/7/translation"))
        self.assertIn("does not exist", self.marrow("bake", "a.gltf", "-o", "b", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
