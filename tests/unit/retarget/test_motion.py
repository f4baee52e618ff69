"""A motion comes out the same on any rig of the body."""
import json
import math
import unittest

from algebra import multiply, take_apart
from bodies import Body, Quadruped, a_pose, dance, turn, turns, walk
from rigs import Rig, RigTest, degrees_between, edit_json, invert, lowest, place_of, poses_of
from styles import BIPED, LOOSE_FEET, STYLES, TWISTS_IN_LINE

FRAMES = range(0, 21, 4)
ABOVE_THE_LEGS = "(?!thigh|shin)"


class MotionTest(RigTest):
    def retarget(self, source, target, *flags, motion=dance, **contents):
        source.write(self.folder / "dance.gltf", dance=(motion, 20), **contents)
        target.write(self.folder / "hero.gltf")
        self.bake("hero.gltf", "dance.gltf", *flags)
        return self.play(target, FRAMES)

    def test_names_axes_rest_pose_facing_and_units_change_nothing(self):
        body = Body(twists=True)
        plain = Rig(body)
        for seed, parents in enumerate([None, BIPED, LOOSE_FEET, TWISTS_IN_LINE]):
            other = Rig(body, int, a_pose, seed, parents, turn("y", 90 * seed),
                        unit=0.01 if seed % 2 else 1)
            for source, target in ((plain, other), (other, plain)):
                with self.subTest(parents=parents, onto_plain=target is plain):
                    poses = self.retarget(source, target)
                    self.assert_turns_match(poses, poses_of(body, dance, FRAMES), 0.6)
                    self.assertAlmostEqual(min(lowest(body, pose) for pose in poses),
                                           lowest(body, body.pose(*target.rest)), delta=0.001)

    def test_other_proportions_keep_every_turn_above_the_legs_and_every_length(self):
        other = Body(thigh=0.3, shin=0.36, arm=0.35, width=0.13, foot=0.1, twists=True, size=1.4)
        target = Rig(other, int, a_pose, 7)
        poses = self.retarget(Rig(Body(twists=True)), target)
        self.assert_turns_match(poses, poses_of(other, dance, FRAMES), 0.6, ABOVE_THE_LEGS)
        self.assert_turns_match(poses, poses_of(other, dance, FRAMES), 8)
        for pose in poses:
            for name, part in other.parts.items():
                if name in pose and part.parent:
                    self.assertAlmostEqual(
                        math.dist(place_of(pose[name]), place_of(pose[part.parent])),
                        math.hypot(*part.offset), delta=0.0003)

    def test_a_motion_that_goes_to_another_body_and_back_is_the_original(self):
        body, other = Body(twists=True), Body(thigh=0.3, shin=0.36, arm=0.35, twists=True, size=1.4)
        self.retarget(Rig(body), Rig(other, int, a_pose, 3))
        there = self.play(Rig(other, int, a_pose, 3), range(21))

        def replay(_, frame):
            pose = there[frame]
            angles = {
                name: take_apart(
                    multiply(invert(pose[part.parent]), pose[name]) if part.parent else pose[name])
                [0] for name, part in other.parts.items() if name in pose}
            return angles, [
                a - b for a, b in zip(place_of(pose["hips"]), other.parts["hips"].offset)]

        back = self.retarget(Rig(other, int, a_pose, 3), Rig(body), motion=replay)
        self.assert_turns_match(back, poses_of(body, dance, FRAMES), 0.6, ABOVE_THE_LEGS)
        self.assert_places_match(back, poses_of(body, dance, FRAMES), 0.01)

    def test_a_side_that_is_mirrored_by_its_scale_moves_like_the_other(self):
        body = Body()
        flipped = Rig(body, int, seed=2,
                      flipped=[part for part in body.parts if part.endswith("_r")])
        for source, target in ((Rig(body), flipped), (flipped, Rig(body))):
            self.assert_places_match(self.retarget(source, target), poses_of(body, dance, FRAMES),
                                     0.002)

    def test_a_clip_file_that_is_z_up_without_saying_so_is_stood_up(self):
        body = Body()
        poses = self.retarget(Rig(body, int, seed=1, placing=turn("x", 90)), Rig(body))
        self.assert_places_match(poses, poses_of(body, dance, FRAMES), 0.002)

    def test_the_chest_and_head_turn_alike_with_any_number_of_joints_between(self):
        for source, target in (((5, 2), (1, 0)), ((1, 0), (4, 3)), ((2, 1), (3, 2))):
            body, other = (Body(spine=spine, neck=neck, fingers=False)
                           for spine, neck in (source, target))
            poses = self.retarget(Rig(body, int, seed=1), Rig(other))
            self.assert_turns_match(poses, poses_of(body, dance, FRAMES), 0.5, "head|arm|hand")
            # The dance turns the spine evenly.
            self.assert_turns_match(poses, poses_of(other, dance, FRAMES), 0.5, "spine")

    def test_twist_joints_that_the_source_lacks_take_their_share(self):
        def twist(body, frame):
            return {
                **dance(body, 0)[0], "arm_l": turn("x", 2 * frame),
                "hand_l": turn("x", -4 * frame)}, dance(body, 0)[1]

        poses = self.retarget(Rig(Body()), Rig(Body(twists=True), int, seed=1), motion=twist)
        for frame, pose in zip(FRAMES, poses):
            for joint, start, end in (("armtwist_l", "clavicle_l", "arm_l"),
                                      ("forearmtwist_l", "forearm_l", "hand_l")):
                whole = frame * (2 if end == "arm_l" else 4)
                self.assertAlmostEqual(degrees_between(pose[joint], pose[start]), whole / 2,
                                       delta=0.5)
                self.assertAlmostEqual(degrees_between(pose[joint], pose[end]), whole / 2,
                                       delta=0.5)

    def test_fingers_that_the_source_lacks_stay_as_they_rest(self):
        target = Rig(Body(), int, a_pose, 1)
        rest = target.body.pose(*target.rest)
        for pose in self.retarget(Rig(Body(fingers=False)), target):
            self.assertLess(
                degrees_between(*(multiply(invert(one["hand_l"]), one["ring2_l"])
                                  for one in (pose, rest))), 0.5)

    def test_fingers_stay_on_an_arm_that_has_no_hand(self):
        body = Body()
        for side in "lr":
            hand = body.parts.pop("hand_" + side)
            for name, part in body.parts.items():
                if part.parent == "hand_" + side:
                    offset = [a + b for a, b in zip(hand.offset, part.offset)]
                    body.parts[name] = part._replace(parent=hand.parent, offset=offset)
        for pose in self.retarget(Rig(Body(), int, seed=1), Rig(body)):
            distance = math.dist(place_of(pose["forearm_l"]), place_of(pose["index0_l"]))
            self.assertAlmostEqual(distance, math.hypot(*body.parts["index0_l"].offset), places=3)

    def test_a_file_that_was_saved_in_mid_motion_stands_as_it_was_skinned(self):
        body = Body()
        poses = self.retarget(Rig(body, int, seed=4), Rig(body),
                              saved=walk(body, 22, travels=False))
        self.assert_turns_match(poses, poses_of(body, dance, FRAMES), 0.6)

    def test_such_a_file_without_a_mesh_is_near_by_itself_and_exact_with_its_model(self):
        def slouch(body, frame):
            angles, shift = dance(body, frame)
            return {**angles, "neck0": turn("x", 20)}, shift

        body = Body()
        source, saved = Rig(body, STYLES["Mixamo"], seed=4), walk(body, 22, travels=False)
        poses = self.retarget(source, Rig(body), mesh=False, saved=saved)
        # The thumbs are rolled all through the dance, which nothing in such a file can show.
        self.assert_turns_match(poses, poses_of(body, dance, FRAMES), 3, "(?!thumb)")
        source.write(self.folder / "actor.gltf")
        for flag in ("actor.gltf", "dance.gltf=actor.gltf"):
            poses = self.retarget(source, Rig(body), "--source-model", flag, motion=slouch,
                                  mesh=False, saved=saved)
            self.assert_turns_match(poses, poses_of(body, slouch, FRAMES), 0.6)
        self.marrow("verify", "out.marrow", "hero.gltf", "dance.gltf", "--source-model",
                    "actor.gltf")
        # A model of its own rig serves as well.
        taller = Rig(Body(size=1.2), STYLES["Mixamo"], seed=4)
        poses = self.retarget(source, taller, "--retarget", motion=slouch, mesh=False, saved=saved)
        self.assert_turns_match(poses, poses_of(body, slouch, FRAMES), 0.6)

    def test_the_t_pose_that_opens_a_capture_is_left_out(self):
        body = Body()
        poses = self.retarget(
            Rig(body, int, seed=1), Rig(body), mesh=False,
            motion=lambda _, frame: dance(body, frame / 4 + 5) if frame else ({}, (0, 0, 0)))
        self.assert_turns_match(poses,
                                poses_of(body, dance, [max(frame, 1) / 4 + 5 for frame in FRAMES]),
                                1)

    def test_stepped_poses_stay_stepped(self):
        body = Body(fingers=False)
        Rig(body, int, seed=1).write(self.folder / "dance.gltf",
                                     dance=(lambda _, frame: dance(body, 5 * frame), 4))
        edit_json(
            self.folder / "dance.gltf", lambda file:
            [sampler.update(interpolation="STEP") for sampler in file["animations"][0]["samplers"]])
        target = Rig(body).write(self.folder / "hero.gltf")
        self.bake("hero.gltf", "dance.gltf")
        self.assert_turns_match(self.play(target, [1.5, 2.9]), poses_of(body, dance, [5, 10]), 0.6)

    def test_a_map_of_chains_takes_an_animals_motion_to_another(self):
        def wag(body, frame):
            tails = [name for name in body.parts if name.startswith("tail")]
            return {
                "head": turns(y=2 * frame), "fore0_l": turn("x", -3 * frame),
                "tail0": turn("y", frame), tails[-1]: turn("y", frame)}, (0, 0, 0)

        source, target = Rig(Quadruped(), int, seed=1,
                             placing=turn("y", 90)), Rig(Quadruped(0.5, 0.9, tail=4), int, seed=2)
        rigs = []
        for rig in (source, target):
            chains = {f"{side}_{end}": [f"{end}{i}_{side[0]}" for i in range(3)]
                      for side in ("left", "right") for end in ("fore", "hind")}
            chains.update(spine=["chest"], head=["head"],
                          tail=[part for part in rig.body.parts if "tail" in part])
            rigs.append({"hips": rig.names["hips"], "chains": rig.name_all(chains)})
        (self.folder / "map.json").write_text(json.dumps({"rigs": rigs}))
        poses = self.retarget(source, target, "--rig-map", "map.json", motion=wag)
        self.assert_turns_match(poses, poses_of(target.body, wag, FRAMES), 0.5, "head|tail[03]")
        self.assert_turns_match(poses, poses_of(target.body, wag, FRAMES), 2, "hind|fore._r")
        self.assertGreater(lowest(target.body, poses[-1], "fore2_l"), 0.3)
        for pose in poses:
            for paw in ("hind2_l", "hind2_r", "fore2_r"):
                self.assertAlmostEqual(lowest(target.body, pose, paw), 0, delta=0.001)
        self.marrow("verify", "out.marrow", "hero.gltf", "dance.gltf")
        self.assertIn("no humanoid", self.bake("hero.gltf", "dance.gltf", status=1))


if __name__ == "__main__":
    unittest.main()
