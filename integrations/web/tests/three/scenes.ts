// In the page: crowds at work, and what they report.
import { Crowd, type CrowdIntersection, type CrowdOptions } from "marrow/three";
import {
    AnimationMixer,
    Box3,
    Matrix4,
    MeshLambertMaterial,
    OrthographicCamera,
    PerspectiveCamera,
    Raycaster,
    Vector2,
    Vector3,
} from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { countDifferentPixels, renderer, Stage } from "./stage.js";

async function open(url: string, options?: CrowdOptions) {
    const [stage, crowd] = [new Stage(), await Crowd.load(url, { capacity: 40, ...options })];
    stage.scene.add(crowd);
    const step = (seconds = 1 / 60) => {
        crowd.update(seconds, stage.camera, renderer);
        return structuredClone(crowd.statistics);
    };
    stage.camera.position.set(0, 1, 4);
    stage.camera.lookAt(0, 1, 0);
    return { stage, crowd, step };
}

export async function cull(url: string) {
    const { stage, crowd, step } = await open(url);
    const one = crowd.spawn().play("idle");
    const drawnAt = (x: number, z: number) => {
        one.position.set(x, 0, z);
        return step().drawn;
    };
    const drawn = {
        ahead: drawnAt(0, 0),
        atTheEdge: drawnAt(1.4, 0),
        behind: drawnAt(0, 9),
        aside: drawnAt(9, 0),
    };
    crowd.position.x = -9;
    const carriedIn = step().drawn;
    one.visible = false;
    const hidden = step().drawn;
    one.visible = true;
    crowd.position.x = 0;
    crowd.frustumCulled = false;
    const unculled = step().drawn;
    crowd.frustumCulled = true;

    // It stands out of view, and a low sun throws its shadow across the picture.
    stage.sun.position.set(-9, 2, 0);
    const empty = stage.shoot();
    const withoutShadow = drawnAt(-4.5, -1);
    crowd.castShadow = true;
    step();
    const shadowPixels = countDifferentPixels(stage.shoot(), empty);
    return {
        ...drawn,
        carriedIn,
        hidden,
        unculled,
        withoutShadow,
        outsideTheShadows: drawnAt(0, 30),
        shadowPixels,
    };
}

/** Far from the origin, one stands out of view and throws its shadow across the picture. */
export async function cullUnderSun(url: string) {
    const { stage, crowd, step } = await open(url);
    const sun = new SunLight();
    sun.position.set(-9, 2, 0);
    sun.castShadow = crowd.castShadow = true;
    sun.shadow.camera.far = 10;
    stage.scene.remove(stage.sun).add(sun);
    stage.camera.position.x = 60;
    const empty = stage.shoot();
    crowd.spawn().position.set(55.5, 0, -1);
    crowd.spawn().position.set(60, 0, 50);
    const { drawn } = step();
    return { drawn, shadowPixels: countDifferentPixels(stage.shoot(), empty) };
}

/** How many are drawn of one ahead, one of no size and one behind. */
export async function cullWithFarPlane(url: string, far: number) {
    const { stage, crowd, step } = await open(url);
    stage.camera = new PerspectiveCamera(35, 1, 0.1, far);
    for (const z of [-5, -6, 5]) crowd.spawn().position.z = z;
    crowd.instances[1].scale.setScalar(0);
    return step().drawn;
}

/** For each distance: what 30 characters there take, over 12 frames. */
export async function recede(
    url: string,
    distances: number[],
    { orthographic = false, detail = {} } = {},
) {
    // With this much room, the batch does not run out of rows and upload every pose again.
    const { stage, crowd, step } = await open(url, { capacity: 1000 });
    for (let i = 0; i < 30; i++) crowd.spawn().play("walk", { time: i / 30 }).rootMotion = false;
    Object.assign(crowd.detail, detail);
    return distances.map((distance) => {
        // The same height of view as the perspective camera has there.
        const half = distance * Math.tan((17.5 * Math.PI) / 180);
        if (orthographic) stage.camera = new OrthographicCamera(-half, half, half, -half);
        stage.camera.position.set(0, 0.9, orthographic ? 5 : distance);
        const frames = Array.from({ length: 24 }, () => step()).slice(12);
        const sum = (key: "posed" | "uploadedBytes") =>
            frames.reduce((total, frame) => total + frame[key], 0);
        const { triangles, onGpu } = frames[11];
        const lod = crowd.asset.lods.findIndex(
            ({ triangleCount }) => 30 * triangleCount === triangles,
        );
        return { lod, onGpu, posed: sum("posed"), uploadedBytes: sum("uploadedBytes") };
    });
}

