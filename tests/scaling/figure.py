"""Writes a binary FBX file of a skinned, animated figure of any size.

Five limbs of twelve joints leave one root. Each is a tube with four weights a vertex, and every
joint has a key on every frame. Only the vertex and frame counts differ between sizes.
"""
import argparse
import math
import random
import struct
import zlib
from array import array
from pathlib import Path
from typing import NamedTuple, Union

LIMBS = 5
LIMB_JOINTS = 12
BONE_CENTIMETERS = 8.0
FRAMES_PER_SECOND = 30
TICKS_PER_FRAME = 46186158000 // FRAMES_PER_SECOND

Value = Union[int, float, str, "array[int]", "array[float]"]


class Record(NamedTuple):
    name: str
    values: tuple[Value, ...] = ()
    children: tuple["Record", ...] = ()


def record(name: str, *values: Value) -> Record:
    return Record(name, values)


def encode_value(value: Value, is_wide: bool) -> bytes:
    if isinstance(value, int):
        return b"L" + struct.pack("<q", value) if is_wide else b"I" + struct.pack("<i", value)
    if isinstance(value, float):
        return b"D" + struct.pack("<d", value)
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value)) + value.encode()
    packed = zlib.compress(value.tobytes(), 1)
    code = value.typecode.replace("q", "l").encode()
    return code + struct.pack("<III", len(value), 1, len(packed)) + packed


def encode(entry: Record, out: bytearray, is_wide: bool = False) -> None:
    """Ids and times are 64 bits wide, and other integers 32."""
    is_wide = is_wide or entry.name == "C" or "KTime" in entry.values
    values = b"".join(encode_value(value, is_wide) for value in entry.values)
    start = len(out)
    out += struct.pack("<IIIB", 0, len(entry.values), len(values), len(entry.name))
    out += entry.name.encode() + values
    for child in entry.children:
        encode(child, out, entry.name == "Objects")
    if entry.children:
        out += bytes(13)
    struct.pack_into("<I", out, start, len(out))


def properties(*entries: tuple[Value, ...]) -> Record:
    """Each entry is a name, a type and the values."""
    return Record("Properties70", (), tuple(
        record("P", name, kind, "", "A", *values) for name, kind, *values in entries))


class Document:
    def __init__(self) -> None:
        self.objects: list[Record] = []
        self.connections: list[Record] = []

    def add(self, kind: str, name: str, subtype: str, *children: Record) -> int:
        identity = 1000 + len(self.objects)
        self.objects.append(Record(kind, (identity, f"{name}\0\1{kind}", subtype),
                                   children or (record("Version", 100),)))
        return identity

    def connect(self, part: int, owner: int, *target: str) -> int:
        self.connections.append(record("C", "OP" if target else "OO", part, owner, *target))
        return part

    def write(self, path: Path) -> None:
        out = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400))
        settings = properties(("UnitScaleFactor", "double", 1.0), ("TimeMode", "enum", 6))
        for entry in (Record("FBXHeaderExtension", (), (record("FBXVersion", 7400),)),
                      Record("GlobalSettings", (), (settings,)),
                      Record("Objects", (), tuple(self.objects)),
                      Record("Connections", (), tuple(self.connections))):
            encode(entry, out)
        path.write_bytes(out + bytes(13))


def limb_point(limb: int, along: float, across: float = 0.0, depth: float = 0.0) -> list[float]:
    sine, cosine = math.sin(2 * math.pi * limb / LIMBS), math.cos(2 * math.pi * limb / LIMBS)
    return [along * sine + across * cosine, 100 + along * cosine - across * sine, depth]


def translation(offset: list[float]) -> "array[float]":
    return array("d", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *offset, 1])


def add_joints(document: Document) -> list[int]:
    """The root comes last."""
    def add_joint(name: str, parent: int, offset: list[float]) -> int:
        place = properties(("Lcl Translation", "Lcl Translation", *offset))
        return document.connect(document.add("Model", name, "LimbNode", place), parent)

    root = add_joint("root", 0, limb_point(0, 0))
    joints: list[int] = []
    for limb in range(LIMBS):
        bone = [a - b for a, b in zip(limb_point(limb, BONE_CENTIMETERS), limb_point(limb, 0))]
        for index in range(LIMB_JOINTS):
            joints.append(add_joint(f"limb{limb}_{index}", joints[-1] if index else root, bone))
    return joints + [root]


def spline_weights(bones_along: float) -> dict[int, float]:
    """A cubic B-spline over the joints of a limb."""
    first, u = math.floor(bones_along - 0.5), (bones_along - 0.5) % 1
    v = 1 - u
    taps = (v**3 / 6, 2 / 3 - u * u + u**3 / 2, 2 / 3 - v * v + v**3 / 2, u**3 / 6)
    weights: dict[int, float] = {}
    for index, tap in enumerate(taps, first - 1):
        joint = min(max(index, 0), LIMB_JOINTS - 1)
        weights[joint] = weights.get(joint, 0) + tap
    return weights


