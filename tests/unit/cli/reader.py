"""A second reader of baked files, which follows docs/format.md and shares no code with marrow.

It trusts its input, and borrows only zstd and xxHash from the system."""
import ctypes
import ctypes.util
import math
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from algebra import (Matrix, Vector, blend_dual_quaternions, compose, mix, move_normal, multiply,
                     normalize, quaternion_product, slerp, transform, weighted_sum)

MAGIC = bytes.fromhex("894D52570D0A1A0A")
FILTERS: dict[int, tuple[int, list[int]]] = {
    1: (2, []), 2: (4, []), 3: (2, [16]), 4: (4, [32]), 5: (4, [16, 16]),
    6: (4, [10, 10, 10, 2]), 7: (4, [10, 22])}
NONE = 0xFFFFFFFF
CONSTANT, LINEAR, CUBIC, STEPPED = range(4)


def call(library: str, name: str, *arguments: Any) -> int:
    function = getattr(ctypes.CDLL(ctypes.util.find_library(library)), name)
    function.restype = ctypes.c_uint64
    return int(function(*[ctypes.c_uint64(each) if isinstance(each, int) else each
                          for each in arguments]))


def undo_filter(number: int, data: bytes) -> bytes:
    if number == 0:
        return data
    word_bytes, widths = FILTERS[number]
    count = len(data) // word_bytes
    words: list[int] = []
    for i in range(count):
        stored = int.from_bytes(data[i:count * word_bytes:count], "little")
        back = 17 if number == 7 and i % 8 == 0 else 1
        earlier = words[i - back] if i >= back else 0
        word, shift = (0 if widths else stored), 0
        for width in widths:
            zigzag = (stored >> shift) % 2**width
            word |= ((earlier >> shift) + ((zigzag >> 1) ^ -(zigzag & 1))) % 2**width << shift
            shift += width
        words.append(word)
    return b"".join(w.to_bytes(word_bytes, "little") for w in words) + data[count * word_bytes:]


def read_sections(file: bytes) -> Iterator[tuple[tuple[str, int], bytes]]:
    magic, checksum, version, count, file_bytes = struct.unpack_from("<8sQIIQ", file)
    if (magic, version) != (MAGIC, 1):
        raise ValueError("not version 1 of the format")
    if call("xxhash", "XXH3_64bits", file[16:file_bytes], file_bytes - 16) != checksum:
        raise ValueError("wrong checksum")
    for tag, lod, _, encoding, filter_number, offset, stored_bytes, size_bytes in (
            struct.iter_unpack("<4s4B3Q", file[32:32 + 32 * count])):
        data = file[offset:offset + stored_bytes]
        if encoding == 1:
            unpacked = ctypes.create_string_buffer(size_bytes)
            call("zstd", "ZSTD_decompress", unpacked, size_bytes, data, stored_bytes)
            data = undo_filter(filter_number, unpacked.raw)
        yield (tag.decode(), lod), data


def signed(word: int, low: int, width: int) -> int:
    field = word >> low & (1 << width) - 1
    return field - (field >> (width - 1) << width)


def combine_keys(keys: list[int], curve: int, stride: int, frame: int, fraction: float) -> float:
    k, phase = divmod(frame, stride)

    def spline(u: float) -> float:
        return ((1 - u)**3 * keys[k] + (3 * u**3 - 6 * u**2 + 4) * keys[k + 1]
                + (-3 * u**3 + 3 * u**2 + 3 * u + 1) * keys[k + 2] + u**3 * keys[k + 3]) / 6

    if curve == CONSTANT:
        return keys[0]
    if curve == CUBIC:
        return spline(phase / stride) * (1 - fraction) + spline((phase + 1) / stride) * fraction
    t = (phase + fraction) / stride
    if curve == LINEAR:
        return keys[k] * (1 - t) + keys[k + 1] * t
    t = 0 if keys[k] & 1 and t < 1 else t
    return (keys[k] & ~1) * (1 - t) + (keys[k + 1] & ~1) * t


def locate(seconds: float, duration: float, rate: float, frame_count: int) -> tuple[int, float]:
    position, end, last = max(seconds, 0) * rate, duration * rate, max(frame_count - 2, 0)
    if position >= end - 0.001:
        return last, 1
    frame = min(math.floor(position + 0.001), last)
    fraction = position - frame
    return frame, 0 if fraction < 0.001 else fraction / (end - last if frame == last else 1)


