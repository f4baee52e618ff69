"""Writes jacks.bvh: jumping jacks, on a rig that shares nothing with the ranger's.

It is in centimetres, rests in a T, has HumanIK's names and three joints in its spine, and belongs
to someone with longer legs. Plain Python runs it.
"""
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FRAMES = 36
THIGH, SHIN, ANKLE = 50.0, 48.0, 9.0


class Joint(NamedTuple):
    name: str
    offset: tuple[float, float, float]
    children: list["Joint"]


def chain(*links: tuple[str, float, float, float], below: list[Joint]) -> Joint:
    name, x, y, z = links[0]
    return Joint(name, (x, y, z), [chain(*links[1:], below=below)] if links[1:] else below)


def skeleton() -> Joint:
    sides = (("Left", 1), ("Right", -1))
    arms = [
        chain((side + "Shoulder", 4 * x, 11, 0), (side + "Arm", 15 * x, 0, 0),
              (side + "ForeArm", 31 * x, 0, 0), (side + "Hand", 28 * x, 0, 0), ("", 18 * x, 0, 0),
              below=[]) for side, x in sides]
    legs = [
        chain((side + "UpLeg", 10 * x, 0, 0), (side + "Leg", 0, -THIGH, 0),
              (side + "Foot", 0, -SHIN, 0), (side + "ToeBase", 0, 2 - ANKLE, 15), ("", 0, 0, 6),
              below=[]) for side, x in sides]
    head = chain(("Neck", 0, 16, 0), ("Head", 0, 10, 0), ("", 0, 20, 0), below=[])
    spine = chain(("Spine", 0, 12, 0), ("Spine1", 0, 14, 0), ("Spine2", 0, 14, 0),
                  below=[head, *arms])
    return Joint("Hips", (0, THIGH + SHIN + ANKLE, 0), [spine, *legs])


def pose(phase: float) -> dict[str, list[float]]:
    """Each joint's channels. The feet are down around phases 0, together, and 0.5, apart."""
    step = (2 * phase + 0.3) % 1
    flight = max(step - 0.6, 0) / 0.4
    ease = flight * flight * (3 - 2 * flight)
    spread = 2 + 30 * (ease if (phase + 0.15) % 1 < 0.5 else 1 - ease)
    crouch = 9 * math.sin(math.pi * min(step / 0.6, 1))
    below = math.sqrt((0.99 * (THIGH + SHIN))**2 - spread**2) - crouch
    hip = math.degrees(math.acos(math.hypot(below, spread) / (THIGH + SHIN)))
    lift = 30 * flight * (1 - flight)
    arms = -math.cos(2 * math.pi * phase)
    channels = {"Hips": [0, ANKLE + below + lift, 0, 0, crouch / 2, 0], "Head": [0, -crouch / 2, 0]}
    for side, x in (("Left", 1), ("Right", -1)):
        apart = x * math.degrees(math.atan2(spread, below))
        channels.update({
            side + "UpLeg": [apart, -hip - crouch / 2, 0], side + "Leg": [0, 2 * hip, 0],
            side + "Foot": [-apart, 1.5 * lift - hip,
                            0], side + "Shoulder": [x * 8 * (1 + arms), 0, 0],
            side + "Arm": [x * (60 * arms - 18), -40 * (1 + arms),
                           0], side + "ForeArm": [0, 0, -22 * x]})
    return channels


def describe(joint: Joint, depth: int) -> Iterator[str]:
    indent = "\t" * depth
    yield indent + (f"{'JOINT' if depth else 'ROOT'} {joint.name}" if joint.name else "End Site")
    yield indent + "{"
    yield indent + "\tOFFSET " + " ".join(f"{value:g}" for value in joint.offset)
    if joint.name:
        places = "3" if depth else "6 Xposition Yposition Zposition"
        yield f"{indent}\tCHANNELS {places} Zrotation Xrotation Yrotation"
    for child in joint.children:
        yield from describe(child, depth + 1)
    yield indent + "}"


def names(joint: Joint) -> list[str]:
    return [joint.name] + [name for child in joint.children if child.name for name in names(child)]


def main() -> None:
    hips = skeleton()
    lines = [
        "HIERARCHY", *describe(hips, 0), "MOTION", f"Frames: {FRAMES + 1}", "Frame Time: 0.0333333"]
    for frame in range(FRAMES + 1):
        channels = pose(frame % FRAMES / FRAMES)
        lines.append(" ".join(f"{round(value, 2) + 0:g}" for name in names(hips)
                              for value in channels.get(name, [0, 0, 0])))
    (Path(__file__).resolve().parents[1] / "jacks.bvh").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
