"""--mirror makes the other-handed clip."""
import json
import math
import struct
import unittest

from algebra import compose, multiply
from bodies import STILL, Body, Quadruped, a_pose, dance, turn, turns, walk
from reader import Asset, read_sections
from rigs import Rig, RigTest, edit_json, poses_of
from styles import BIPED, LOOSE_FEET, STYLES

FRAMES = range(0, 21, 5)
FLIP = compose([0, 0, 0], STILL, [-1, 1, 1])


def reflected(poses):
    def twin(part):
        return {"_l": part[:-1] + "r", "_r": part[:-1] + "l"}.get(part[-2:], part)

    return [{twin(part): multiply(multiply(FLIP, matrix), FLIP) for part, matrix in pose.items()}
            for pose in poses]


def veer(body, frame):
    angles, (_, y, _) = walk(body, frame)
    bend = math.radians(4 * frame)
    return {**angles, "hips": turn("y", 4 * frame)}, (1 - math.cos(bend), y, math.sin(bend))


class MirrorTest(RigTest):
    def assert_mirrors(self, rig, motion, **contents):
        rig.write(self.folder / "hero.gltf", clip=(motion, 20), **contents)
        self.bake("hero.gltf", "--mirror", "clip")
        self.assertEqual([clip["name"] for clip in self.info("out.marrow")["clips"]],
                         ["clip", "clip_mirrored"])
        poses, expected = self.play(rig, FRAMES,
                                    clip=1), reflected(poses_of(rig.body, motion, FRAMES))
        self.assert_places_match(poses, expected, 0.0005)
        self.assert_turns_match(poses, expected, 0.6)

    def test_each_side_does_what_the_other_did_on_any_rig(self):
        body = Body(twists=True)
        for name, rig in (("plain", Rig(body)), ("Biped",
                                                 Rig(body, STYLES["Biped"], a_pose, 1, BIPED,
                                                     turn("y", 90))),
                          ("nameless", Rig(body, int, a_pose, 2, LOOSE_FEET, unit=0.01)),
                          ("flipped",
                           Rig(body, int, seed=3,
                               flipped=[part for part in body.parts if part.endswith("_r")]))):
            for motion in (dance, veer):
                with self.subTest(name, motion=motion.__name__):
                    self.assert_mirrors(rig, motion)

    def test_a_model_that_was_saved_in_mid_motion_is_mirrored_about_its_bind_pose(self):
        body = Body(fingers=False)
        self.assert_mirrors(Rig(body, seed=1), veer, saved=veer(body, 7))

    def test_an_animal_needs_only_names_with_sides(self):
        self.assert_mirrors(
            Rig(Quadruped(), seed=1), lambda body, frame:
            ({"tail1": turn("y", frame), "fore0_l": turns(x=frame, z=frame)}, (0, 0, 0)))

    def test_root_motion_events_and_the_reference_pose_are_mirrored_in_any_space(self):
        Rig(Body(fingers=False), seed=1).write(self.folder / "hero.gltf", veer=(veer, 20),
                                               dance=(dance, 20))
        for space, turned in (([], 1), (["--up", "z", "--units", "cm", "--handedness",
                                         "left"], 100)):
            self.bake("hero.gltf", *space, "--mirror", "veer=other_way", "--root-motion", "veer",
                      "--event", "veer=step_left@0", "--event", "veer=RightStep@15", "--event",
                      "veer=breath@9", "--additive", "dance=veer@4", "--mirror", "dance")
            clip, _, mirrored, additive = self.info("out.marrow")["clips"]
            self.assertEqual(mirrored["name"], "other_way")
            self.assertAlmostEqual(clip["travel"][0], 0.826 * turned, delta=0.001 * turned)
            self.assertLess(
                math.dist(mirrored["travel"], [-clip["travel"][0], *clip["travel"][1:]]),
                0.0001 * turned)
            self.assertGreater(abs(clip["turn_radians"]), 0.3)
            self.assertAlmostEqual(mirrored["turn_radians"], -clip["turn_radians"])
            self.assertEqual([event["name"] for event in mirrored["events"]],
                             ["step_right", "breath", "LeftStep"])
            self.assertTrue(additive["additive"])
            asset = Asset((self.folder / "out.marrow").read_bytes())
            for stored, right in zip(asset.stored_pose(asset.clips[3][8]), asset.sample(2, 4 / 30),
                                     strict=True):
                self.assertAlmostEqual(abs(stored), abs(right), delta=0.002 * turned)
            self.marrow("verify", "out.marrow", "hero.gltf")

    def test_a_payload_that_is_a_side_changes_sides(self):
        Rig(Body(fingers=False), seed=1).write(self.folder / "hero.gltf", veer=(veer, 20))
        steps = [{"frame": 0, "payload": "left"}, {"frame": 9, "payload": "right on time"}]
        (self.folder / "hero.json").write_text(json.dumps(
            {"model": "hero.gltf", "clips": {"veer": {"mirror": True, "events": {"step": steps}}}}))
        self.bake("hero.json")
        events = self.info("out.marrow")["clips"][1]["events"]
        self.assertEqual([event["payload"] for event in events], ["right", "right on time"])

    def test_the_mirrored_source_is_shown_in_one_place_for_any_forward_axis(self):
        body = Body(fingers=False)
        Rig(body, int, seed=1).write(self.folder / "dance.gltf", dance=(dance, 20))
        Rig(body, seed=2).write(self.folder / "hero.gltf")
        placements = []
        for space in [], ["--forward", "+x", "--up", "z", "--handedness", "left"]:
            self.bake("hero.gltf", "dance.gltf", "--mirror", "dance", *space)
            records = dict(read_sections((self.folder / "out.marrow").read_bytes()))["RTGT", 0]
            placements.append(struct.unpack("<12f", records[-48:]))
        self.assertLess(math.dist(*placements), 1e-4)

    def test_a_retargeted_clip_is_mirrored_too(self):
        body = Body(fingers=False)
        Rig(body, int, seed=1).write(self.folder / "dance.gltf", dance=(dance, 20))
        hero = Rig(body, seed=2, placing=turn("y", 40)).write(self.folder / "hero.gltf")
        self.bake("hero.gltf", "dance.gltf", "--mirror", "dance")
        self.assert_places_match(self.play(hero, FRAMES, clip=1),
                                 reflected(poses_of(body, dance, FRAMES)), 0.002)
        self.assertIsNotNone(self.info("out.marrow")["clips"][1]["retargeting"])

    def test_a_wink_goes_to_the_other_eye(self):
        def add_eyelids(file):
            primitive = file["meshes"][0]["primitives"][0]
            primitive["targets"] = [{"POSITION": primitive["attributes"]["POSITION"]}] * 3
            file["meshes"][0]["extras"] = {"targetNames": ["blinkLeft", "blinkRight", "smile"]}
            clip = file["animations"][0]
            # The hips' path, read as three weights.
            file["accessors"].append(
                {**file["accessors"][clip["samplers"][0]["output"]], "type": "SCALAR", "count": 63})
            clip["channels"].append({
                "sampler": len(clip["samplers"]),
                "target": {"node": len(file["nodes"]) - 1, "path": "weights"}})
            clip["samplers"].append({**clip["samplers"][0], "output": len(file["accessors"]) - 1})

        Rig(Body(fingers=False)).write(self.folder / "hero.gltf", clip=(veer, 20))
        edit_json(self.folder / "hero.gltf", add_eyelids)
        self.bake("hero.gltf", "--mirror", "clip")
        asset = Asset((self.folder / "out.marrow").read_bytes())
        left, right, smile = asset.sample(0, 0.5)[asset.first_morph_slot:][:3]
        self.assertAlmostEqual(left, 1 - math.cos(math.radians(60)), delta=0.001)
        self.assertLess(
            math.dist(asset.sample(1, 0.5)[asset.first_morph_slot:][:3], [right, left, smile]),
            0.001)

    def test_what_cannot_be_mirrored_is_refused(self):
        body = Body(fingers=False)
        Rig(body).write(self.folder / "hero.gltf", walk=(walk, 2), dance=(dance, 2))
        self.assertIn("another clip has that name",
                      self.bake("hero.gltf", "--mirror", "walk=dance", status=1))
        self.assertIn('did you mean "walk"', self.bake("hero.gltf", "--mirror", "wakl", status=1))
        Rig(body, rest=lambda _: walk(body, 0)).write(self.folder / "hero.gltf", walk=(walk, 2))
        self.assertIn("symmetric", self.bake("hero.gltf", "--mirror", "walk", status=1))
        Rig(Quadruped(), int, seed=1).write(self.folder / "hero.gltf",
                                            walk=(lambda body, frame: ({}, (0, 0, frame)), 2))
        self.assertIn("no left and right joints",
                      self.bake("hero.gltf", "--mirror", "walk", status=1))


if __name__ == "__main__":
    unittest.main()
