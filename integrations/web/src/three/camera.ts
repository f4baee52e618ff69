// Tells runtime/view.c what a camera sees, in a crowd's own space.
import {
    type Camera,
    type DirectionalLight,
    Frustum,
    type LightShadow,
    Matrix4,
    type Object3D,
    type PointLight,
    type SpotLight,
    Vector2,
    Vector3,
    type WebGLRenderer,
} from "three";
import { NONE, whole } from "../arguments.js";
import type { Address } from "../wasm/exports.js";
import { borrowList } from "../wasm/heap.js";
import { write } from "../wasm/struct.js";

/** How a crowd spends its time. A size is the longest side of a character, in pixels on screen. */
export class Detail {
    /** The LOD of every instance; null chooses each one's from its size. */
    lod: number | null = null;
    /** How far a chosen LOD may stray from LOD 0. */
    maxErrorPixels = 1;
    /** This size is posed on every frame, half of it on every other, and so on. */
    fullRatePixels = 120;
    /** The most frames between poses, from 1 to 32. */
    maxInterval = 4;
    /** Below this size, one of the `gpuClips` that plays alone is not posed at all. 0 is never. */
    gpuClipPixels = 60;
}

/** The shadow of three's SunLight, which fits its cascades to the camera. */
interface Cascades extends LightShadow {
    updateMatrices(light: Object3D, camera?: Camera): void;
    getCamera(cascade?: number): Camera;
}

type Sun = Object3D & { isSunLight: true; shadow: Cascades };
type ShadowLight = DirectionalLight | SpotLight | PointLight | Sun;

/** To C, zero itself asks for a default. */
const NEARLY_ZERO = 1e-20;
const CAMERA_BYTES = 44;
const FRUSTUM_BYTES = 96;

const frustum = new Frustum();
const matrix = new Matrix4();
const point = new Vector3();
const target = new Vector3();
const size = new Vector2();
const lights: (ShadowLight | undefined)[] = [];
let lightCount = 0;

function noteLight(object: Object3D): void {
    if (object.castShadow && "isLight" in object && "shadow" in object)
        lights[lightCount++] = object as ShadowLight;
}

function findShadowLights(crowd: Object3D): void {
    let scene = crowd;
    while (scene.parent) scene = scene.parent;
    scene.traverseVisible(noteLight);
}

/** `matrix` leads from the world to the frustum's clip space. */
function writeFrustum(address: Address, crowd: Object3D, camera?: Camera): void {
    matrix.multiply(crowd.matrixWorld);
    frustum.setFromProjectionMatrix(matrix, camera?.coordinateSystem, camera?.reversedDepth);
    const writer = write(address);
    for (let i = 0; i < 6; i++) {
        const { normal, constant } = frustum.planes[i];
        writer.float(normal.x).float(normal.y).float(normal.z).float(constant);
    }
}

function writeView(address: Address, crowd: Object3D, camera: Camera): void {
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    writeFrustum(address, crowd, camera);
}

function countViews(light: ShadowLight | undefined): number {
    return light && "isSunLight" in light ? light.shadow.getViewportCount() : 1;
}

/** What casts a shadow is drawn, though the camera does not see it. */
function writeShadowViews(
    address: Address,
    crowd: Object3D,
    light: ShadowLight,
    camera: Camera,
): void {
    light.updateWorldMatrix(true, false);
    if ("isSunLight" in light) {
        light.shadow.updateMatrices(light, camera);
        for (let i = 0; i < countViews(light); i++)
            writeView(address + i * FRUSTUM_BYTES, crowd, light.shadow.getCamera(i));
        return;
    }
    if ("target" in light) {
        const { shadow } = light;
        light.target.updateWorldMatrix(true, false);
        // These make garbage, and three sets the lens itself once it renders.
        if (!shadow.map) {
            shadow.updateMatrices(light);
            shadow.camera.updateProjectionMatrix();
        }
        point.setFromMatrixPosition(light.matrixWorld);
        target.setFromMatrixPosition(light.target.matrixWorld);
        matrix.identity().lookAt(point, target, shadow.camera.up).setPosition(point).invert();
        matrix.premultiply(shadow.camera.projectionMatrix);
        writeFrustum(address, crowd, shadow.camera);
        return;
    }
    const scale = 1 / (light.distance || light.shadow.camera.far);
    point.setFromMatrixPosition(light.matrixWorld).multiplyScalar(-scale);
    matrix.makeScale(scale, scale, scale).setPosition(point);
    writeFrustum(address, crowd);
}

function writeLens(
    address: Address,
    crowd: Object3D,
    detail: Detail,
    camera: Camera,
    renderer: WebGLRenderer,
): void {
    const projection = camera.projectionMatrix.elements;
    const isPerspective = projection[15] === 0;
    const height = renderer.getRenderTarget()?.height ?? renderer.getDrawingBufferSize(size).y;
    // In perspective the crowd's scale changes sizes and distances alike.
    const scale = isPerspective ? 1 : crowd.matrixWorld.getMaxScaleOnAxis();
    point
        .setFromMatrixPosition(camera.matrixWorld)
        .applyMatrix4(matrix.copy(crowd.matrixWorld).invert());
    write(address)
        .float(point.x)
        .float(point.y)
        .float(point.z)
        .float((scale * height * Math.abs(projection[5])) / 2)
        .word(isPerspective ? 1 : 0)
        .word(detail.lod ?? NONE)
        .word(whole(detail.maxInterval, "detail.maxInterval") || 1)
        .float(detail.maxErrorPixels + NEARLY_ZERO)
        .float(detail.fullRatePixels + NEARLY_ZERO)
        .float(detail.gpuClipPixels);
}

/** Gives a web_camera, for the next call of C. */
export function writeCamera(
    crowd: Object3D,
    detail: Detail,
    camera: Camera,
    renderer: WebGLRenderer,
): Address {
    crowd.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    lightCount = 0;
    if (crowd.frustumCulled && crowd.castShadow && renderer.shadowMap.enabled)
        findShadowLights(crowd);
    let viewCount = 1;
    for (let i = 0; i < lightCount; i++) viewCount += countViews(lights[i]);
    const address = borrowList(CAMERA_BYTES + viewCount * FRUSTUM_BYTES);
    const frusta = address + CAMERA_BYTES;
    writeLens(address, crowd, detail, camera, renderer);
    write(frusta - 4).word(crowd.frustumCulled ? viewCount : 0);
    writeView(frusta, crowd, camera);
    for (let i = 0, view = 1; i < lightCount; i++) {
        const light = lights[i];
        if (light) writeShadowViews(frusta + view * FRUSTUM_BYTES, crowd, light, camera);
        view += countViews(light);
        lights[i] = undefined;
    }
    return address;
}
