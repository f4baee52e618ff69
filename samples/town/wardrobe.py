"""Usage: wardrobe.py FOLDER

Writes the town's parts, and its clip of a bow, as glTF files. Each stands for an artist's export.
Lengths are metres, with Y up and the ranger facing +Z.
"""
import base64
import json
import struct
import sys
from collections.abc import Callable, Sequence
from math import cos, hypot, radians, sin, tau
from pathlib import Path
from typing import Any

Point = tuple[float, float, float]
Color = tuple[float, float, float]
Weights = dict[int, float]

SIDES = 16
# The ranger's trunk, by height. These joints have the model's axes.
TRUNK = {"rig": 0, "root": 0, "hips": 0.95, "spine": 1.06, "chest": 1.20, "neck": 1.41,
         "head": 1.49}
# The town's shader gives blues and greens another hue for each person.
CLOTH, STRAW, STEEL = (0.10, 0.16, 0.55), (0.80, 0.58, 0.20), (0.50, 0.47, 0.45)
WOOD, BRASS = (0.25, 0.11, 0.04), (0.85, 0.52, 0.10)


class Export:
    """One chain of joints, each the child of the last, and one mesh."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.places: list[Point] = []
        self.data = b""
        self.primitives: list[dict[str, Any]] = []
        self.document: dict[str, Any] = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                                         "nodes": [], "accessors": [], "bufferViews": []}

    def add_joint(self, name: str, place: Point) -> int:
        nodes = self.document["nodes"]
        above = self.places[-1] if nodes else (0, 0, 0)
        if nodes:
            nodes[-1]["children"] = [len(nodes)]
        nodes.append({"name": name, "translation": [a - b for a, b in zip(place, above)]})
        self.places.append(place)
        return len(nodes) - 1

    def add_trunk(self) -> dict[str, int]:
        return {name: self.add_joint(name, (0, height, 0)) for name, height in TRUNK.items()}

    def add_accessor(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        views, accessors = self.document["bufferViews"], self.document["accessors"]
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        kind = {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")
        accessors.append({"bufferView": len(views) - 1, "count": len(rows), "type": kind,
                          "componentType": {"f": 5126, "H": 5123}[code],
                          "min": list(map(min, zip(*rows))), "max": list(map(max, zip(*rows)))})
        return len(accessors) - 1

    def add_sheet(self, rows: list[list[tuple[Point, Point]]], color: Color,
                  weigh: Callable[[Point], Weights]) -> None:
        """A grid of positions, each with its normal."""
        points, normals = zip(*(vertex for row in rows for vertex in row))
        width = len(rows[0])
        corners = [[row * width + column + offset]
                   for row in range(len(rows) - 1) for column in range(width - 1)
                   for offset in (0, 1, width, 1, width + 1, width)]
        shares = [[*weigh(point).items(), *[(0, 0.0)] * 3][:4] for point in points]
        materials = self.document.setdefault("materials", [])
        materials.append({"doubleSided": True,
                          "pbrMetallicRoughness": {"baseColorFactor": [*color, 1]}})
        attributes = {"POSITION": self.add_accessor(points), "NORMAL": self.add_accessor(normals),
                      "JOINTS_0": self.add_accessor([[j for j, _ in s] for s in shares], "H"),
                      "WEIGHTS_0": self.add_accessor([[w for _, w in s] for s in shares])}
        self.primitives.append({"attributes": attributes, "material": len(materials) - 1,
                                "indices": self.add_accessor(corners, "H")})

    def add_lathe(self, outline: list[tuple[float, float, float]], color: Color,
                  weigh: Callable[[Point], Weights] = lambda _: {0: 1.0}) -> None:
        """Level rings from the bottom up, each a radius, a height and the z of its middle."""
        rows = []
        for i, (radius, y, z) in enumerate(outline):
            below, above = outline[max(i - 1, 0)], outline[min(i + 1, len(outline) - 1)]
            out, up = above[1] - below[1], below[0] - above[0]
            out, up = out / hypot(out, up), up / hypot(out, up)
            turns = [tau * (side % SIDES) / SIDES for side in range(SIDES + 1)]
            rows.append([((radius * sin(turn), y, z + radius * cos(turn)),
                          (out * sin(turn), up, out * cos(turn))) for turn in turns])
        self.add_sheet(rows, color, weigh)

    def write(self, folder: Path) -> None:
        document = self.document
        if self.primitives:
            binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for x, y, z in self.places]
            document["skins"] = [{"joints": list(range(len(binds))),
                                  "inverseBindMatrices": self.add_accessor(binds)}]
            document["meshes"] = [{"name": self.name, "primitives": self.primitives}]
            document["scenes"][0]["nodes"].append(len(binds))
            document["nodes"].append({"name": self.name, "mesh": 0, "skin": 0})
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        document["buffers"] = [{"uri": uri, "byteLength": len(self.data)}]
        (folder / f"{self.name}.gltf").write_text(json.dumps(document), encoding="ascii")


def along(joints: list[int], distance: float) -> Weights:
    """Weights for a point that many joints down a chain."""
    distance = min(max(distance, 0), len(joints) - 1)
    first = min(int(distance), len(joints) - 2)
    return {joints[first]: first + 1 - distance, joints[first + 1]: distance - first}


def pointed_hat() -> Export:
    """Worn: it has the ranger's trunk, and two joints of its own for the point."""
    hat = Export("pointed_hat")
    chain = [hat.add_trunk()["head"], hat.add_joint("hat_1", (0, 1.82, -0.01)),
             hat.add_joint("hat_2", (0, 1.93, -0.04))]
    hat.add_lathe([(0.22, 1.675, 0), (0.17, 1.69, 0), (0.128, 1.70, 0), (0.118, 1.73, 0),
                   (0.085, 1.80, -0.005), (0.06, 1.87, -0.02), (0.04, 1.94, -0.045),
                   (0.022, 2.0, -0.085), (0.002, 2.04, -0.14)],
                  CLOTH, lambda point: along(chain, (point[1] - 1.77) / 0.11))
    return hat


