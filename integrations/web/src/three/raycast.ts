import {
    type Box3,
    type Intersection,
    Matrix3,
    Matrix4,
    type Object3D,
    Ray,
    type Raycaster,
    Vector3,
} from "three";
import type { Instance } from "./instance.js";

/** What a raycaster finds on a crowd. `normal` is in the crowd's space, and `instanceId` is the index. */
export interface CrowdIntersection extends Intersection {
    instance: Instance;
    /** The one with the most weight at the point. */
    joint: number;
    mesh: number;
}

const toCrowd = new Matrix4();
const toCharacter = new Matrix4();
const ray = new Ray();

/** The nearest triangle of LOD 0, if any. `bounds` hold the character in any of its clips. */
export function raycastInstance(
    crowd: Object3D,
    instance: Instance,
    bounds: Box3,
    raycaster: Raycaster,
): CrowdIntersection | null {
    toCharacter.multiplyMatrices(crowd.matrixWorld, instance.getMatrix(toCrowd));
    if (toCharacter.determinant() === 0) return null;
    ray.copy(raycaster.ray).recast(raycaster.near).applyMatrix4(toCharacter.invert());
    const hit = ray.intersectsBox(bounds) && instance.raycast(ray.origin, ray.direction);
    if (!hit) return null;
    const point = new Vector3(...hit.point).applyMatrix4(toCrowd).applyMatrix4(crowd.matrixWorld);
    const distance = point.distanceTo(raycaster.ray.origin);
    if (distance > raycaster.far) return null;
    const normal = new Vector3(...hit.normal).applyNormalMatrix(
        new Matrix3().getNormalMatrix(toCrowd),
    );
    const { triangle: faceIndex, joint, mesh } = hit;
    return {
        object: crowd,
        distance,
        point,
        normal,
        faceIndex,
        instanceId: instance.index,
        instance,
        joint,
        mesh,
    };
}
