// In the page: the crowd's picture, and that of three's own meshes in the same pose.
import { Asset, Pose } from "marrow";
import { Crowd } from "marrow/three";
import {
    AnimationMixer, BufferAttribute, BufferGeometry, Group, InterleavedBuffer, InterleavedBufferAttribute,
    type Material, Mesh, MeshNormalMaterial, MeshToonMaterial, type Object3D, PointLight, Vector3,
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
}

function place(one: Pick<Object3D, "position" | "rotation" | "scale">, index: number): void {
    one.position.set(-0.9 * index, 0, -1.2 * index);
    one.rotation.y = 1.1 * index;
    one.scale.setScalar(1 - 0.1 * index);
}

function makeToon(material: Material & Partial<Pick<MeshToonMaterial, "map">>): Material {
    return new MeshToonMaterial({ map: material.map, side: material.side });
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
            part.visible = !(i === 0 && part instanceof Mesh && part.name.replace(/_mesh$/, "") === shot.hiddenMesh);
            if (shot.toon && part instanceof Mesh) part.material = makeToon(part.material as Material);
        });
        place(one, i);
        parent.add(one);
    });
}

export async function compareWithSkinnedMesh(shot: Shot): Promise<Comparison & { onGpu: number; warnings: readonly string[] }> {
    const crowd = await Crowd.load(shot.marrow, { capacity: 4, material: shot.toon ? makeToon : undefined });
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
        place(one, i);
    });
    for (let frame = 0; frame < frameCount; frame++) crowd.update(step, stage.camera, renderer);
    const got = stage.shoot();
    crowd.dispose();
    await addSkinnedMeshes(parent, shot);
    return { ...compare(got, stage.shoot(), empty), onGpu: crowd.statistics.onGpu, warnings: crowd.warnings };
}

/** For what glTF cannot hold: the crowd against the vertices that marrow skins on the CPU. */
export async function compareWithCpu(url: string): Promise<Comparison> {
    const asset = await Asset.load(url);
    const time = 0.4 * asset.clips[0].duration;
    const vertices = new InterleavedBuffer(new Pose(asset).sample(0, time).skin().slice(), 6);
    const geometry = new BufferGeometry()
        .setIndex(new BufferAttribute(asset.readIndices(), 1))
        .setAttribute("position", new InterleavedBufferAttribute(vertices, 3, 0))
        .setAttribute("normal", new InterleavedBufferAttribute(vertices, 3, 3));
    geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere ?? { center: new Vector3(), radius: 1 };
    const stage = new Stage();
    stage.scene.clear();
    stage.camera.position.set(1, 1, 3).multiplyScalar(radius).add(center);
    stage.camera.lookAt(center);
    const empty = stage.shoot();

    const crowd = await Crowd.load(asset, { capacity: 1, material: () => new MeshNormalMaterial() });
    crowd.detail.lod = 0;
    crowd.spawn().play(0, { time });
    stage.scene.add(crowd);
    crowd.update(0, stage.camera, renderer);
    const got = stage.shoot();
    stage.scene.clear().add(new Mesh(geometry, new MeshNormalMaterial()));
    return compare(got, stage.shoot(), empty);
}