def add_mesh(document: Document, joints: list[int], vertex_count: int, skinning: str) -> None:
    around = round(math.sqrt(vertex_count / LIMBS / 3))
    rings = round(vertex_count / LIMBS / around)
    points, normals, corners = array("d"), array("d"), array("i")
    members = [(array("i"), array("d")) for _ in range(LIMBS * LIMB_JOINTS)]
    for vertex in range(LIMBS * rings * around):
        limb, ring, step = vertex // around // rings, vertex // around % rings, vertex % around
        angle = 2 * math.pi * step / around
        bones_along = LIMB_JOINTS * (ring + 0.3 * math.sin(angle)) / rings
        radius = 5 + math.sin(3 * bones_along)
        points.extend(limb_point(limb, BONE_CENTIMETERS * (1 + bones_along),
                                 radius * math.cos(angle), radius * math.sin(angle)))
        x, y, z = limb_point(limb, 0, math.cos(angle), math.sin(angle))
        normals.extend((x, y - 100, z))
        for joint, weight in spline_weights(bones_along).items():
            members[limb * LIMB_JOINTS + joint][0].append(vertex)
            members[limb * LIMB_JOINTS + joint][1].append(weight)
        beside = vertex - step + (step + 1) % around
        if ring + 1 < rings:
            corners.extend((vertex, vertex + around, beside + around, ~beside))

    model = document.connect(document.add("Model", "body", "Mesh"), 0)
    shading = Record("LayerElementNormal", (0,), (
        record("MappingInformationType", "ByVertice"),
        record("ReferenceInformationType", "Direct"), record("Normals", normals)))
    layer = Record("Layer", (0,), (Record("LayerElement", (), (
        record("Type", "LayerElementNormal"), record("TypedIndex", 0))),))
    geometry = document.add("Geometry", "body", "Mesh", record("Vertices", points),
                            record("PolygonVertexIndex", corners), shading, layer)
    document.connect(geometry, model)
    skin = document.add("Deformer", "skin", "Skin", record("SkinningType", skinning))
    document.connect(skin, geometry)
    for index, (vertices, weights) in enumerate(members):
        place = limb_point(index // LIMB_JOINTS, BONE_CENTIMETERS * (1 + index % LIMB_JOINTS))
        cluster = document.add("Deformer", f"cluster{index}", "Cluster",
                               record("Indexes", vertices), record("Weights", weights),
                               record("Transform", translation([-value for value in place])),
                               record("TransformLink", translation(place)))
        document.connect(joints[index], document.connect(cluster, skin))


class Take:
    """A clip with a key on every frame of each curve."""

    def __init__(self, document: Document, frame_count: int) -> None:
        self.document = document
        self.chance = random.Random(1)
        self.times = array("q", (frame * TICKS_PER_FRAME for frame in range(frame_count)))
        span = properties(("LocalStart", "KTime", 0), ("LocalStop", "KTime", self.times[-1]))
        stack = document.add("AnimationStack", "sway", "", span)
        self.layer = document.connect(document.add("AnimationLayer", "base", ""), stack)

    def sway(self, size: float, middle: float = 0, noise: float = 0) -> "array[float]":
        """Three waves, of which the slowest is `size` high."""
        waves = [(size * share, self.chance.uniform(0.5, 1.5) * pace, self.chance.uniform(0, 7))
                 for share, pace in ((1, 0.05), (1 / 3, 0.17), (1 / 24, 0.6))]
        return array("f", (middle + (self.chance.gauss(0, noise) if noise else 0) +
                           sum(high * math.sin(pace * frame + phase) for high, pace, phase in waves)
                           for frame in range(len(self.times))))

    def drive(self, owner: int, target: str, curves: dict[str, "array[float]"]) -> None:
        document = self.document
        node = document.connect(document.add("AnimationCurveNode", target, ""), self.layer)
        document.connect(node, owner, target)
        for part, values in curves.items():
            curve = document.add("AnimationCurve", "", "", record("KeyTime", self.times),
                                 record("KeyValueFloat", values),
                                 record("KeyAttrFlags", array("i", [4])),
                                 record("KeyAttrDataFloat", array("f", [0, 0, 0, 0])),
                                 record("KeyAttrRefCount", array("i", [len(values)])))
            document.connect(curve, node, f"d|{part}")


def write_figure(path: Path, vertex_count: int, frame_count: int, noise_degrees: float,
                 skinning: str) -> None:
    document = Document()
    joints = add_joints(document)
    add_mesh(document, joints, vertex_count, skinning)
    take = Take(document, frame_count)
    for joint in joints:
        take.drive(joint, "Lcl Rotation",
                   {axis: take.sway(12, noise=noise_degrees) for axis in "XYZ"})
    document.write(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("vertices", type=int)
    parser.add_argument("frames", type=int)
    parser.add_argument("--noise", type=float, default=0, metavar="DEGREES",
                        help="jitter on every key, as in raw motion capture")
    parser.add_argument("--skinning", choices=("Linear", "DualQuaternion"), default="Linear")
    arguments = parser.parse_args()
    write_figure(arguments.output, arguments.vertices, arguments.frames, arguments.noise,
                 arguments.skinning)
