// The character on the stage, alone or as a crowd, and the clip that it plays.
import { type ClipInfo, Pose } from "marrow";
import { Crowd, type Instance } from "marrow/three";
import { Box3, MeshStandardMaterial, Vector3 } from "three";
import type { Baked } from "./baking.js";
import { fileName, withBareNames } from "./project.js";
import type { Stage } from "./stage.js";

const MOST_INSTANCES = 1000;
/** A position and a normal. */
const VERTEX_FLOATS = 6;
/** Every character is shown at this size, whatever its own. */
const SIZE_METERS = 1.8;
/** The camera follows a clip that goes farther than this from the middle. */
const FOLLOW_METERS = 0.35;
/** The times in a clip at which that is looked for. */
const FOLLOW_SAMPLES = 16;
/** Full metal would be black. An environment to reflect takes seconds to filter without a GPU. */
const METALNESS_SHOWN = 0.4;
/** Steps of this fraction spread evenly, both round a circle and through a clip. */
const GOLDEN = (3 - Math.sqrt(5)) / 2;

export class Cast {
    /** null is the rest pose. */
    clip: number | null = null;
    time = 0;
    private readonly pose: Pose;
    private readonly rest: Box3;
    /** Where the camera has followed it to. */
    private followed: Vector3 | undefined;
    private readonly center = new Vector3();

    static async load({ bytes, project }: Baked, stage: Stage): Promise<Cast> {
        const files = [...withBareNames(project.files)];
        const missing: string[] = [];
        const findTexture = (path: string) => {
            const found = files.find(
                ([name]) => name.toLowerCase() === fileName(path).toLowerCase(),
            );
            if (!found) missing.push(path);
            return found?.[1];
        };
        const crowd = await Crowd.load(bytes, { capacity: MOST_INSTANCES, findTexture });
        // One warning for all that are missing, with a remedy that suits this page.
        const warnings = crowd.warnings.filter(
            (text) => !missing.some((path) => text.includes(path)),
        );
        if (missing.length)
            warnings.push(`add these textures to see them: ${missing.map(fileName).join(", ")}`);
        return new Cast(crowd, warnings, stage);
    }

    private constructor(
        readonly crowd: Crowd,
        readonly warnings: string[],
        private readonly stage: Stage,
    ) {
        this.pose = new Pose(crowd.asset);
        const { min, max } = crowd.asset.bounds;
        this.rest = new Box3(new Vector3(...min), new Vector3(...max));
        const scale = SIZE_METERS / (Math.max(...this.rest.getSize(new Vector3())) || 1);
        crowd.scale.setScalar(scale);
        crowd.position
            .copy(this.rest.getCenter(new Vector3()).setY(this.rest.min.y))
            .multiplyScalar(-scale);
        crowd.updateMatrix();
        this.rest.applyMatrix4(crowd.matrix);
        for (const material of crowd.materials)
            if (material instanceof MeshStandardMaterial) material.metalness *= METALNESS_SHOWN;
        crowd.castShadow = crowd.receiveShadow = true;
    }

    get info(): ClipInfo | undefined {
        return this.clip === null ? undefined : this.crowd.asset.clips[this.clip];
    }

    /** The first stands in the middle, and the rest spiral out from it. */
    populate(count: number): void {
        const { crowd } = this;
        const size = this.rest.getSize(new Vector3());
        const spacing = (0.85 * Math.max(size.x, size.z, 0.7 * SIZE_METERS)) / crowd.scale.x;
        // A little coarser for the crowd, to spare a small GPU.
        crowd.detail.maxErrorPixels = count > 1 ? 2 : 1;
        while (crowd.instances.length > count) crowd.instances.at(-1)?.dispose();
        for (let i = crowd.instances.length; i < count; i++) {
            const instance = crowd.spawn();
            instance.rootMotion = false;
            instance.position.setFromCylindricalCoords(
                spacing * Math.sqrt(i),
                2 * Math.PI * GOLDEN * i,
                0,
            );
            instance.rotation.y = 0.45 * Math.sin(i * i);
            this.start(instance, i);
        }
        this.seek(this.time);
        this.followed = undefined;
        if (count > 1) this.stage.overlook(spacing * Math.sqrt(count) * crowd.scale.x);
        else this.aim();
    }

    play(clip: number | null): void {
        const wasFollowed = this.followed !== undefined;
        this.clip = clip;
        this.crowd.instances.forEach((instance, i) => {
            this.start(instance, i);
        });
        this.seek(0);
        if (this.crowd.instances.length === 1 && (wasFollowed || this.travels())) this.aim();
    }

    seek(time: number): void {
        this.time = time;
        const duration = this.info?.duration;
        if (duration)
            this.crowd.instances.forEach((instance, i) =>
                instance.setTime(i ? (time + GOLDEN * i * duration) % duration : time, this.layer),
            );
        this.stage.isStale = true;
    }

    setWireframe(isOn: boolean): void {
        for (const material of this.crowd.materials)
            if ("wireframe" in material) material.wireframe = isOn;
        this.stage.isStale = true;
    }

    advance(seconds: number): void {
        const duration = this.info?.duration;
        if (seconds && duration) {
            this.time = (this.time + seconds) % duration;
            this.crowd.instances[0].setTime(this.time, this.layer);
        }
        if (this.followed) {
            const { x, z } = this.findCenter(this.crowd.instances[0].evaluate(this.pose));
            this.stage.slide(x - this.followed.x, z - this.followed.z);
            this.followed.set(x, 0, z);
        }
        this.stage.prepare();
        this.crowd.update(seconds, this.stage.camera, this.stage.renderer);
    }

    dispose(): void {
        this.pose.dispose();
        this.crowd.dispose();
    }

    private get layer(): number {
        return this.info?.additive ? 1 : 0;
    }

    /** The first is held where the slider says, so that the clip's last frame can be seen too. */
    private start(instance: Instance, index: number): void {
        instance.stop({ layer: 0 }).stop({ layer: 1 });
        if (this.clip === null) return;
        const base = this.crowd.asset.clips.findIndex((clip) => !clip.additive);
        if (this.layer && base >= 0) instance.play(base, { speed: 0 });
        instance.play(this.clip, { layer: this.layer, loop: index > 0, speed: index ? 1 : 0 });
    }

    private travels(): boolean {
        const { clip, info } = this;
        if (clip === null || !info) return false;
        for (let i = 0; i <= FOLLOW_SAMPLES; i++) {
            const pose = this.pose.sample(clip, (info.duration * i) / FOLLOW_SAMPLES);
            if (this.findCenter(pose).length() > FOLLOW_METERS) return true;
        }
        return false;
    }

    private aim(): void {
        this.followed = this.travels() ? new Vector3() : undefined;
        this.stage.frame(this.rest);
    }

    /** The point on the ground below the mean of the vertices. */
    private findCenter(pose: Pose): Vector3 {
        const vertices = pose.skin(this.crowd.asset.lods.length - 1);
        const center = this.center.set(0, 0, 0);
        for (let i = 0; i < vertices.length; i += VERTEX_FLOATS) {
            center.x += vertices[i];
            center.z += vertices[i + 2];
        }
        return center
            .divideScalar(vertices.length / VERTEX_FLOATS)
            .applyMatrix4(this.crowd.matrix)
            .setY(0);
    }
}
