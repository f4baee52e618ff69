"""`marrow export` writes glTF that poses as the baked file does."""
import json
import math
import os
import subprocess
import unittest

from algebra import cross, dot, normalize, transform, weighted_sum
from export_support import ExportTest, add_accessor
from support import RANGER, TRIANGLE

SPACES = [["--units", "cm"], ["--up", "z"], ["--handedness", "left"],
          ["--up", "z", "--handedness", "left", "--units", "in"],
          ["--forward", "-x", "--uv-origin", "top"], ["--forward", "+z", "--handedness", "left"],
          ["--up", "z", "--handedness", "left", "--forward", "+x"]]


class Poses(ExportTest):
    def assert_poses_alike(self, glb, arguments, clip="", seconds=0):
        moment = ["--clip", clip, "--time", str(seconds)] if clip else []
        wanted, got = self.pose(*arguments, *moment), glb.pose(clip, seconds)
        self.assertEqual(len(got), len(wanted))
        limits = {"v": 2e-5, "vt": 1e-5, "vn": 0.01}
        for key, most in limits.items():
            self.assertLess(max(math.dist(a[key], b[key]) for a, b in zip(got, wanted)), most,
                            f"{key} of {clip} at {seconds}")

    def save_rigs(self):
        subprocess.run([os.path.abspath(os.environ["SAVE_RIGS"]), self.folder], check=True)

    def test_a_lod_of_the_sample_has_the_whole_skeleton_and_its_sockets(self):
        self.marrow("bake", *RANGER, "--clip", "idle@50-70", "--lods", "2", "--socket", "hand_r",
                    "--tolerance", "1mm", "-o", "a.marrow")
        glb = self.export("a.marrow", "--lod", "1")
        self.assert_poses_alike(glb, ["a.marrow", "--lod", "1"], "idle", 1 / 3)
        bones = [glb.json["nodes"][joint] for joint in glb.json["skins"][0]["joints"]]
        info = self.info("a.marrow")
        self.assertLessEqual({joint["name"] for joint in info["skeleton"]},
                             {bone["name"] for bone in bones})
        self.assertEqual([bone["name"] for bone in bones if "extras" in bone], ["hand_r"])
        self.assertEqual({name for mesh in glb.json["meshes"]
                          for name in mesh.get("extras", {}).get("targetNames", [])},
                         {morph["name"] for morph in info["morphs"]})

    def test_morphs_in_betweens_and_a_short_last_frame(self):
        self.save_rigs()
        glb = self.export("curves.marrow")
        clip = self.info("curves.marrow")["clips"][0]
        self.assert_poses_alike(glb, ["curves.marrow"])
        for frame in 7, 40, 70, 100:
            # A float holds the frame's time only nearly, and held keys jump on it.
            self.assert_poses_alike(glb, ["curves.marrow"], clip["name"],
                                    frame / clip["frames_per_second"] + 2e-7)
        self.assertIn("no in-betweens", self.said)

    def test_a_clip_of_one_frame(self):
        self.save_rigs()
        glb = self.export("still.marrow")
        for clip in self.info("still.marrow")["clips"]:
            self.assert_poses_alike(glb, ["still.marrow"], clip["name"])

    def test_what_gltf_cannot_skin_is_a_warning(self):
        self.save_rigs()
        self.export("duals.marrow")
        self.assertRegex(self.said, "warning: .*dual-quaternion")
        self.export("wide.marrow")
        self.assertRegex(self.said, "warning: .*up to 9 joints")

    def test_a_joint_that_two_meshes_bind_differently(self):
        model = self.spinner(spin=3)
        part = model["meshes"][0]["primitives"][0]["attributes"]
        part["JOINTS_0"] = add_accessor(model, [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]], "H")
        part["WEIGHTS_0"] = add_accessor(model, [[1, 0, 0, 0]] * 3)
        binds = [[[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1] for x in (0, shift)]
                 for shift in (0, 2)]
        model["skins"] = [{"joints": [0, 1], "inverseBindMatrices": add_accessor(model, bind)}
                          for bind in binds]
        model["nodes"] = [{"name": "rotor"}, {"name": "post", "translation": [0, 1, 0]},
                          {"name": "body", "mesh": 0, "skin": 0},
                          {"name": "hair", "mesh": 0, "skin": 1}]
        model["scenes"] = [{"nodes": [0, 1, 2, 3]}]
        glb = self.export(self.bake(model))
        self.assert_poses_alike(glb, ["a.marrow"], "spin", 0.5)
        joints = glb.json["skins"][0]["joints"]
        self.assertEqual(len(joints), len(set(joints)))
        self.assertEqual(len(set(joints) & set(glb.json["scenes"][0]["nodes"])), 1)

    def test_no_mesh_s_node_takes_another_node_s_name(self):
        model = self.spinner(spin=3)
        model["nodes"] = [{"name": name, "mesh": 0, "translation": [i, 0, 0]}
                          for i, name in enumerate(["rotor", "skeleton", "pin", "pin", "pin"])]
        model["scenes"] = [{"nodes": [0, 1, 2, 3, 4]}]
        nodes = self.export(self.bake(model)).json["nodes"]
        names = [node["name"] for node in nodes]
        self.assertEqual([names.count(node["name"]) for node in nodes if "mesh" in node], [1] * 5)

    def test_a_mesh_of_more_vertices_than_16_bits_count(self):
        model = self.spinner()
        points = [[i // 3 % 150 + (i % 3 == 1) / 2, i // 450 + (i % 3 == 2) / 2, 0]
                  for i in range(65538)]
        model["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = add_accessor(model, points)
        glb = self.export(self.bake(model))
        part = glb.json["meshes"][0]["primitives"][0]
        self.assertEqual(len({index for index, in glb.array(part["indices"])}), len(points))


class Clips(ExportTest):
    def test_turns_between_frames_are_the_source_s(self):
        glb = self.export(self.bake(self.spinner(spin=20)))
        for seconds in 0, 0.31, 0.5, 0.99, 1:
            self.assert_turned(glb.pose("spin", seconds), 600 * seconds)

    def test_a_held_key_stays_held(self):
        model = self.spinner(tick=10)
        model["animations"][0]["samplers"][0]["interpolation"] = "STEP"
        glb = self.export(self.bake(model))
        for frames in 0.9, 1.01, 14.5:
            self.assert_turned(glb.pose("tick", frames / 30), 10 * int(frames))

    def test_a_jump_in_the_middle_of_a_slide_stays_a_jump(self):
        model = self.spinner(cut=0)
        model["animations"][0]["channels"][0]["target"]["path"] = "translation"
        model["animations"][0]["samplers"] = [{
            "input": add_accessor(model, [[0], [0.5], [0.5], [1]]),
            "output": add_accessor(model, [[0, 0, 0], [1, 0, 0], [5, 0, 0], [6, 0, 0]])}]
        glb = self.export(self.bake(model))
        for seconds, x in (0.25, 0.5), (0.49, 0.98), (0.51, 5.02):
            # The runtime holds the last frame before the jump.
            self.assertAlmostEqual(min(corner["v"][0] for corner in glb.pose("cut", seconds)), x,
                                   delta=2 / 30)

    def test_a_clip_resets_what_only_other_clips_move(self):
        glb = self.export(self.bake(self.spinner(spin=3, rest=0)))
        spin, rest = ([channel["target"] for channel in glb.animation(name)["channels"]]
                      for name in ("spin", "rest"))
        self.assertEqual(rest, spin)
        self.assertEqual(glb.array(glb.animation("rest")["samplers"][0]["input"]), [[0], [1]])

    def test_events_loops_and_curves_are_extras(self):
        model = self.spinner(spin=12)
        model["nodes"][0]["extras"] = {"grip": 0}
        model["animations"][0]["samplers"].append({"input": 1, "output": 1})
        model["animations"][0]["channels"].append({"sampler": 1, "target": {
            "path": "pointer",
            "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/extras/grip"}}}})
        glb = self.export(self.bake(model, "--event", "spin=click@15", "--additive", "spin"))
        extras = glb.animation("spin")["extras"]
        curve, = extras.pop("curves")
        self.assertEqual(extras, {"frames_per_second": 30, "loops": True, "additive": True,
                                  "events": [{"name": "click", "time_seconds": 0.5}]})
        self.assertEqual(curve["name"], "grip")
        self.assert_near(curve["values"], [frame / 30 for frame in range(31)], 2e-4)

    def test_an_event_keeps_its_length_value_and_payload(self):
        self.spinner(spin=12)
        hit = {"frame": 6, "end_frame": 21, "value": -35.5, "payload": "left"}
        (self.folder / "a.json").write_text(json.dumps({
            "model": "model.gltf", "clips": {"spin": {"events": {"hit": [hit]}}}}))
        self.marrow("bake", "a.json", "-o", "a.marrow")
        self.assertEqual(self.export("a.marrow").animation("spin")["extras"]["events"], [{
            "name": "hit", "time_seconds": 0.2, "duration_seconds": 0.5, "value": -35.5,
            "payload": "left"}])

    def test_springs_and_blend_spaces_are_left_out_with_a_note(self):
        self.export(self.bake(self.spinner(left=12, right=-12)))
        self.assertEqual(self.said, "")
        (self.folder / "a.json").write_text(json.dumps({
            "model": "model.gltf", "springs": {"rotor": {}},
            "blend_spaces": {"turn": {"clips": {"left": -1, "right": 1}}}}))
        self.marrow("bake", "a.json", "-o", "a.marrow")
        self.export("a.marrow")
        self.assertRegex(self.said, "note: .*no blend spaces")
        self.assertRegex(self.said, "note: .*no springs")

    def test_a_library_s_clips_are_added_and_keep_their_names(self):
        self.bake(self.spinner(spin=1))
        (self.folder / "model.gltf").rename(self.folder / "hero.gltf")
        self.spinner(spin=4, back=-2)
        self.marrow("bake", "--character", "hero.gltf", "model.gltf", "-o", "moves.marrow")
        glb = self.export("a.marrow", "--library", "moves.marrow")
        for clip, degrees in ("spin_0", 15), ("spin", 60), ("back", -30):
            self.assert_turned(glb.pose(clip, 0.5), degrees)
        refused = self.marrow("export", "moves.marrow", "--lod", "1", "-o", "b.glb", status=1)
        self.assertIn("library has no LODs", refused.stderr)
        alone = self.export("moves.marrow")
        self.assertNotIn("meshes", alone.json)
        rotor = alone.nodes("spin", 0.75)[0]
        self.assert_near(transform(rotor["world"], [1, 0, 0]), [0, 0, -1], 1e-3)


