// In the page: the same characters animated by three's AnimationMixer and by a crowd. Each frame ends
// when its poses have been handed to WebGL. Nothing is drawn.
import { initialize, readRuntimeStatistics } from "marrow";
import { Crowd } from "marrow/three";
import {
    AnimationMixer,
    type Object3D,
    PerspectiveCamera,
    Scene,
    type Skeleton,
    SkinnedMesh,
    WebGLRenderer,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export interface Settings {
    glb: string;
    marrow: string;
    clip: string;
    count: number;
    workers: number;
}

const STEP_SECONDS = 1 / 60;
const WARM_ROUNDS = 2;
const ROUNDS = 15;
/** Turns are about as long as each other, so that both meet the same load on the machine. */
const FRAMES = { three: 3, marrow: 90 };

const renderer = new WebGLRenderer();

function place({ position }: Pick<Object3D, "position">, index: number): number {
    position.set((index % 40) - 20, 0, -Math.floor(index / 40));
    return index * 0.0137;
}

/** SkeletonUtils.clone gives each mesh a skeleton of its own, where one does for all. */
function shareSkeleton(character: Object3D): Skeleton {
    const meshes: SkinnedMesh[] = [];
    character.traverse((part) => {
        if (part instanceof SkinnedMesh) meshes.push(part as SkinnedMesh);
    });
    const [{ skeleton }] = meshes;
    for (const mesh of meshes) mesh.skeleton = skeleton;
    return skeleton.computeBoneTexture();
}

/** A frame does what WebGLRenderer.render does for a skinned mesh before it draws. */
async function prepareThree({ glb, clip, count }: Settings): Promise<() => void> {
    const { scene: model, animations } = await new GLTFLoader().loadAsync(glb);
    const played = animations.find(({ name }) => name === clip);
    if (!played) throw new Error(`there is no clip ${clip}`);
    const scene = new Scene();
    const characters = Array.from({ length: count }, (_, i) => {
        const character = clone(model);
        const mixer = new AnimationMixer(character);
        mixer.clipAction(played).play().time = place(character, i) % played.duration;
        scene.add(character);
        return { mixer, skeleton: shareSkeleton(character) };
    });
    return () => {
        for (const { mixer } of characters) mixer.update(STEP_SECONDS);
        scene.updateMatrixWorld();
        for (const { skeleton } of characters) {
            skeleton.update();
            if (skeleton.boneTexture) renderer.initTexture(skeleton.boneTexture);
        }
    };
}

/** With all that saves work turned off: culling, LODs, intervals and clips on the GPU. */
async function prepareMarrow({ marrow, clip, count }: Settings): Promise<() => void> {
    const crowd = await Crowd.load(marrow, { capacity: count });
    const camera = new PerspectiveCamera();
    crowd.frustumCulled = false;
    Object.assign(crowd.detail, { lod: 0, maxInterval: 1, gpuClipPixels: 0 });
    for (let i = 0; i < count; i++) {
        const one = crowd.spawn();
        one.play(clip, { time: place(one, i) });
    }
    return () => {
        crowd.update(STEP_SECONDS, camera, renderer);
        if (crowd.statistics.posed !== count) throw new Error("some were not posed");
    };
}

/** Waits until WebGL has done all that it was given, so that no frame pays for another. */
function drain(): void {
    const gl = renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

function time(frame: () => void, count: number): number {
    let total = 0;
    for (let i = 0; i < count; i++) {
        drain();
        const start = performance.now();
        frame();
        total += performance.now() - start;
    }
    return total / count;
}

/** The mean milliseconds a frame in each round. */
export async function measure(settings: Settings) {
    await initialize({ workers: settings.workers });
    const [three, marrow] = [await prepareThree(settings), await prepareMarrow(settings)];
    const rounds = [];
    for (let round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
        rounds.push({ three: time(three, FRAMES.three), marrow: time(marrow, FRAMES.marrow) });
        await new Promise((resolve) => setTimeout(resolve));
    }
    return { rounds: rounds.slice(WARM_ROUNDS), workers: readRuntimeStatistics().workers };
}
