"""Usage: blender --background --python blender_pose.py -- FILE.glb FOLDER CLIP@SECONDS...

Imports a glTF file, and writes Blender's own evaluation of each moment to FOLDER/CLIP@SECONDS.xyz
as a conformance reference. Fails if an image does not load.
"""
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy

# Debian 12's importer uses this name, which its own NumPy no longer has.
vars(numpy).setdefault("bool", bool)


def play(clip: str, seconds: float) -> None:
    """The importer leaves each clip on a muted track of that name, on all that it moves."""
    found = False
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if owner.animation_data:
            owner.animation_data.action = owner.animation_data.nla_tracks[clip].strips[0].action
            found = True
    if not found:
        raise LookupError("nothing is animated")
    fraction, frame = math.modf(seconds * bpy.context.scene.render.fps)
    bpy.context.scene.frame_set(int(frame), subframe=fraction)


def write_surface(path: Path) -> None:
    points: list[Any] = []
    area = 0.0
    graph = bpy.context.evaluated_depsgraph_get()
    for thing in bpy.context.scene.objects:
        if thing.type == "MESH" and thing.find_armature():
            mesh = thing.evaluated_get(graph).to_mesh()
            mesh.transform(thing.matrix_world)
            # Blender has Z up.
            points += [(vertex.co.x, vertex.co.z, -vertex.co.y) for vertex in mesh.vertices]
            area += sum(polygon.area for polygon in mesh.polygons)
    diagonal = math.hypot(*(max(axis) - min(axis) for axis in zip(*points)))
    lines = [f"# diagonal {diagonal}", f"# area {area}", *(f"{x} {y} {z}" for x, y, z in points)]
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    glb, folder, *moments = sys.argv[sys.argv.index("--") + 1:]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=glb)
    if not all(image.size[0] for image in bpy.data.images):
        raise ValueError("an image did not load")
    for moment in moments:
        clip, _, seconds = moment.rpartition("@")
        play(clip, float(seconds))
        write_surface(Path(folder, moment + ".xyz"))


main()
