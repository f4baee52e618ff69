"""Gives a made-up body a rig, writes it as glTF, and reads its parts back from a baked file."""
import base64
import itertools
import json
import math
import random
import re
import struct
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from algebra import (Matrix, Vector, columns, compose, cross, dot, multiply, normalize, scaled,
                     take_apart, transform)
from bodies import RATE, STILL, Body, Part, Pose, Posture
from reader import Asset, joint_rows
from support import CommandTest

Motion = Callable[[Body, int], Posture]
Locals = dict[str, dict[str, Vector]]

CORNERS = list(itertools.product((0, 1), repeat=3))
FACES = [
    0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7,
    3, 1, 5, 7]


def invert(matrix: Matrix) -> Matrix:
    x, y, z, place = columns(matrix)
    rows = [scaled(row, 1 / dot(x, cross(y, z))) for row in (cross(y, z), cross(z, x), cross(x, y))]
    return [row + [-dot(row, place)] for row in rows]


def place_of(matrix: Matrix) -> Vector:
    return columns(matrix)[3]


def degrees_between(a: Matrix, b: Matrix) -> float:
    first, second = take_apart(a)[0], take_apart(b)[0]
    return math.degrees(
        4 * math.asin(min(math.dist(first, second), math.dist(first, scaled(second, -1))) / 2))


def corners_of(part: Part, matrix: Matrix) -> list[Vector]:
    return [
        transform(matrix, [part.box[side][axis] for axis, side in enumerate(corner)] + [1])
        for corner in (CORNERS if part.box else [])]


class Rig:
    """`names` gives a part's joint its name; `int` numbers them all. A `seed` turns their axes at
    random, and `parents` hangs some from other parts than their own."""
    def __init__(self, body: Body, names: Callable[[str], Any] = str,
                 rest: Callable[[Body], Posture] | None = None, seed: int | None = None,
                 parents: dict[str, str] | None = None, placing: Vector = STILL, unit: float = 1,
                 flipped: Sequence[str] = ()) -> None:
        self.body = body
        chance = random.Random(seed)
        if names is int:
            numbers = chance.sample(range(1000), len(body.parts))
            names = dict(zip(body.parts, map(str, numbers))).get
        self.names = {part: names(part) for part in body.parts}
        self.parents = {
            name: (parents or {}).get(name, part.parent) for name, part in body.parts.items()}
        self.axes = {
            part:
            compose([0, 0, 0],
                    STILL if seed is None else normalize([chance.gauss(0, 1) for _ in range(4)]),
                    [-unit if part in flipped else unit, unit, unit]) for part in body.parts}
        self.top = compose([0, 0, 0], STILL, [unit] * 3)
        self.placing = compose([0, 0, 0], placing, [1, 1, 1])
        self.rest: Posture = rest(body) if rest else ({}, (0, 0, 0))
        self.order = list(body.parts)
        if seed is not None:
            chance.shuffle(self.order)

    def name_all(self, chains: dict[str, list[str]]) -> dict[str, list[str]]:
        return {chain: [self.names[part] for part in parts] for chain, parts in chains.items()}

    def worlds(self, pose: Posture) -> Pose:
        parts = self.body.pose(*pose)
        worlds = {"": self.top}
        for part in self.order:
            worlds[part] = multiply(multiply(self.placing, parts[part]), self.axes[part])
        return worlds

    def locals(self, pose: Posture) -> Locals:
        worlds = self.worlds(pose)
        result: Locals = {}
        for part in self.order:
            matrix = multiply(invert(worlds[self.parents[part]]), worlds[part])
            rotation, _, stretch = take_apart(matrix)
            result[part] = {
                "translation": place_of(matrix), "rotation": rotation,
                "scale": [round(stretch[i][i]) for i in range(3)]}
        return result

    def write(self, path: Path, mesh: bool = True, saved: Posture | None = None,
              **clips: tuple[Motion, int]) -> "Rig":
        """Each clip is a motion and its last frame. `saved` is a pose other than the bind pose."""
        file = Gltf()
        index = {part: i for i, part in enumerate(self.order)}
        file.nodes = [{"name": self.names[part], **local}
                      for part, local in self.locals(saved or self.rest).items()]
        file.nodes.append({"name": "top", "scale": [self.top[0][0]] * 3})
        for part in self.order:
            file.nodes[index.get(self.parents[part], -1)].setdefault("children",
                                                                     []).append(index[part])
        file.scenes = [{"nodes": [len(index)]}]
        if mesh:
            self.add_mesh(file)
        for name, (motion, last_frame) in clips.items():
            file.add_clip(
                name, [self.locals(motion(self.body, frame)) for frame in range(last_frame + 1)])
        file.write(path)
        return self

    def add_mesh(self, file: "Gltf") -> None:
        parts, worlds = self.body.pose(*self.rest), self.worlds(self.rest)
        points: list[Vector] = []
        joints: list[list[int]] = []
        indices: list[list[int]] = []
        for number, name in enumerate(self.order):
            corners = corners_of(self.body.parts[name], multiply(self.placing, parts[name]))
            indices += [[len(points) + corner] for corner in FACES if corners]
            joints += [[number, 0, 0, 0]] * len(corners)
            points += corners
        binds = [
            list(itertools.chain(*columns(invert(worlds[name]) + [[0, 0, 0, 1]])))
            for name in self.order]
        file.meshes = [{
            "primitives": [{
                "indices": file.add("SCALAR", indices, "H"), "attributes": {
                    "POSITION": file.add("VEC3", points), "JOINTS_0": file.add("VEC4", joints, "H"),
                    "WEIGHTS_0": file.add("VEC4", [[1, 0, 0, 0]] * len(points))}}]}]
        file.skins = [{
            "joints": list(range(len(self.order))), "inverseBindMatrices": file.add("MAT4", binds)}]
        file.scenes[0]["nodes"].append(len(file.nodes))
        file.nodes.append({"name": "skin", "mesh": 0, "skin": 0})


