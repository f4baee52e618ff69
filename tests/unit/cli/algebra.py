"""The vectors, quaternions and 3x4 matrices that reader.py needs."""
import math
from collections.abc import Sequence

Vector = list[float]
Matrix = list[Vector]


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def scaled(a: Vector, factor: float) -> Vector:
    return [x * factor for x in a]


def normalize(a: Vector) -> Vector:
    return scaled(a, 1 / math.hypot(*a))


def weighted_sum(vectors: Sequence[Vector], weights: Vector) -> Vector:
    return [dot(parts, weights) for parts in zip(*vectors)]


def columns(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix)]


def transform(matrix: Matrix, vector: Vector) -> Vector:
    """Three components are a direction; four, ending in 1, are a point."""
    return [dot(row, vector) for row in matrix]


def multiply(a: Matrix, b: Matrix) -> Matrix:
    return [weighted_sum(b + [[0, 0, 0, 1]], row) for row in a]


def mix(matrices: Sequence[Matrix], weights: Vector) -> Matrix:
    return [weighted_sum(rows, weights) for rows in zip(*matrices)]


def quaternion_product(a: Vector, b: Vector) -> Vector:
    vector = weighted_sum([b[:3], a[:3], cross(a[:3], b[:3])], [a[3], b[3], 1])
    return vector + [a[3] * b[3] - dot(a[:3], b[:3])]


def slerp(a: Vector, b: Vector, share: float) -> Vector:
    """Between two unit quaternions, neither of which is negated."""
    angle = 2 * math.atan2(math.dist(a, b), math.dist(a, scaled(b, -1)))
    if angle < 1e-9:
        return a
    return normalize(weighted_sum([a, b], [math.sin((1 - share) * angle), math.sin(share * angle)]))


def conjugate(a: Vector) -> Vector:
    return scaled(a[:3], -1) + a[3:]


def compose(translation: Vector, rotation: Vector, scale: Vector) -> Matrix:
    axes = [[scale[axis] if i == axis else 0 for i in range(4)] for axis in range(3)]
    turned = [quaternion_product(quaternion_product(rotation, axis), conjugate(rotation))[:3]
              for axis in axes]
    return columns(turned + [translation])


def handedness(matrix: Matrix) -> float:
    x, y, z, _ = columns(matrix)
    return -1 if dot(x, cross(y, z)) < 0 else 1


def move_normal(matrix: Matrix, normal: Vector, exact: bool) -> Vector:
    if not exact:
        return normalize(transform(matrix, normal))
    x, y, z, _ = columns(matrix)
    cofactors = [cross(y, z), cross(z, x), cross(x, y)]
    return normalize(scaled(weighted_sum(cofactors, normal), handedness(matrix)))


def take_apart(matrix: Matrix) -> tuple[Vector, Vector, Matrix]:
    """The real part, dual part and stretch of a matrix that does not flatten space."""
    *axes, translation = columns(matrix)
    x, y, z = map(normalize, axes)
    x = scaled(x, handedness(matrix))
    rows = [[1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
            [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
            [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
            [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]]]
    real = normalize(rows[max([3, 0, 1, 2], key=lambda i: rows[i][i])])
    dual = scaled(quaternion_product(translation + [0], real), 0.5)
    undo = compose([0, 0, 0], conjugate(real), [1, 1, 1])
    return real, dual, multiply(undo, columns(axes + [[0, 0, 0]]))


def blend_dual_quaternions(matrices: Sequence[Matrix], weights: Vector) -> Matrix:
    reals, duals, stretches = zip(*map(take_apart, matrices))
    pivot = reals[weights.index(max(weights))]
    sided = [-w if dot(real, pivot) < 0 else w for w, real in zip(weights, reals)]
    sided = scaled(sided, 1 / math.hypot(*weighted_sum(reals, sided)))
    real, dual = weighted_sum(reals, sided), weighted_sum(duals, sided)
    translation = scaled(quaternion_product(dual, conjugate(real))[:3], 2)
    return multiply(compose(translation, real, [1, 1, 1]), mix(stretches, weights))
