// In the page: the crowd's picture, and that of three's own meshes in the same pose.
import { Asset, Pose } from "marrow";
import { Crowd } from "marrow/three";
import {
    AnimationMixer,
    BufferAttribute,
    BufferGeometry,
    Group,
    InterleavedBuffer,
    InterleavedBufferAttribute,
    type Material,
    Matrix4,
    Mesh,
    MeshToonMaterial,
    type Object3D,
    PointLight,
    ShaderMaterial,
    Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { compare, type Comparison, renderer, Stage } from "./stage.js";

export interface Shot {
    marrow: string;
    glb: string;
    clip?: string;
    /** One character for each. */
    times: number[];
    /** Makes the crowd's differ, to show that the comparison would notice. */
    lateBy?: number;
    onGpu?: boolean;
    lod?: number;
    hiddenMesh?: string;
    toon?: boolean;
    pointLight?: boolean;
    /** The first two mirror, across x and across z. */
    mirrored?: boolean;
}

function place(
    one: Pick<Object3D, "position" | "rotation" | "scale">,
    index: number,
    shot: Shot,
): void {
    one.position.set(-0.9 * index, 0, -1.2 * index);
    one.rotation.y = 1.1 * index;
    one.scale.setScalar(1 - 0.1 * index);
    if (shot.mirrored && index < 2) one.scale[index ? "z" : "x"] *= -1;
}

/** With a change of its own, which the crowd must keep. */
function makeToon(material: Material & Partial<Pick<MeshToonMaterial, "map">>): Material {
    const toon = new MeshToonMaterial({ map: material.map, side: material.side });
    toon.onBeforeCompile = (shader) => {
        shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, "gl_FragColor.b = 0.0; }");
    };
    return toon;
}

/** Both are inside this, so that the crowd's own transform counts. */
function createParent(stage: Stage): Group {
    const parent = new Group();
    parent.position.x = 0.2;
    parent.rotation.y = 0.2;
    stage.scene.add(parent);
    return parent;
}

async function addSkinnedMeshes(parent: Group, shot: Shot): Promise<void> {
    const { scene, animations } = await new GLTFLoader().loadAsync(shot.glb);
    const clip = animations.find(({ name }) => name === shot.clip);
    shot.times.forEach((time, i) => {
        const one = clone(scene);
        const mixer = new AnimationMixer(one);
        if (clip) mixer.clipAction(clip).play();
        mixer.update(time);
        one.traverse((part) => {
            part.castShadow = part.receiveShadow = true;
            part.frustumCulled = false;
            part.visible = !(
                i === 0 &&
                part instanceof Mesh &&
                part.name.replace(/_mesh$/, "") === shot.hiddenMesh
            );
            if (shot.toon && part instanceof Mesh)
                part.material = makeToon(part.material as Material);
        });
        place(one, i, shot);
        parent.add(one);
    });
}

export async function compareWithSkinnedMesh(
    shot: Shot,
): Promise<Comparison & { onGpu: number; warnings: readonly string[] }> {
    const crowd = await Crowd.load(shot.marrow, {
        capacity: 4,
        material: shot.toon ? makeToon : undefined,
    });
    const stage = new Stage(crowd.asset.bounds.max[1]);
    if (shot.pointLight) {
        const lamp = new PointLight(0xffffff, 40);
        lamp.position.set(2, 3, 2);
        lamp.castShadow = true;
        lamp.shadow.normalBias = 0.03;
        stage.scene.remove(stage.sun).add(lamp);
    }
    const empty = stage.shoot();
    const parent = createParent(stage).add(crowd);
    crowd.castShadow = crowd.receiveShadow = true;
    crowd.detail.lod = shot.lod ?? 0;
    crowd.detail.gpuClipPixels = shot.onGpu ? Infinity : 0;
    crowd.detail.maxInterval = 1;
    // They reach their times by playing, over several frames.
    const [frameCount, step] = [3, 0.03];
    shot.times.forEach((time, i) => {
        const one = crowd.spawn();
        if (shot.clip) one.play(shot.clip, { time: time - frameCount * step + (shot.lateBy ?? 0) });
        if (i === 0 && shot.hiddenMesh) one.setMeshVisible(shot.hiddenMesh, false);
        one.rootMotion = false;
        place(one, i, shot);
    });
    for (let frame = 0; frame < frameCount; frame++) crowd.update(step, stage.camera, renderer);
    const got = stage.shoot();
    crowd.dispose();
    await addSkinnedMeshes(parent, shot);
    return {
        ...compare(got, stage.shoot(), empty),
        onGpu: crowd.statistics.onGpu,
        warnings: crowd.warnings,
    };
}

export interface CloseUp {
    marrow: string;
    clip: string;
    time: number;
    joint: string;
    preset?: Record<string, number>;
    /** The same character without what is being tested. Only pixels that differ from it count as covered. */
    plain: string;
}

function showNormals(): ShaderMaterial {
    return new ShaderMaterial({
        vertexShader: `out vec3 shade;
            void main() {
                shade = 0.5 + 0.5 * normal;
                gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
            }`,
        fragmentShader: "in vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }",
    });
}

function skinOnCpu(pose: Pose): Mesh {
    const vertices = new InterleavedBuffer(pose.skin().slice(), 6);
    const geometry = new BufferGeometry()
        .setIndex(new BufferAttribute(pose.asset.readIndices(), 1))
        .setAttribute("position", new InterleavedBufferAttribute(vertices, 3, 0))
        .setAttribute("normal", new InterleavedBufferAttribute(vertices, 3, 3));
    return new Mesh(geometry, showNormals());
}

/** The crowd against the vertices that marrow skins on the CPU. */
export async function compareWithCpu({
    marrow,
    clip,
    time,
    joint,
    preset = {},
    plain,
}: CloseUp): Promise<Comparison> {
    const crowd = await Crowd.load(marrow, {
        capacity: 1,
        material: showNormals,
    });
    const one = crowd.spawn().play(clip, { time }).setPreset(preset);
    const stage = new Stage();
    const center = new Vector3().setFromMatrixPosition(one.getJointMatrix(joint, new Matrix4()));
    stage.camera.position.set(0.2, 0.05, 0.3).add(center);
    stage.camera.lookAt(center);
    // A preset must keep it off the GPU's clips.
    crowd.detail.gpuClipPixels = Infinity;
    crowd.update(0, stage.camera, renderer);

    const pose = new Pose(crowd.asset).sample(clip, time);
    for (const [morph, weight] of Object.entries(preset)) pose.setMorphWeight(morph, weight);
    const plainPose = new Pose(await Asset.load(plain)).sample(clip, time);
    const [got, wanted, without] = [crowd, skinOnCpu(pose), skinOnCpu(plainPose)].map((object) => {
        stage.scene.clear().add(object);
        return stage.shoot();
    });
    return compare(got, wanted, without);
}

export async function loadWithoutImages(url: string) {
    const bytes = await (await fetch(url)).arrayBuffer();
    const findTexture = (path: string) =>
        path === "color.tga" ? new Blob(["no image"]) : undefined;
    return (await Crowd.load(bytes, { findTexture })).warnings;
}