class Gltf:
    """Its attributes are the document's."""
    nodes: list[Any]
    scenes: list[Any]
    meshes: list[Any]
    skins: list[Any]

    def __init__(self) -> None:
        self.asset = {"version": "2.0"}
        self.bufferViews: list[Any] = []
        self.accessors: list[Any] = []
        self.animations: list[Any] = []
        self.data = b""

    def add(self, kind: str, rows: Sequence[Sequence[float]], layout: str = "f") -> int:
        data = b"".join(struct.pack(f"<{len(row)}{layout}", *row) for row in rows)
        self.bufferViews.append({
            "buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        self.accessors.append({
            "bufferView": len(self.accessors), "count": len(rows), "type": kind,
            "componentType": 5126 if layout == "f" else 5123})
        return len(self.accessors) - 1

    def add_clip(self, name: str, frames: list[Locals]) -> None:
        times = self.add("SCALAR", [[frame / RATE] for frame in range(len(frames))])
        clip: dict[str, Any] = {"name": name, "samplers": [], "channels": []}
        for node, part in enumerate(frames[0]):
            for path, kind in (("translation", "VEC3"), ("rotation", "VEC4")):
                clip["channels"].append({
                    "sampler": len(clip["samplers"]), "target": {"node": node, "path": path}})
                clip["samplers"].append({
                    "input": times, "output": self.add(kind,
                                                       [frame[part][path] for frame in frames])})
        self.animations.append(clip)

    def write(self, path: Path) -> None:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        self.buffers = [{"byteLength": len(self.data), "uri": uri}]
        path.write_text(
            json.dumps({key: value for key, value in vars(self).items()
                        if value and key != "data"}))


def edit_json(path: Path, change: Callable[[Any], object]) -> None:
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))


class RigTest(CommandTest):
    def bake(self, *arguments: str, status: int = 0, output: str = "out.marrow") -> str:
        """Gives what it said."""
        return self.marrow("bake", *arguments, "-o", output, status=status).stderr

    def play(self, rig: Rig, frames: Iterable[float], clip: int = 0) -> list[Pose]:
        """Frames of the last bake, as Body.pose gives them."""
        asset = Asset((self.folder / "out.marrow").read_bytes())
        parts = {name.encode(): part for part, name in rig.names.items()}
        poses = []
        for frame in frames:
            slots, pose = asset.sample(clip, frame / RATE), {}
            models: list[Matrix] = []
            for joint, (name, parent, _) in enumerate(asset.joints):
                rows = slots[joint_rows(joint, 0, 10)]
                local = compose(rows[:3], rows[3:7], rows[7:])
                models.append(local if parent == 0xFFFF else multiply(models[parent], local))
                if part := parts.get(asset.name(name)):
                    pose[part] = multiply(multiply(invert(rig.placing), models[-1]),
                                          invert(rig.axes[part]))
            poses.append(pose)
        return poses

    def assert_turns_match(self, poses: list[Pose], expected: list[Pose], degrees: float,
                           parts: str = ".") -> None:
        """`parts` is a pattern for their names."""
        misses = [(degrees_between(pose[part], right[part]), part, frame)
                  for frame, (pose, right) in enumerate(zip(poses, expected, strict=True))
                  for part in pose if part in right and re.match(parts, part)]
        self.assertLess(max(misses)[0], degrees, max(misses))

    def assert_places_match(self, poses: list[Pose], expected: list[Pose], meters: float) -> None:
        misses = [(math.dist(place_of(pose[part]), place_of(right[part])), part, frame)
                  for frame, (pose, right) in enumerate(zip(poses, expected, strict=True))
                  for part in pose]
        self.assertLess(max(misses)[0], meters, max(misses))


def poses_of(body: Body, motion: Motion, frames: Iterable[int]) -> list[Pose]:
    return [body.pose(*motion(body, frame)) for frame in frames]


def lowest(body: Body, pose: Pose, parts: str = ".") -> float:
    return min(corner[1] for name, matrix in pose.items()
               if name in body.parts and re.match(parts, name)
               for corner in corners_of(body.parts[name], matrix))