/** At long intervals, a frame mostly draws poses that earlier frames uploaded. */
export async function reuseUploads(url: string) {
    const { stage, crowd, step } = await open(url, { capacity: 24 });
    for (let i = 0; i < 6; i++)
        crowd
            .spawn()
            .play("wave", { time: i / 4, speed: 0 })
            .position.set(i / 2 - 1.25, 0, -1);
    crowd.detail.lod = 3;
    step();
    const first = stage.shoot();
    Object.assign(crowd.detail, { fullRatePixels: 1e5, maxInterval: 7 });
    return Array.from({ length: 9 }, () => ({
        posed: step().posed,
        different: countDifferentPixels(stage.shoot(), first),
    }));
}

/** One walker near, one at an interval, one on the GPU and one out of view, for 3 seconds. */
export async function travel(url: string) {
    const { crowd, step } = await open(url);
    const footsteps = [0, 0, 0, 0];
    [0, -6, -80, 50].forEach((z) => {
        const one = crowd.spawn().play("walk");
        one.position.z = z;
        one.rotation.y = Math.PI;
    });
    crowd.instances[2].scale.setScalar(2);
    crowd.detail.gpuClipPixels = 30;
    crowd.onEvent = ({ index }) => footsteps[index]++;
    const moveCounts = [0, 0, 0, 0];
    for (let frame = 0; frame < 180; frame++) {
        const before = crowd.instances.map(({ position }) => position.z);
        step();
        crowd.instances.forEach(
            ({ position }, i) => (moveCounts[i] += Number(position.z !== before[i])),
        );
    }
    const { drawn, onGpu } = crowd.statistics;
    const ends = crowd.instances.flatMap(({ position }) => position.toArray());
    const result = { drawn, onGpu, ends, moveCounts, footsteps: [...footsteps] };
    crowd.instances[2].play("jog", { fade: 0.2 });
    const onGpuWhileFading = step(0.3).onGpu;
    return { ...result, onGpuWhileFading, onGpuAfterwards: step().onGpu };
}

/** The same rays at the crowd and at a SkinnedMesh, both scaled and turned. */
export async function castRays(url: string, glb: string) {
    const { stage, crowd, step } = await open(url);
    crowd.spawn().position.x = 30;
    const one = crowd.spawn().play("wave", { time: 1.1 });
    const { scene: model, animations } = await new GLTFLoader().loadAsync(glb);
    const mixer = new AnimationMixer(model);
    for (const clip of animations) if (clip.name === "wave") mixer.clipAction(clip).play();
    mixer.update(1.1);
    for (const each of [one, model]) {
        each.position.set(0.1, 0, -0.5);
        each.rotation.y = 0.7;
        each.scale.set(1.5, 1, 1.2);
    }
    crowd.position.z = -0.3;
    model.position.z -= 0.3;
    model.updateMatrixWorld(true);
    step(0);

    const raycaster = new Raycaster();
    const cast = (x: number, y: number) => {
        raycaster.setFromCamera(new Vector2(x, y), stage.camera);
        return raycaster.intersectObject(crowd) as CrowdIntersection[];
    };
    const rays = [-0.5, -0.2, 0.1, 0.42].flatMap((y) =>
        [-0.4, 0.02, 0.1].map((x) => ({
            got: cast(x, y).map(({ distance, point }) => [distance, ...point.toArray()]),
            wanted: raycaster
                .intersectObject(model)
                .slice(0, 1)
                .map(({ distance, point }) => [distance, ...point.toArray()]),
        })),
    );
    const [head] = cast(0.02, 0.42);
    const named = [
        head.instance === one,
        head.instanceId,
        head.object === crowd,
        crowd.asset.joints[head.joint].name,
    ];
    const hand = new Vector3().setFromMatrixPosition(one.getJointMatrix("hand_r", new Matrix4()));
    const hands = [
        crowd.localToWorld(hand).toArray(),
        model.getObjectByName("hand_r")?.getWorldPosition(hand).toArray() ?? [],
    ];
    raycaster.far = 1;
    const beyondFar = cast(0.02, 0.42).length;
    raycaster.far = Infinity;
    one.setMeshVisible("ranger", false);
    crowd.computeBoundingBox();
    const box = new Box3().setFromObject(crowd);
    const isBoxed =
        box.containsPoint(head.point) && box.containsPoint(new Vector3(30, 1, 0)) && box.max.x < 33;
    return { rays, named, hands, beyondFar, throughHidden: cast(0.02, 0.42).length, isBoxed };
}

