"""Feet keep to the floor and hands outside the body, measured at the corners of the boxes."""
import json
import math
import unittest

from algebra import transform
from bodies import (FLAT_FRAMES, STANCE_FRAMES, WALK_FRAMES, Body, dance, lie, turn, walk,
                    walk_stride)
from rigs import Rig, RigTest, corners_of, invert, lowest, place_of
from styles import LOOSE_FEET

FRAMES = range(WALK_FRAMES + 1)
PERSON = Body(fingers=False)
TOY = Body(thigh=0.24, shin=0.15, arm=0.25, width=0.16, belly=0.26, foot=0.18, ankle=0.13,
           fingers=False)
GIANT = Body(thigh=0.35, shin=0.55, foot=0.09, ankle=0.04, fingers=False, size=2)


class ContactTest(RigTest):
    def retarget(self, body, motion, *flags, parents=None, **contents):
        Rig(PERSON, int, seed=1).write(self.folder / "walk.gltf", walk=(motion, WALK_FRAMES),
                                       **contents)
        target = Rig(body, parents=parents).write(self.folder / "hero.gltf")
        self.said = self.bake("hero.gltf", "walk.gltf", *flags)
        return self.play(target, FRAMES)

    def assert_walks(self, body, poses, floor_speed=0.0):
        """The left heel stays put while the foot is flat, and the toes until it lifts."""
        allowed = 0.004 * (body.thigh + body.shin)
        for part, last_frame in (("foot_l", FLAT_FRAMES), ("toes_l", STANCE_FRAMES)):
            places = [[x, y, z + floor_speed * frame] for frame in range(last_frame + 1)
                      for x, y, z in [place_of(poses[frame][part])]]
            self.assertLess(max(math.dist(place, places[0]) for place in places), 3 * allowed, part)
        for frame, pose in enumerate(poses):
            self.assertAlmostEqual(lowest(body, pose), 0, delta=allowed, msg=frame)
        self.assertGreater(lowest(body, poses[24], "foot_l|toes_l"), 10 * allowed)

    def test_feet_stay_planted_on_any_legs(self):
        for body, parents in ((TOY, None), (GIANT, None), (TOY, LOOSE_FEET)):
            for has_mesh in (True, False):
                with self.subTest(size=body.size, parents=parents, has_mesh=has_mesh):
                    poses = self.retarget(body, walk, parents=parents, mesh=has_mesh)
                    self.assert_walks(body, poses)
                    self.assertAlmostEqual(
                        place_of(poses[-1]["hips"])[2] - place_of(poses[0]["hips"])[2],
                        walk_stride(body), delta=0.001)

    def test_on_the_spot_they_keep_the_scaled_pace_and_the_loop_closes(self):
        poses = self.retarget(TOY, lambda body, frame: walk(body, frame, travels=False))
        self.assert_walks(TOY, poses, walk_stride(TOY) / WALK_FRAMES)
        self.assertTrue(self.info("out.marrow")["clips"][0]["loops"])

    def test_a_source_that_hovers_or_sinks_is_put_on_the_floor(self):
        for height in (0.02, -0.02):

            def off_the_floor(body, frame):
                angles, (x, y, z) = walk(body, frame)
                return angles, (x, y + height, z)

            self.assert_walks(GIANT, self.retarget(GIANT, off_the_floor))

    def test_a_jump_is_as_high_for_the_legs(self):
        def jump(body, frame):
            angles, (_, y, _) = dance(body, 0)
            return angles, (0, y + max(0.4 - 0.004 * (frame - 15)**2, 0), 0)

        poses = self.retarget(GIANT, jump)
        self.assertAlmostEqual(lowest(GIANT, poses[15]), 0.4 * 1.8 / 0.82, delta=0.02)
        self.assertAlmostEqual(lowest(GIANT, poses[0]), 0, delta=0.002)

    def test_a_body_that_hangs_stays_in_the_air(self):
        for has_mesh in (True, False):
            poses = self.retarget(PERSON, lambda _, i: ({"head": turn("y", i)}, (0, 0.6, 0)),
                                  mesh=has_mesh)
            self.assertAlmostEqual(lowest(PERSON, poses[9]), 0.6, delta=0.005)

    def test_a_body_that_lies_down_rests_on_its_own_back(self):
        for body in (TOY, GIANT):
            for pose in self.retarget(body, lie):
                self.assertAlmostEqual(lowest(body, pose, "hips|spine|head"), 0,
                                       delta=0.015 * body.size)

    def test_hands_stay_outside_a_broad_body(self):
        def depth(pose):
            trunk = [name for name in pose if name.startswith(("hips", "spine"))]
            points = [(name, transform(invert(pose[name]), corner + [1])) for name in trunk
                      for hand in ("hand_l", "hand_r")
                      for corner in corners_of(TOY.parts[hand], pose[hand])]
            return max(
                min(min(high - x, x - low) for x, high, low in zip(point, *TOY.parts[name].box))
                for name, point in points)

        def hang(body, frame):
            angles, shift = dance(body, frame * 2 / 3)
            return {
                **angles, "arm_l": turn("z", -84), "arm_r": turn("z", 84),
                "forearm_l": turn("y", -5), "forearm_r": turn("y", 5)}, shift

        self.assertGreater(depth(TOY.pose(*hang(TOY, 0))), 0.03)
        self.assertLess(max(map(depth, self.retarget(TOY, hang))), 0.005)

    def test_the_report_gives_what_the_corners_do(self):
        self.retarget(GIANT, walk)
        clean = self.info("out.marrow")["clips"][0]["retargeting"]
        self.assertLess(max(clean.values()), 5)
        self.assertNotIn("warning", self.said)

        def bow(body, frame):
            return {**dance(body, 0)[0], "spine0": turn("x", 4 * frame)}, dance(body, 0)[1]

        # Its legs are far too short for its head to clear the floor.
        body = Body(thigh=0.1, shin=0.1, arm=0.15, ankle=0.02, foot=0.03, fingers=False)
        poses = self.retarget(body, bow)
        depth = -1000 * min(lowest(body, pose) for pose in poses)
        self.assertGreater(depth, 30)
        self.assertIn("goes through the floor", self.said)
        baked = json.loads(
            self.marrow("bake", "hero.gltf", "walk.gltf", "-o", "out.marrow", "--json").stdout)
        for clip in (baked["clips"][0], self.info("out.marrow")["clips"][0]):
            self.assertAlmostEqual(clip["retargeting"]["penetration_mm"], depth, delta=1)
        printed = f"{clip['retargeting']['penetration_mm']:.1f}"
        self.assertRegex(self.marrow("info", "out.marrow").stdout,
                         rf"foot slide +floor gap +penetration\n +walk .* {printed}\n")


if __name__ == "__main__":
    unittest.main()
