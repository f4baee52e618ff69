"""Reads and poses binary glTF as its specification says, with no code of marrow's."""
import json
import struct
import zlib
from bisect import bisect_right
from pathlib import Path
from typing import Any

from algebra import (Matrix, Vector, columns, compose, dot, mix, multiply, normalize, scaled, slerp,
                     transform, weighted_sum)

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
LETTERS = {5123: "H", 5125: "I", 5126: "f"}


def decode_png(data: bytes) -> list[list[tuple[int, ...]]]:
    """Rows of RGB or RGBA texels, from a file with one IDAT."""
    width, _, _, kind = struct.unpack_from(">IIBB", data, 16)
    size = {2: 3, 6: 4}[kind]
    packed = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
    rows = [[0] * size * (width + 1)]
    for start in range(0, len(packed), size * width + 1):
        row = [0] * size
        for i, byte in enumerate(packed[start + 1:start + 1 + size * width]):
            left, up, corner = row[i], rows[-1][i + size], rows[-1][i]
            misses = [abs(left + up - corner - near) for near in (left, up, corner)]
            paeth = (left, up, corner)[misses.index(min(misses))]
            row.append((byte + [0, left, up, (left + up) // 2, paeth][packed[start]]) % 256)
        rows.append(row)
    return [[tuple(row[i:i + size]) for i in range(size, len(row), size)] for row in rows[1:]]


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        length = struct.unpack_from("<I", data, 12)[0]
        self.json: Any = json.loads(data[20:20 + length])
        self.buffer = data[28 + length:]

    def view(self, owner: Any) -> bytes:
        view = self.json["bufferViews"][owner["bufferView"]]
        return self.buffer[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def array(self, index: int) -> list[Vector]:
        accessor = self.json["accessors"][index]
        width = WIDTHS[accessor["type"]]
        layout = f"<{width}{LETTERS[accessor['componentType']]}"
        if "sparse" not in accessor:
            return [list(item) for item in struct.iter_unpack(layout, self.view(accessor))]
        items = [[0.0] * width] * int(accessor["count"])
        places = struct.iter_unpack("<I", self.view(accessor["sparse"]["indices"]))
        values = struct.iter_unpack(layout, self.view(accessor["sparse"]["values"]))
        for (place,), value in zip(places, values):
            items[place] = list(value)
        return items

    def image(self, info: Any) -> bytes:
        """The file that a material's map reads."""
        return self.view(self.json["images"][self.json["textures"][info["index"]]["source"]])

    def animation(self, name: str) -> Any:
        return next(clip for clip in self.json["animations"] if clip["name"] == name)

    def sample(self, sampler: Any, seconds: float, is_rotation: bool) -> Vector:
        times = [time for time, in self.array(sampler["input"])]
        numbers = [number for item in self.array(sampler["output"]) for number in item]
        width = len(numbers) // len(times)
        key = max(bisect_right(times, seconds) - 1, 0)
        first, second = (numbers[i * width:(i + 1) * width] for i in (key, key + 1))
        if not second or sampler.get("interpolation") == "STEP":
            return first
        share = (seconds - times[key]) / (times[key + 1] - times[key])
        if is_rotation:
            return slerp(first, scaled(second, -1 if dot(first, second) < 0 else 1), share)
        return weighted_sum([first, second], [1 - share, share])

    def nodes(self, clip: str = "", seconds: float = 0) -> list[Any]:
        """Copies of the nodes, each with its `world` matrix at that moment."""
        nodes = [dict(node) for node in self.json["nodes"]]
        for channel in self.animation(clip)["channels"] if clip else []:
            sampler = self.animation(clip)["samplers"][channel["sampler"]]
            node, path = channel["target"]["node"], channel["target"]["path"]
            nodes[node][path] = self.sample(sampler, seconds, path == "rotation")

        def place(node: Any, parent: Matrix) -> None:
            node["world"] = multiply(parent, compose(node.get("translation", [0, 0, 0]),
                                                     node.get("rotation", [0, 0, 0, 1]),
                                                     node.get("scale", [1, 1, 1])))
            for child in node.get("children", []):
                place(nodes[child], node["world"])

        for root in self.json["scenes"][0]["nodes"]:
            place(nodes[root], compose([0, 0, 0], [0, 0, 0, 1], [1, 1, 1]))
        return nodes

    def morph(self, part: Any, name: str, weights: Vector) -> list[Vector]:
        layers = [part["attributes"], *part.get("targets", [])]
        return [weighted_sum(values, [1, *weights])
                for values in zip(*(self.array(layer[name]) for layer in layers))]

    def skin(self, part: Any, weights: Vector, palette: list[Matrix]) -> list[dict[str, Vector]]:
        named = {name: self.array(index) for name, index in part["attributes"].items()}
        sets = [name[-1] for name in named if name.startswith("JOINTS")]
        normals = self.morph(part, "NORMAL", weights)
        vertices = []
        for i, position in enumerate(self.morph(part, "POSITION", weights)):
            matrix = mix([palette[int(joint)] for n in sets for joint in named["JOINTS_" + n][i]],
                         [weight for n in sets for weight in named["WEIGHTS_" + n][i]])
            u, v = named["TEXCOORD_0"][i] if "TEXCOORD_0" in named else (0, 1)
            vertices.append({"v": transform(matrix, position + [1]), "vt": [u, 1 - v],
                             "vn": normalize(transform(matrix, normals[i]))})
        return [vertices[int(index)] for index, in self.array(part["indices"])]

    def pose(self, clip: str = "", seconds: float = 0) -> list[dict[str, Vector]]:
        """The corners of every triangle, as an OBJ file would have them."""
        nodes = self.nodes(clip, seconds)
        corners = []
        for node in (node for node in nodes if "mesh" in node):
            skin, mesh = self.json["skins"][node["skin"]], self.json["meshes"][node["mesh"]]
            palette = [multiply(nodes[joint]["world"],
                                columns([bind[i:i + 3] for i in range(0, 16, 4)]))
                       for joint, bind in zip(skin["joints"],
                                              self.array(skin["inverseBindMatrices"]))]
            for part in mesh["primitives"]:
                corners += self.skin(part, node.get("weights", mesh.get("weights", [])), palette)
        return corners
