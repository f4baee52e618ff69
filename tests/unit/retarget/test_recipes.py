"""When a clip file is retargeted, and what a recipe can do with it then."""
import json
import math
import unittest

from algebra import compose
from bodies import WALK_FRAMES, Body, Quadruped, a_pose, dance, turn, walk, walk_stride
from reader import Asset
from rigs import Rig, RigTest, edit_json, poses_of
from styles import STYLES
from support import PNG, RANGER

PERSON = Body(fingers=False)
TALL = Body(fingers=False, size=1.3)


class RecipeTest(RigTest):
    def setUp(self):
        super().setUp()
        self.hero = Rig(TALL).write(self.folder / "hero.gltf")
        Rig(PERSON, int, seed=1).write(self.folder / "other.gltf", walk=(walk, 2 * WALK_FRAMES),
                                       dance=(dance, 20))
        Rig(PERSON).write(self.folder / "own.gltf", mesh=False, own=(dance, 20))

    def retargeted(self, file="out.marrow"):
        return {clip["name"]: clip["retargeting"] is not None for clip in self.info(file)["clips"]}

    def test_only_what_needs_it_is_retargeted_with_one_note(self):
        said = self.bake("hero.gltf", "other.gltf", "own.gltf")
        self.assertEqual(self.retargeted(), {"walk": True, "dance": True, "own": False})
        self.assertEqual([
            line.count("is retargeted, since")
            for line in said.splitlines() if "other.gltf" in line], [1])
        self.assertRegex(said, "own.gltf: is bound by name, though .* 0.769 times .* --retarget")
        self.assertNotIn("warning", said)

    def test_a_clip_of_the_same_rig_gives_the_same_poses_as_by_name(self):
        for name, flags in (("out.marrow", []), ("named.marrow", ["--no-retarget"])):
            self.bake(*RANGER, "--clip", "wave", "--tolerance", "1mm", *flags, output=name)
        self.assertEqual(*(self.pose(file, "--clip", "wave", "--time", "1")
                           for file in ("out.marrow", "named.marrow")))

    def test_the_same_names_with_other_axes_or_another_size_are_retargeted(self):
        for source, cause in ((Rig(PERSON, seed=3), "other axes"),
                              (Rig(PERSON, rest=a_pose,
                                   seed=4), "other axes"), (Rig(Body(fingers=False,
                                                                     size=0.35)), "times as long")):
            source.write(self.folder / "clip.gltf", mesh=False, clip=(dance, 20))
            self.assertIn(cause, self.bake("hero.gltf", "clip.gltf"))
            self.assert_places_match(self.play(self.hero, [7]), poses_of(TALL, dance, [7]), 0.01)

    def test_a_file_of_the_same_rig_is_bound_by_name_however_it_was_saved(self):
        body = Body()
        rig = Rig(body, seed=1).write(self.folder / "hero.gltf")
        for turns in ({"forearm": turn("x", 70)}, {"foot": turn("x", 60), "toes": turn("x", 50)},
                      {"arm": turn("x", -90)}):
            angles = {f"{part}_{side}": amount for part, amount in turns.items() for side in "lr"}
            rig.write(self.folder / "clip.gltf", mesh=False, saved=(angles, (0, 0, 0)),
                      clip=(dance, 2))
            self.assertNotIn("retarget", self.bake("hero.gltf", "clip.gltf"))

    def test_a_shorter_spine_or_rolled_fingers_are_retargeted(self):
        hero = Rig(Body()).write(self.folder / "hero.gltf")
        rolled = Rig(Body())
        rolled.axes["ring1_l"] = compose([0, 0, 0], turn("x", 90), [1, 1, 1])
        for source, cause in ((Rig(Body(spine=2)), 'spine lacks "spine2"'), (rolled, "ring1_l")):
            source.write(self.folder / "clip.gltf", mesh=False, clip=(dance, 20))
            self.assertIn(cause, self.bake("hero.gltf", "clip.gltf"))
            self.assert_places_match(self.play(hero, [7]), poses_of(hero.body, dance, [7]), 0.005)

    def test_retarget_keeps_the_models_proportions_where_names_would_replace_them(self):
        self.bake("hero.gltf", "own.gltf")
        self.assert_places_match(self.play(self.hero, [7]), poses_of(PERSON, dance, [7]), 0.001)
        self.bake("hero.gltf", "own.gltf", "--retarget")
        self.assert_places_match(self.play(self.hero, [7]), poses_of(TALL, dance, [7]), 0.002)

    def test_on_one_rig_joints_outside_the_body_still_move(self):
        def flick(body, frame):
            return {**dance(body, frame)[0], "hair": turn("x", 3 * frame)}, dance(body, frame)[1]

        bodies = [Body(fingers=False, size=size) for size in (1, 1.3)]
        for body in bodies:
            body.add("hair", "head", [0, 0.2, -0.1], [0.02, 0, 0], [-0.02, -0.1, -0.02])
        Rig(bodies[0]).write(self.folder / "own.gltf", mesh=False, own=(flick, 20))
        hero = Rig(bodies[1]).write(self.folder / "hero.gltf")
        self.bake("hero.gltf", "own.gltf", "--retarget")
        self.assert_turns_match(self.play(hero, [15]), poses_of(bodies[1], flick, [15]), 0.5)
        self.assert_places_match(self.play(hero, [15]), poses_of(bodies[1], flick, [15]), 0.002)

    def test_each_clip_file_has_its_own_say(self):
        recipe = {
            "model": "hero.gltf", "clip_files": ["own.gltf", "other.gltf"],
            "retarget": {"own.gltf": True}}
        (self.folder / "hero.json").write_text(json.dumps(recipe))
        self.bake("hero.json")
        self.assertEqual(self.retargeted(), {"own": True, "walk": True, "dance": True})
        self.marrow("verify", "out.marrow", "hero.gltf", "own.gltf", "other.gltf")
        self.assertIn("matches nothing", self.bake("hero.json", "--no-retarget", status=1))
        for change, cause in (({"retarget": {"onw.gltf": True}}, 'did you mean "own.gltf"'), ({
                "retarget": "yes"}, "true, false"), ({"source_model": {"other.gltf": 1}},
                                                     "a file's name"), ({"rig_map": 1}, "rig_map"),
                              ({"source_model": "absent.gltf"},
                               "absent.gltf"), ({"source_model": "hero.gltf"}, "not of the rig")):
            (self.folder / "hero.json").write_text(json.dumps({**recipe, **change}))
            self.assertIn(cause, self.bake("hero.json", status=1))
        self.assertIn("not both", self.bake("hero.json", "--retarget", "--no-retarget", status=2))

    def test_what_cannot_be_retargeted_is_refused_with_what_was_not_found(self):
        Rig(Quadruped(), int, seed=8).write(self.folder / "dog.gltf",
                                            sit=(lambda body, frame: ({}, (0, -frame / 99, 0)), 2))
        Rig(Body(legs=False, fingers=False), int, seed=9).write(self.folder / "ghost.gltf")
        for files, cause in ((["dog.gltf",
                               "other.gltf"], "dog.gltf is no humanoid: it stands on four legs"),
                             (["hero.gltf",
                               "dog.gltf"], "its rig is no humanoid: it stands on four legs"),
                             (["ghost.gltf", "own.gltf"], "no legs were found")):
            for flags in ([], ["--retarget"]):
                self.assertIn(cause, self.bake(*files, *flags, status=1))
        self.assertNotIn("out.marrow", self.files())

    def test_cuts_events_loops_and_root_motion_work_in_any_space(self):
        self.bake("hero.gltf", "other.gltf", "--clip", "step=walk@15-45", "--root-motion", "step",
                  "--event", "step=left_foot@30", "--units", "cm", "--up", "z")
        clip = self.info("out.marrow")["clips"][0]
        self.assertTrue(clip["loops"])
        self.assertLess(math.dist(clip["travel"], [0, -100 * walk_stride(TALL), 0]), 0.1)
        self.assertEqual(clip["events"], [{"name": "left_foot", "time_seconds": 0.5}])
        self.marrow("verify", "out.marrow", "hero.gltf", "other.gltf")

    def test_the_sources_root_bone_moves_the_models(self):
        def add_root(file):
            top = next(node for node in file["nodes"] if node["name"] == "top")
            file["nodes"].append({"name": "root", "children": top["children"]})
            top["children"] = [len(file["nodes"]) - 1]

        def drive_root(file):
            """By the path of the hips in the first clip, which goes."""
            add_root(file)
            path, clip = file["animations"].pop(0)["samplers"][0], file["animations"][0]
            clip["channels"].append({
                "sampler": len(clip["samplers"]),
                "target": {"node": len(file["nodes"]) - 1, "path": "translation"}})
            clip["samplers"].append(path)

        def slide(body, frame):
            return dance(body, 0)[0], (0, -body.parts["hips"].offset[1], frame / 100)

        def sway(body, frame):
            return dance(body, 0)[0], (frame / 200, dance(body, 0)[1][1], 0)

        Rig(PERSON, str.title).write(self.folder / "clip.gltf", root=(slide, 20), clip=(sway, 20))
        edit_json(self.folder / "clip.gltf", drive_root)
        edit_json(self.folder / "hero.gltf", add_root)
        self.assertIn('follows "root"',
                      self.bake("hero.gltf", "clip.gltf", "--retarget", "--root-motion", "clip"))
        self.assertLess(math.dist(self.info("out.marrow")["clips"][0]["travel"], [0, 0, 0.2 * 1.3]),
                        0.001)

    def test_an_additive_clip_may_be_measured_from_a_take_that_is_not_kept(self):
        self.bake("hero.gltf", "other.gltf", "--clip", "walk", "--additive", "walk=dance@7",
                  "--units", "cm")
        self.bake("hero.gltf", "other.gltf", "--clip", "pose=dance@7-7", "--units", "cm",
                  output="pose.marrow")
        additive, pose = (Asset((self.folder / name).read_bytes())
                          for name in ("out.marrow", "pose.marrow"))
        self.assertEqual(len(additive.clips), 1)
        for stored, right in zip(additive.stored_pose(additive.clips[0][8]), pose.sample(0, 0),
                                 strict=True):
            self.assertAlmostEqual(abs(stored), abs(right), delta=0.02)

    def test_a_library_is_retargeted_and_scales_to_each_height(self):
        Rig(PERSON).write(self.folder / "short.gltf")
        self.bake("--character", "hero.gltf", "--character", "short.gltf", "other.gltf",
                  "--root-motion", "walk", output="clips.marrow")
        self.assertEqual(self.retargeted("clips.marrow"), {"walk": True, "dance": True})
        self.marrow("verify", "clips.marrow", "other.gltf", "--character", "hero.gltf",
                    "--character", "short.gltf")
        for model, flags, floor in (("hero", [], 0), ("short", ["--scale-library"], 0),
                                    ("short", [], 0.3 * 0.85)):
            self.bake(model + ".gltf")
            corners = self.pose("out.marrow", "--library", "clips.marrow", "--clip", "dance",
                                "--time", "0.2", *flags)
            self.assertAlmostEqual(min(corner["v"][1] for corner in corners), floor,
                                   delta=0.002 if floor == 0 else 0.05)
        self.bake("--character", "hero.gltf", "--character", "short.gltf", "own.gltf",
                  "--no-retarget")
        self.assertEqual(self.retargeted(), {"own": False})
        Rig(PERSON, STYLES["Unreal"]).write(self.folder / "short.gltf")
        self.assertIn(
            "a library for each rig",
            self.bake("--character", "hero.gltf", "--character", "short.gltf", "other.gltf",
                      status=1))

    def test_preview_draws_the_source_beside_the_character(self):
        self.bake("hero.gltf", "other.gltf", "own.gltf")
        pictures = []
        for flags in ([], ["--source", "other.gltf"]):
            self.marrow("preview", "out.marrow", "--clip", "dance", "--frames", "1", "--size",
                        "96x96", *flags, "-o", "out.png")
            pictures.append((self.folder / "out.png").read_bytes())
        self.assertTrue(pictures[1].startswith(PNG))
        self.assertNotEqual(*pictures)
        for flags, status, cause in ((["--clip", "own", "--source",
                                       "own.gltf"], 1, "was not retargeted"),
                                     (["--clip", "dance", "--source", "own.gltf"], 1,
                                      "not from this file"), (["--source",
                                                               "other.gltf"], 2, "--clip")):
            self.assertIn(
                cause,
                self.marrow("preview", "out.marrow", *flags, "-o", "out.png", status=status).stderr)


if __name__ == "__main__":
    unittest.main()
