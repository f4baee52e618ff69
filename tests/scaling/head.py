"""Writes a binary FBX file of a film-style head: a ball with many joints and morphs, all animated.

Joints lie on a grid over the surface, in chains of eight from the neck, and each turns and slides.
A vertex follows those nearest to it. Each morph is a bump on about a twentieth of the vertices.
"""
import argparse
import math
import random
from array import array
from pathlib import Path

from figure import Document, Record, Take, properties, record, translation

RADIUS_CENTIMETERS = 12.0
CHAIN_JOINTS = 8
MORPH_REACH = 0.125  # of the way round, and of the way down


class Grid:
    """`count` places in rows, as (round, down), each from 0 to 1."""

    def __init__(self, count: int) -> None:
        self.rows = max(rows for rows in range(1, math.isqrt(count) + 1) if count % rows == 0)
        self.columns = count // self.rows
        self.places = [((i % self.columns + 0.5) / self.columns,
                        (i // self.columns + 0.5) / self.rows) for i in range(count)]

    def near(self, place: tuple[float, float], columns: int, rows: int) -> set[int]:
        column, row = int(place[0] * self.columns), int(place[1] * self.rows)
        return {y * self.columns + x % self.columns
                for y in range(max(row - rows, 0), min(row + rows + 1, self.rows))
                for x in range(column - columns, column + columns + 1)}


def distance(a: tuple[float, float], b: tuple[float, float]) -> float:
    return math.hypot((a[0] - b[0] + 0.5) % 1 - 0.5, a[1] - b[1])


def surface(place: tuple[float, float]) -> list[float]:
    around, down = 2 * math.pi * place[0], math.pi * (0.1 + 0.8 * place[1])
    return [RADIUS_CENTIMETERS * value for value in (
        math.sin(down) * math.sin(around), math.cos(down), math.sin(down) * math.cos(around))]


def add_joints(document: Document, take: Take, grid: Grid) -> list[int]:
    neck = document.connect(document.add("Model", "neck", "LimbNode"), 0)
    take.drive(neck, "Lcl Rotation", {axis: take.sway(12) for axis in "XYZ"})
    joints: list[int] = []
    for index, place in enumerate(grid.places):
        is_first = index % grid.columns % CHAIN_JOINTS == 0
        above = [0.0] * 3 if is_first else surface(grid.places[index - 1])
        offset = [a - b for a, b in zip(surface(place), above)]
        joint = document.add("Model", f"face{index}", "LimbNode",
                             properties(("Lcl Translation", "Lcl Translation", *offset)))
        joints.append(document.connect(joint, neck if is_first else joints[-1]))
        take.drive(joint, "Lcl Rotation", {axis: take.sway(2) for axis in "XYZ"})
        take.drive(joint, "Lcl Translation",
                   {axis: take.sway(0.05, middle) for axis, middle in zip("XYZ", offset)})
    return joints


def add_mesh(document: Document, grid: Grid) -> int:
    points, corners = array("d"), array("i")
    for vertex, place in enumerate(grid.places):
        points.extend(surface(place))
        beside = vertex - vertex % grid.columns + (vertex + 1) % grid.columns
        if vertex + grid.columns < len(grid.places):
            corners.extend((vertex, vertex + grid.columns, beside + grid.columns, ~beside))
    shading = Record("LayerElementNormal", (0,), (
        record("MappingInformationType", "ByVertice"), record("ReferenceInformationType", "Direct"),
        record("Normals", array("d", (value / RADIUS_CENTIMETERS for value in points)))))
    layer = Record("Layer", (0,), (Record("LayerElement", (), (
        record("Type", "LayerElementNormal"), record("TypedIndex", 0))),))
    geometry = document.add("Geometry", "head", "Mesh", record("Vertices", points),
                            record("PolygonVertexIndex", corners), shading, layer)
    return document.connect(geometry, document.connect(document.add("Model", "head", "Mesh"), 0))


def add_clusters(document: Document, skin: int, joints: list[int], grids: tuple[Grid, Grid],
                 influence_count: int) -> None:
    vertex_grid, joint_grid = grids
    members = [(array("i"), array("d")) for _ in joints]
    reach = math.isqrt(influence_count)
    for vertex, place in enumerate(vertex_grid.places):
        nearest = sorted((distance(place, joint_grid.places[joint]), joint)
                         for joint in joint_grid.near(place, reach, reach))[:influence_count]
        shares = [(1.2 * nearest[-1][0] - apart + 1e-9)**2 for apart, _ in nearest]
        for share, (_, joint) in zip(shares, nearest):
            members[joint][0].append(vertex)
            members[joint][1].append(share / sum(shares))
    for index, (vertices, weights) in enumerate(members):
        point = surface(joint_grid.places[index])
        cluster = document.add("Deformer", f"cluster{index}", "Cluster",
                               record("Indexes", vertices), record("Weights", weights),
                               record("Transform", translation([-value for value in point])),
                               record("TransformLink", translation(point)))
        document.connect(joints[index], document.connect(cluster, skin))


def add_morphs(document: Document, take: Take, geometry: int, grid: Grid, count: int) -> None:
    chance = random.Random(2)
    morpher = document.connect(document.add("Deformer", "morphs", "BlendShape"), geometry)
    reach = math.ceil(MORPH_REACH * grid.columns), math.ceil(MORPH_REACH * grid.rows)
    for index in range(count):
        middle = chance.random(), chance.random()
        push = [chance.uniform(-0.3, 0.3) for _ in range(3)]
        vertices, deltas = array("i"), array("d")
        for vertex in sorted(grid.near(middle, *reach)):
            share = 1 - (distance(middle, grid.places[vertex]) / MORPH_REACH)**2
            if share > 0:
                vertices.append(vertex)
                deltas.extend(share * share * value for value in push)
        channel = document.add("Deformer", f"morph{index}", "BlendShapeChannel",
                               record("DeformPercent", 0.0),
                               record("FullWeights", array("d", [100])))
        shape = document.add("Geometry", f"morph{index}", "Shape", record("Indexes", vertices),
                             record("Vertices", deltas))
        document.connect(shape, document.connect(channel, morpher))
        take.drive(channel, "DeformPercent", {"DeformPercent": take.sway(35, 50)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    for name in ("vertices", "frames", "joints", "influences", "morphs"):
        parser.add_argument(name, type=int)
    arguments = parser.parse_args()
    document = Document()
    take = Take(document, arguments.frames)
    vertex_grid, joint_grid = Grid(arguments.vertices), Grid(arguments.joints)
    joints = add_joints(document, take, joint_grid)
    geometry = add_mesh(document, vertex_grid)
    skin = document.connect(document.add("Deformer", "skin", "Skin"), geometry)
    add_clusters(document, skin, joints, (vertex_grid, joint_grid), arguments.influences)
    if arguments.morphs:
        add_morphs(document, take, geometry, vertex_grid, arguments.morphs)
    document.write(arguments.output)


if __name__ == "__main__":
    main()
