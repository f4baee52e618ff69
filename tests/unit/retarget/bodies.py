"""Made-up bodies of boxes, and motions for them whose every joint is known.

All is given for a body that stands in a T, facing +Z with its left at +X. A motion gives each
part's turn against its parent in those axes, so it needs no rig. rigs.py gives it one.
"""
import math
from collections.abc import Sequence
from typing import NamedTuple

from algebra import Matrix, Vector, compose, multiply, quaternion_product

Angles = dict[str, Vector]
Posture = tuple[Angles, Sequence[float]]  # each part's turn, and the hips' shift
Pose = dict[str, Matrix]

STILL: Vector = [0, 0, 0, 1]
FINGERS = ["index", "middle", "ring", "little"]
SIDES = {"l": 1, "r": -1}
RATE = 30


class Part(NamedTuple):
    parent: str
    offset: Vector
    box: list[Vector]  # two opposite corners; none for a tip


def turn(axis: str, degrees: float) -> Vector:
    half = math.radians(degrees) / 2
    return [math.sin(half) * (name == axis) for name in "xyz"] + [math.cos(half)]


def turns(**degrees: float) -> Vector:
    """The last acts first."""
    result = STILL
    for axis, amount in degrees.items():
        result = quaternion_product(result, turn(axis, amount))
    return result


class Body:
    def __init__(self, thigh: float = 0.42, shin: float = 0.40, arm: float = 0.28,
                 width: float = 0.1, belly: float = 0.12, foot: float = 0.14, ankle: float = 0.08,
                 spine: int = 3, neck: int = 1, twists: bool = False, fingers: bool = True,
                 legs: bool = True, size: float = 1) -> None:
        self.thigh, self.shin, self.foot, self.ankle = (size * x
                                                        for x in (thigh, shin, foot, ankle))
        self.size, self.spine, self.neck = size, spine, neck
        self.parts: dict[str, Part] = {}
        self.add("hips", "", [0, thigh + shin + ankle + 0.05, 0], [belly, 0.05, 0.09],
                 [-belly, -0.08, -0.09])
        parent = "hips"
        for i in range(spine):
            step = 0.39 / spine
            parent = self.add(f"spine{i}", parent, [0, step if i else 0.06, 0], [belly, step, 0.09],
                              [-belly, 0, -0.09])
        self.chest = parent
        for i in range(neck):
            parent = self.add(f"neck{i}", parent, [0, 0.09 / neck if i else 0.39 / spine + 0.02, 0],
                              [0.04, 0.09 / neck, 0.04], [-0.04, 0, -0.04])
        self.add("head", parent, [0, 0.09 / neck if neck else 0.39 / spine + 0.11, 0],
                 [0.08, 0.22, 0.1], [-0.08, 0, -0.09])
        for side, x in SIDES.items():
            self.add_arm(side, x, arm, twists, fingers)
            if legs:
                self.add_leg(side, x * width, thigh, shin, foot, ankle)

    def add(self, name: str, parent: str, offset: Vector, *box: Vector) -> str:
        self.parts[name] = Part(parent, [self.size * x for x in offset],
                                [[self.size * x for x in corner] for corner in box])
        return name

    def add_bone(self, name: str, parent: str, offset: Vector, length: float, radius: float) -> str:
        return self.add(name, parent, offset, [length, radius, radius], [0, -radius, -radius])

    def add_arm(self, side: str, x: int, arm: float, twists: bool, fingers: bool) -> None:
        self.add_bone("clavicle_" + side, self.chest, [0.03 * x, 0.39 / self.spine - 0.04, 0],
                      0.15 * x, 0.03)
        self.add_bone("arm_" + side, "clavicle_" + side, [0.15 * x, 0, 0], arm * x, 0.04)
        self.add_bone("forearm_" + side, "arm_" + side, [arm * x, 0, 0], 0.9 * arm * x, 0.03)
        self.add("hand_" + side, "forearm_" + side, [0.9 * arm * x, 0, 0], [0.09 * x, 0.012, 0.04],
                 [0, -0.012, -0.04])
        for bone, length in (("arm", arm), ("forearm", 0.9 * arm)) if twists else ():
            self.add(f"{bone}twist_{side}", f"{bone}_{side}", [0.5 * length * x, 0, 0],
                     [0.03, 0.03, 0.03], [-0.03, -0.03, -0.03])
        for number, finger in enumerate(["thumb"] + FINGERS if fingers else []):
            step = [0.022 * x, 0, 0.022] if finger == "thumb" else [0.03 * x, 0, 0]
            offset = [0.02 *
                      x, 0, 0.03] if finger == "thumb" else [0.09 * x, 0, 0.05 - 0.02 * number]
            parent = "hand_" + side
            for i in range(3):
                parent = self.add_bone(f"{finger}{i}_{side}", parent, step if i else offset,
                                       0.02 * x, 0.007)
            self.add(f"{finger}tip_{side}", parent, step)

    def add_leg(self, side: str, x: float, thigh: float, shin: float, foot: float,
                ankle: float) -> None:
        self.add("thigh_" + side, "hips", [x, -0.05, 0], [0.06, 0, 0.06], [-0.06, -thigh, -0.06])
        self.add("shin_" + side, "thigh_" + side, [0, -thigh, 0], [0.04, 0, 0.04],
                 [-0.04, 0.05 - shin, -0.04])
        self.add("foot_" + side, "shin_" + side, [0, -shin, 0], [0.04, 0, foot],
                 [-0.04, -ankle, -0.05])
        self.add("toes_" + side, "foot_" + side, [0, -ankle, foot], [0.04, 0.01, 0.06],
                 [-0.04, 0, 0])

    def pose(self, angles: Angles, shift: Sequence[float]) -> Pose:
        """Each part's matrix. `shift` moves the hips."""
        matrices = {"": compose(list(shift), STILL, [1, 1, 1])}
        for name, part in self.parts.items():
            matrices[name] = multiply(matrices[part.parent],
                                      compose(part.offset, angles.get(name, STILL), [1, 1, 1]))
        return matrices

    def reach(self, side: str, ahead: float, below: float, pitch: float = 0) -> Angles:
        """The turns that put an ankle there from its hip, with the toes flat."""
        distance = math.hypot(ahead, below)
        hip = math.acos((self.thigh**2 + distance**2 - self.shin**2) / (2 * self.thigh * distance))
        knee = math.pi - math.acos(
            (self.thigh**2 + self.shin**2 - distance**2) / (2 * self.thigh * self.shin))
        thigh = -math.degrees(math.atan2(ahead, below) + hip)
        return {
            "thigh_" + side: turn("x", thigh), "shin_" + side: turn("x", math.degrees(knee)),
            "foot_" + side: turn("x", pitch - thigh - math.degrees(knee)),
            "toes_" + side: turn("x", -pitch)}