class Spaces(ExportTest):
    def walker(self):
        """A root that turns as it goes along x and z, and a child with a morph."""
        model = self.spinner(walk=3)
        part = model["meshes"][0]["primitives"][0]
        part["attributes"].update(TEXCOORD_0=add_accessor(model, [[0, 1], [1, 1], [0, 0.25]]),
                                  NORMAL=add_accessor(model, [[6 / 7, 3 / 7, 2 / 7]] * 3),
                                  TANGENT=add_accessor(model, [[*normalize([-1, 2, 0]), -1]] * 3))
        part["targets"] = [{"POSITION": 0}]
        model["nodes"] = [{"name": "root", "children": [1]},
                          {"name": "arm", "mesh": 0, "weights": [0.5], "translation": [1, 2, 3],
                           "scale": [2, 2, 2], "rotation": [0.5, 0.5, 0.5, 0.5]}]
        clip = model["animations"][0]
        path = add_accessor(model, [[frame / 30, 0, frame / 15] for frame in range(31)])
        clip["samplers"].append({"input": 1, "output": path})
        clip["channels"].append({"sampler": 1, "target": {"node": 0, "path": "translation"}})
        return model

    def assert_walked(self, glb, degrees, offset):
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def turned(x, y, z):
            return [cosine * x + sine * z, y, cosine * z - sine * x]

        # The arm's rotation takes x to y, y to z and z to x.
        corners = glb.pose("walk", 1)
        for (x, y, z), uv in zip(TRIANGLE, ([0, 0], [1, 0], [0, 0.75])):
            corner = min(corners, key=lambda corner: math.dist(corner["vt"], uv))
            place = weighted_sum([turned(1 + 3 * z, 2 + 3 * x, 3 + 3 * y), offset], [1, 1])
            self.assert_near(corner["vt"], uv, 1e-4)
            self.assert_near(corner["v"], place, 2e-3)
            self.assert_near(corner["vn"], turned(2 / 7, 6 / 7, 3 / 7), 0.01)
        a, b, c = (corner["v"] for corner in corners)
        facing = cross(weighted_sum([b, a], [1, -1]), weighted_sum([c, a], [1, -1]))
        self.assertGreater(dot(normalize(facing), corners[0]["vn"]), 0.999)

    def test_any_units_and_axes_become_gltf_s_with_the_root_motion_put_back(self):
        for flags in [[], *SPACES]:
            with self.subTest(flags):
                glb = self.export(self.bake(self.walker(), "--root-motion", "walk", *flags))
                self.assert_walked(glb, 90, [1, 0, 2])
                tangents = glb.json["meshes"][0]["primitives"][0]["attributes"]["TANGENT"]
                self.assert_near(glb.array(tangents)[0], [0, *normalize([-1, 2]), -1], 0.01)
                bone = next(node for node in glb.nodes("walk", 1) if node["name"] == "root_motion")
                self.assert_near(bone["translation"], [1, 0, 2])

    def test_in_place_leaves_the_root_motion_out(self):
        self.bake(self.walker(), "--root-motion", "walk")
        self.assert_walked(self.export("a.marrow", "--in-place"), 0, [0, 0, 0])