/** The pixels that differ from before the move, and from when three keeps the matrices itself. */
export async function moveByHand(url: string) {
    const { stage, crowd, step } = await open(url);
    crowd.spawn();
    stage.scene.matrixAutoUpdate = crowd.matrixAutoUpdate = false;
    step();
    const before = stage.shoot();
    crowd.position.x = 0.7;
    crowd.updateMatrix();
    step();
    const moved = stage.shoot();
    crowd.matrixAutoUpdate = true;
    return [before, stage.shoot()].map((other) => countDifferentPixels(moved, other));
}

export async function loseContext(url: string) {
    const { stage, crowd, step } = await open(url);
    crowd.spawn().play("wave", { time: 1 });
    Object.assign(crowd.detail, { fullRatePixels: 1e5, maxInterval: 32 });
    step(0);
    const before = stage.shoot();
    const hear = (type: string) =>
        new Promise((resolve) => {
            renderer.domElement.addEventListener(type, () => setTimeout(resolve), { once: true });
        });
    renderer.forceContextLoss();
    await hear("webglcontextlost");
    step(0);
    renderer.forceContextRestore();
    await hear("webglcontextrestored");
    step(0);
    return countDifferentPixels(stage.shoot(), before);
}

/** Where it then stands, and which way it faces. */
export async function turn(url: string, seconds: number, scale: number[]) {
    const { crowd, step } = await open(url);
    const one = crowd.spawn().play("turn");
    one.scale.fromArray(scale);
    for (let frame = 0; frame < 50 * seconds; frame++) step(1 / 50);
    return [...one.position, ...new Vector3(0, 0, one.scale.z).applyEuler(one.rotation)];
}

/** The message of each mistake. */
export async function makeMistakes(url: string, otherAxes: string) {
    const { stage, crowd, step } = await open(url);
    const material = new MeshLambertMaterial();
    const load = () => Crowd.load(url, { capacity: 1, material: () => material });
    const mistakes = {
        notMarrow: () => Crowd.load("/package.json"),
        otherAxes: () => Crowd.load(otherAxes),
        additiveOnGpu: () => Crowd.load(url, { gpuClips: ["wave_additive"] }),
        sharedMaterial: () => load().then(load),
        noRenderer: () => {
            crowd.update(0, stage.camera, undefined as unknown as typeof renderer);
        },
        cloned: () => crowd.clone(),
        notFinite: () => {
            crowd.spawn().position.x = NaN;
            step();
        },
        absentLod: () => {
            crowd.detail.lod = 9;
            step();
        },
        disposed: () => {
            crowd.detail.lod = null;
            crowd.dispose();
            step();
        },
    };
    const messages: Record<string, string> = {};
    for (const [name, make] of Object.entries(mistakes))
        messages[name] = await Promise.resolve()
            .then<unknown>(make)
            .then(() => "", String);
    return messages;
}