class Quadruped(Body):
    def __init__(self, leg: float = 0.25, back: float = 0.6, tail: int = 2) -> None:
        self.size, self.parts = 1, {}
        self.add("hips", "", [0, 2 * leg + 0.03, -back / 2], [0.1, 0.1, 0.2], [-0.1, -0.05, -0.1])
        self.add("chest", "hips", [0, 0, back], [0.1, 0.1, 0.1], [-0.1, -0.05, -0.3])
        self.add("head", "chest", [0, 0.15, 0.15], [0.06, 0.06, 0.2], [-0.06, -0.06, 0])
        for i in range(tail):
            self.add(f"tail{i}", f"tail{i - 1}" if i else "hips",
                     [0, 0, -0.3 / tail if i else -0.1], [0.02, 0.02, 0],
                     [-0.02, -0.02, -0.3 / tail])
        for side, x in SIDES.items():
            for end, top in (("hind", "hips"), ("fore", "chest")):
                self.add(f"{end}0_{side}", top, [0.08 * x, 0, 0], [0.03, 0, 0.03],
                         [-0.03, -leg, -0.03])
                self.add(f"{end}1_{side}", f"{end}0_{side}", [0, -leg, 0.05], [0.02, 0, 0.02],
                         [-0.02, -leg / 2, -0.02])
                self.add(f"{end}2_{side}", f"{end}1_{side}", [0, -leg, -0.05], [0.03, 0, 0.06],
                         [-0.03, -0.03, -0.02])