class Command(ExportTest):
    def setUp(self):
        super().setUp()
        self.bake(self.spinner(spin=3))

    def test_it_replaces_its_own_export_with_the_same_bytes_but_no_other_glb(self):
        self.export("a.marrow")
        first = self.files()["out.glb"]
        self.export("a.marrow")
        self.assertEqual(self.files()["out.glb"], first)
        artist_s = first.replace(b"marrow export", b"Blender 3.4.1")
        (self.folder / "out.glb").write_bytes(artist_s)
        self.assertIn("may be a source",
                      self.marrow("export", "a.marrow", "-o", "out.glb", status=1).stderr)
        self.assertEqual(self.files()["out.glb"], artist_s)

    def test_each_refusal_names_its_cause_and_writes_nothing(self):
        before = self.files()
        for words, status, cause in [
                ("a.marrow", 2, "with -o"), ("a.marrow -o b.glb --lod x", 2, "--lod takes"),
                ("a.marrow -o b.glb --textures none", 2, "takes a folder"),
                ("a.marrow -o b.glb --lod 1", 1, "no LOD 1"), ("a.marrow -o a.marrow", 1, "input"),
                ("a.marrow -o model.gltf", 1, "end it in .glb"), ("a.marrow -o b.fbx", 1, "source"),
                ("a.marrow -o b.obj", 1, "end it in .glb"), ("model.gltf -o b.glb", 1, "bake"),
                ("a.marrow -o b.glb --library none.marrow", 1, "none.marrow")]:
            self.assertIn(cause, self.marrow("export", *words.split(), status=status).stderr)
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
