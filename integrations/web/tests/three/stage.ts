// In the page: a small lit scene, and its pixels.
import {
    type Camera,
    Color,
    DirectionalLight,
    HemisphereLight,
    Mesh,
    MeshStandardMaterial,
    PerspectiveCamera,
    PlaneGeometry,
    Scene,
    WebGLRenderer,
} from "three";

export const SIZE = 256;
export const renderer = new WebGLRenderer();
renderer.setSize(SIZE, SIZE);
renderer.shadowMap.enabled = true;

export class Stage {
    readonly scene = new Scene();
    readonly sun = new DirectionalLight(0xfff4e0, 2.5);
    readonly ground = new Mesh(
        new PlaneGeometry(200, 200),
        new MeshStandardMaterial({ color: 0x9aa88a }),
    );
    camera: Camera;

    /** The camera frames a character of this height at the origin. */
    constructor(height = 1.8) {
        this.camera = new PerspectiveCamera(35, 1, 0.1, 500);
        this.camera.position.set(0.7, 0.9, 1.9).multiplyScalar(height);
        this.camera.lookAt(0, 0.45 * height, 0);
        this.sun.position.set(-3, 5, 4);
        this.sun.castShadow = this.ground.receiveShadow = true;
        this.sun.shadow.normalBias = 0.03;
        this.ground.rotation.x = -Math.PI / 2;
        this.scene.background = new Color(0xcfe0f0);
        this.scene.add(this.sun, this.ground, new HemisphereLight(0xdde8ff, 0x605040, 1.2));
    }

    shoot(): ImageData {
        renderer.render(this.scene, this.camera);
        const context = createCanvas(renderer.domElement.width, renderer.domElement.height);
        context.drawImage(renderer.domElement, 0, 0);
        return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    }
}

function createCanvas(width: number, height: number): CanvasRenderingContext2D {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("there is no canvas");
    return context;
}

/** Those that differ by more than 8 of 255 in some channel. */
export function countDifferentPixels(
    { data: first }: ImageData,
    { data: second }: ImageData,
): number {
    let count = 0;
    for (let i = 0; i < first.length; i += 4)
        if ([0, 1, 2].some((channel) => Math.abs(first[i + channel] - second[i + channel]) > 8))
            count++;
    return count;
}

export interface Comparison {
    /** Pixels that the character or its shadow should cover. */
    covered: number;
    different: number;
    /** Both pictures, side by side, as a PNG in base 64. */
    png: string;
}

export function compare(got: ImageData, wanted: ImageData, empty: ImageData): Comparison {
    const context = createCanvas(2 * got.width, got.height);
    context.putImageData(got, 0, 0);
    context.putImageData(wanted, got.width, 0);
    return {
        covered: countDifferentPixels(wanted, empty),
        different: countDifferentPixels(got, wanted),
        png: context.canvas.toDataURL().split(",")[1],
    };
}