def a_pose(body: Body) -> Posture:
    """Arms down, elbows and fingers bent, and legs apart with the feet carried along."""
    angles: Angles = {}
    for side, x in SIDES.items():
        angles.update({
            "arm_" + side: turn("z", -45 * x), "forearm_" + side: turn("y", -30 * x),
            "hand_" + side: turn("z", 15 * x), "thigh_" + side: turn("z", 14 * x)})
        angles.update({
            f"{finger}{i}_{side}": turn("z", -20 * x) for finger in FINGERS for i in range(3)})
    return angles, (0, -0.02 * body.size, 0)


def dance(body: Body, frame: float) -> Posture:
    """A loop of 20 frames on planted feet, which moves every joint, and keeps the hands clear."""
    def wave(phase: float) -> float:
        return math.sin(2 * math.pi * (frame / 20 + phase))

    dip = (0.12 + 0.05 * wave(0)) * (body.thigh + body.shin)
    angles = {"head": turns(y=30 * wave(0.2), x=10 * wave(0.6))}
    angles.update({f"spine{i}": turns(y=24 * wave(0.1) / body.spine) for i in range(body.spine)})
    angles.update({f"neck{i}": turn("z", 8 * wave(0.4) / body.neck) for i in range(body.neck)})
    for side, x in SIDES.items():
        angles.update(body.reach(side, 0, body.thigh + body.shin - dip))
        angles.update({
            "clavicle_" + side: turn("z", 8 * wave(0.3 + x / 8)),
            "arm_" + side: turns(z=-x * (15 + 25 * wave(x / 8)), y=-15 * x, x=25 * wave(0.7)),
            "forearm_" + side: turn("y", -x * (40 + 25 * wave(0.5 + x / 8))),
            "hand_" + side: turns(z=20 * wave(0.9), x=70 * wave(0.25 + x / 8)),
            "armtwist_" + side: turn("x", 20 * wave(0.15)),
            "forearmtwist_" + side: turn("x", 50 * wave(0.35))})
        for number, finger in enumerate(["thumb"] + FINGERS):
            angles.update({
                f"{finger}{i}_{side}": turn("z", -x * (25 + 20 * wave(number / 5 + i / 9)))
                for i in range(3)})
    return angles, (0, -dip, 0)


WALK_FRAMES = 30
STANCE_FRAMES = 18
FLAT_FRAMES = 11


def walk_stride(body: Body) -> float:
    return 1.1 * (body.thigh + body.shin)


def walk(body: Body, frame: int, travels: bool = True) -> Posture:
    """The left foot lands on frame 0 and the right on 15. Each rolls off its toes, and swings."""
    length, stride = body.thigh + body.shin, walk_stride(body)
    angles: Angles = {}
    for side, x in SIDES.items():
        step = (frame + (0 if side == "l" else WALK_FRAMES // 2)) % WALK_FRAMES
        swing = max(step - STANCE_FRAMES, 0) / (WALK_FRAMES - STANCE_FRAMES)
        ease = swing * swing * (3 - 2 * swing)
        pitch = 30 * min(max(step - FLAT_FRAMES, 0) /
                         (STANCE_FRAMES - FLAT_FRAMES), 1)**2 * (1 - ease)
        sine, cosine = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
        ahead = stride * (0.28 - step / WALK_FRAMES +
                          ease) + body.foot * (1 - cosine) + body.ankle * sine
        raised = 0.12 * length * math.sin(
            math.pi * swing) + body.foot * sine - body.ankle * (1 - cosine)
        angles.update(body.reach(side, ahead, 0.92 * length - raised, pitch))
        angles["arm_" + side] = turns(x=25 * x * math.cos(2 * math.pi * frame / WALK_FRAMES),
                                      z=-75 * x)
        angles["forearm_" + side] = turn("y", -25 * x)
    return angles, (0, -0.08 * length, stride * frame / WALK_FRAMES if travels else 0)


def lie(body: Body, frame: int) -> Posture:
    """On its back, with the arms out."""
    return {"hips": turn("x", -90),
            "head": turn("y", frame)}, (0, 0.09 * body.size - body.parts["hips"].offset[1], 0)