def joint_rows(joint: int, first: int, end: int) -> slice:
    start = 80 * (joint // 8) + joint % 8
    return slice(start + 8 * first, start + 8 * end, 8)


class Asset:
    """LOD 0 of a baked file."""

    def __init__(self, file: bytes) -> None:
        self.sections = dict(read_sections(file))
        self.curves_seen: set[int] = set()
        info = self.records("INFO", "Q I 4f f 3f 6f 4B 32f")[0]
        self.skeleton_hash, self.flags = info[:2]
        self.grid_step, self.grid_origin = info[6], info[7:10]
        self.float_uv_sets, self.uv_grid = info[18], info[20:24]
        self.color_set_count = info[17]
        self.joints = self.records("JOIN", "IHH")
        self.clips = self.records("CLIP", "2d 10I f 6f I")
        self.first_morph_slot = 80 * math.ceil(len(self.joints) / 8)
        self.slot_count = self.first_morph_slot + 8 * math.ceil(len(self.values("MRPH", "I")) / 8)

    def records(self, tag: str, layout: str) -> list[tuple[Any, ...]]:
        return list(struct.iter_unpack("<" + layout, self.sections.get((tag, 0), b"")))

    def values(self, tag: str, layout: str) -> list[Any]:
        return [record[0] for record in self.records(tag, layout)]

    def name(self, offset: int) -> bytes:
        return self.sections["STRS", 0][offset:].partition(b"\0")[0]

    def hash_skeleton(self) -> int:
        result = 0
        for offset, parent, _ in self.joints:
            name = self.name(offset)
            result = call("xxhash", "XXH64", name, len(name), result + parent)
        return result

    def stored_pose(self, index: int) -> Vector:
        return self.values("POSE", "f")[index * self.slot_count:(index + 1) * self.slot_count]

    def channels(self, segment: int, frame: int, fraction: float) -> Iterator[tuple[int, float]]:
        offset, key_offset, _, run_count, exponent = self.records("SEGS", "IIHBB")[segment]
        tracks, keys = self.sections["TRAK", 0], self.sections["KEYS", 0]
        for _ in range(run_count):
            count, row_bytes, key_count, curve, stride = struct.unpack_from("<3H2B", tracks, offset)
            self.curves_seen.add(curve)
            fields = struct.unpack_from(f"<{count}H{count}h{2 * count}B", tracks, offset + 8)
            offset += 8 + 6 * count
            rows = [int.from_bytes(keys[key_offset + k * row_bytes:][:row_bytes], "little")
                    for k in range(key_count)]
            key_offset += key_count * row_bytes
            for i in range(count):
                slot, base, width, code = fields[i::count]
                key = combine_keys([row % 2**width for row in rows], curve, stride, frame, fraction)
                rows = [row >> width for row in rows]
                extent = 2**(exponent - 127 + code // 8) * (1 + code % 8 / 8)
                yield slot, extent * (base / 16 + key / 2**width)

    def sample(self, clip: int, seconds: float) -> Vector:
        duration, rate, _, flags, frame_count, intervals, first_segment, base = self.clips[clip][:8]
        frame, fraction = locate(seconds, duration, rate, frame_count)
        base_pose = self.stored_pose(base)
        rotations = [joint_rows(joint, 3, 7) for joint in range(len(self.joints))]

        def decode(share: float) -> Vector:
            slots = list(base_pose)
            for rows in rotations:
                slots[rows] = [0, 0, 0, 1]
            for slot, value in self.channels(first_segment + frame // intervals, frame % intervals,
                                             share):
                slots[slot] = value
            return slots

        pose = decode(fraction)
        start = decode(0)
        for rows in rotations:
            turn = normalize(pose[rows])
            if 0 < fraction < 1 and not flags & 4:
                end = weighted_sum([start[rows], pose[rows]], [1 - 1 / fraction, 1 / fraction])
                turn = slerp(normalize(start[rows]), normalize(end), fraction)
            pose[rows] = quaternion_product(base_pose[rows], turn)
        return pose

    def palette(self, pose: Vector) -> list[Matrix]:
        model: list[Matrix] = []
        for joint, (_, parent, _) in enumerate(self.joints):
            rows = pose[joint_rows(joint, 0, 10)]
            local = compose(rows[:3], rows[3:7], rows[7:])
            model.append(local if parent == 0xFFFF else multiply(model[parent], local))
        return [multiply(model[bind[18]], [list(bind[4 * row:4 * row + 4]) for row in range(3)])
                for bind in self.records("BIND", "18f I f")]

    def active_entries(self, pose: Vector) -> Iterator[tuple[int, float]]:
        """The entries of the shapes that apply, each with its amount."""
        for morph, first, count, _, *lines in self.records("SHAP", "3I 7f"):
            weight = pose[self.first_morph_slot + morph]
            zero, slope, floor = min(lines[:3], lines[3:],
                                     key=lambda line: float(line[1] * (weight - line[0])))
            amount = max(slope * (weight - zero), floor) if weight else 0
            yield from ((entry, amount) for entry in range(first, first + count) if amount)

    def morphed(self, pose: Vector) -> tuple[list[Vector], list[Vector]]:
        blocks = self.records("VERT", "24I")
        positions = [list(self.grid_origin) for _ in range(8 * len(blocks))]
        normals = [[0.0] * 3 for _ in positions]

        def add(block: int, words: Sequence[int], amount: float, normal_one: int) -> None:
            for i, word in enumerate(words):
                vertex, axis = 8 * block + i % 8, i // 8
                positions[vertex][axis] += amount * self.grid_step * signed(word, 10, 22)
                normals[vertex][axis] += amount * signed(word, 0, 10) / normal_one

        for block, words in enumerate(blocks):
            add(block, words, 1, 511)
        moved_blocks, deltas = self.values("SHPB", "I"), self.records("SHPD", "24I")
        for entry, amount in self.active_entries(pose):
            add(moved_blocks[entry], deltas[entry], amount, 255)
        return positions, normals

    def tangents(self, pose: Vector) -> list[Vector]:
        """Each vertex's tangent once it is morphed, before skinning."""
        def fields(word: int, one: int) -> Vector:
            return [signed(word, 10 * axis, 10) / one for axis in range(3)]

        tangents = [fields(word, 511) for word in self.values("TANG", "I")]
        blocks, deltas = self.values("SHPB", "I"), self.records("SHPT", "8I")
        turns = self.records("SHPD", "24I")
        moved = set()
        for entry, amount in self.active_entries(pose) if deltas else []:
            for vertex, word in enumerate(deltas[entry], 8 * blocks[entry]):
                tangents[vertex] = [value + amount * delta for value, delta
                                    in zip(tangents[vertex], fields(word, 255))]
                if word or any(signed(words, 0, 10) for words in turns[entry][vertex % 8::8]):
                    moved.add(vertex)
        normals = self.morphed(pose)[1]
        for vertex in moved:
            pairs = list(zip(tangents[vertex], normalize(normals[vertex])))
            along = sum(tangent * normal for tangent, normal in pairs)
            tangents[vertex] = [tangent - along * normal for tangent, normal in pairs]
        return tangents

    def influences(self) -> Iterator[tuple[list[int], Vector]]:
        starts, bindings = self.values("BLKS", "I"), self.values("BLKB", "H")
        wide = self.flags & 2
        rows = self.records("WGHT", "8f" if wide else "8H")
        for block, (start, end) in enumerate(zip(starts, starts[1:])):
            for lane in range(8):
                weights = [rows[entry - block][lane] / (1 if wide else 32768)
                           for entry in range(start, end - 1)]
                yield bindings[start:end], weights + [1 - sum(weights)]

    def skin(self, pose: Vector) -> list[tuple[Vector, Vector]]:
        """Each vertex's position and normal."""
        palette = self.palette(pose)
        positions, normals = self.morphed(pose)
        shares = [value / 32768 for value in self.values("DUAL", "H")] or [0] * len(positions)
        result = []
        for position, normal, share, (bindings, weights) in zip(positions, normals, shares,
                                                                self.influences()):
            matrices = [palette[binding] for binding in bindings]
            matrix = mix(matrices, weights)
            if share:
                matrix = mix([matrix, blend_dual_quaternions(matrices, weights)],
                             [1 - share, share])
            result.append((transform(matrix, position + [1]),
                           move_normal(matrix, normal, exact=bool(self.flags & 1))))
        return result

    def uvs(self) -> list[Vector]:
        if self.float_uv_sets & 1:
            return [list(block[lane::8]) for block in self.records("UVS0", "16f")
                    for lane in range(8)]
        return [[self.uv_grid[i] + self.uv_grid[2 + i] * steps[i] for i in range(2)]
                for steps in self.records("UVS0", "2h")]

    def colors(self) -> list[Vector]:
        coarse = self.records("COL0", "4B")
        fine = self.records("FCL0", "4b") or [(0, 0, 0, 0)] * len(coarse)
        return [[min(max((257 * byte + more) / 65535, 0), 1) for byte, more in zip(*pair)]
                for pair in zip(coarse, fine)]

    def shading(self, material: int) -> tuple[Any, ...]:
        """The fields of its SHAD record."""
        stored = self.records("SHAD", "7f I")
        if stored:
            return stored[material]
        has_map = [index != NONE for index in self.records("MATL", "I 4f 8I 2H f")[material][5:13]]
        glow = float(has_map[6])
        return (float(has_map[4]), 1, glow, glow, glow, 1, 1,
                2 if self.color_set_count and not has_map[0] else 0)

    def map_use(self, material: int, number: int) -> tuple[Any, ...]:
        """The fields of its MAPS record, from uv_set on."""
        stored = {record[:2]: record[2:] for record in self.records("MAPS", "I 4B I 6f")}
        return stored.get((material, number), (0, 0, 0, 0, 1, 0, 0, 0, 1, 0))

    def corners(self) -> list[int]:
        """The vertex at each corner of each submesh's triangles."""
        indices = self.values("INDX", "H" if self.records("LODS", "3If")[0][2] == 2 else "I")
        return [index for first, count, _ in self.records("SUBM", "3I")
                for index in indices[first:first + count]]