def straw_hat() -> Export:
    """Held, like the two below: its origin goes on a joint. This one's is the head."""
    hat = Export("straw_hat")
    hat.add_joint("crown", (0, 0, 0))
    hat.add_lathe([(0.3, 0.205, 0), (0.16, 0.265, 0), (0.03, 0.33, 0), (0.001, 0.335, 0)], STRAW)
    return hat


def helmet() -> Export:
    cap = Export("helmet")
    cap.add_joint("crown", (0, 0, 0))
    dome = [(0.135 * cos(radians(angle)), 0.185 + 0.115 * sin(radians(angle)), 0.0)
            for angle in range(0, 90, 20)]
    cap.add_lathe([(0.165, 0.165, 0), *dome], STEEL)
    cap.add_lathe([(0.028, 0.295, 0), (0.012, 0.32, 0), (0.001, 0.38, 0)], BRASS)
    return cap


def banner() -> Export:
    """A pole for the backpack, with a pennant that trails."""
    flag = Export("banner")
    chain = [flag.add_joint("pole", (0, 0, 0))]
    chain += [flag.add_joint(f"pennant_{i + 1}", (0, 1.02, -0.015 - 0.16 * i)) for i in range(3)]
    flag.add_lathe([(0.011, 0, 0), (0.011, 1.12, 0), (0.011, 1.14, 0), (0.024, 1.17, 0),
                    (0.001, 1.22, 0)], WOOD)
    rows = [[((0.0, 1.02 + edge * 0.11 * (1 - step / 6.5), -0.01 - 0.08 * step), (-1.0, 0.0, 0.0))
             for edge in (-1, 1)] for step in range(7)]
    flag.add_sheet(rows, CLOTH, lambda point: along(chain, (-point[2] - 0.01) / 0.13))
    return flag


def bow() -> Export:
    """A clip, with a curve that tells the game how far to hold the character still."""
    clip = Export("bow")
    trunk = clip.add_trunk()
    times = [frame / 30 for frame in range(61)]
    depths = [sin(tau * min(max(time - 0.3, 0) / 1.5, 1) / 2) ** 2 for time in times]
    tracks: list[tuple[dict[str, Any], list[list[float]]]] = []
    for name, degrees in ("spine", 20), ("chest", 12), ("head", 14):
        halves = [radians(degrees) * depth / 2 for depth in depths]
        tracks.append(({"node": trunk[name], "path": "rotation"},
                       [[sin(half), 0, 0, cos(half)] for half in halves]))
    clip.document["nodes"][0]["extras"] = {"halt": 0}
    clip.document["extensionsUsed"] = ["KHR_animation_pointer"]
    pointer = {"KHR_animation_pointer": {"pointer": "/nodes/0/extras/halt"}}
    tracks.append(({"path": "pointer", "extensions": pointer},
                   [[min(time / 0.4, (2 - time) / 0.3, 1)] for time in times]))
    clock = clip.add_accessor([[time] for time in times])
    clip.document["animations"] = [{
        "name": "bow",
        "samplers": [{"input": clock, "output": clip.add_accessor(keys)} for _, keys in tracks],
        "channels": [{"sampler": i, "target": target} for i, (target, _) in enumerate(tracks)]}]
    return clip


if __name__ == "__main__":
    for make in pointed_hat, straw_hat, helmet, banner, bow:
        make().write(Path(sys.argv[1]))
