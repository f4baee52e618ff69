// One of three's meshes for each draw that marrow's batch can ask for: each submesh of each LOD.
// Each has a twin that mirrors, for the instances that do.
import {
    Box3,
    BufferAttribute,
    InstancedBufferGeometry,
    type Material,
    Mesh,
    MeshDepthMaterial,
    MeshDistanceMaterial,
    type Object3D,
    Sphere,
    type WebGLRenderer,
} from "three";
import type { Asset } from "../asset.js";
import type { Address } from "../wasm/exports.js";
import { c, heap } from "../wasm/heap.js";
import { addSkinning, FIRST_INSTANCE_LOCATION, type Skinning } from "./skinning.js";

/** The words of an mw_gpu_draw. */
const DRAW = { lod: 1, submesh: 2, firstInstance: 6, instanceCount: 7, length: 8 };

/** A material that skins, and those that cast its shadows. */
export class Surface {
    readonly depth: MeshDepthMaterial;
    readonly distance: MeshDistanceMaterial;

    constructor(
        readonly material: Material,
        skinning: Skinning,
    ) {
        this.depth = addSkinning(new MeshDepthMaterial(), skinning);
        this.distance = addSkinning(new MeshDistanceMaterial(), skinning);
    }

    dispose(): void {
        for (const material of [this.material, this.depth, this.distance]) material.dispose();
    }
}

class Draw extends Mesh<InstancedBufferGeometry, Material> {
    private firstInstance = 0;

    constructor(geometry: InstancedBufferGeometry, surface: Surface, name: string) {
        super(geometry, surface.material);
        this.name = name;
        this.customDepthMaterial = surface.depth;
        this.customDistanceMaterial = surface.distance;
        this.visible = this.frustumCulled = this.matrixAutoUpdate = false;
    }

    /** With the settings that three does not pass down to children. */
    show(firstInstance: number, instanceCount: number, crowd: Object3D): void {
        if (!instanceCount) return;
        this.firstInstance = firstInstance;
        this.geometry.instanceCount = instanceCount;
        this.visible = true;
        this.castShadow = crowd.castShadow;
        this.receiveShadow = crowd.receiveShadow;
        this.renderOrder = crowd.renderOrder;
        this.layers.mask = crowd.layers.mask;
        // The update has brought the crowd's matrix up to date, so three may see nothing to do.
        this.matrixWorld.multiplyMatrices(crowd.matrixWorld, this.matrix);
    }

    override onBeforeRender(renderer: WebGLRenderer): void {
        renderer.getContext().vertexAttrib1f(FIRST_INSTANCE_LOCATION, this.firstInstance);
    }

    override onBeforeShadow(renderer: WebGLRenderer): void {
        this.onBeforeRender(renderer);
    }

    override raycast(): void {
        // The crowd answers for all its draws.
    }
}

/** No shader reads these. three only looks at which there are, to choose the shader. */
function createAttributes(asset: Asset): [string, BufferAttribute][] {
    const sizes = {
        position: 3,
        normal: 3,
        uv: 2,
        color: 4,
        ...(asset.hasTangents && { tangent: 4 }),
    };
    return Object.entries(sizes).map(([name, size]) => [
        name,
        new BufferAttribute(new Float32Array(size), size),
    ]);
}

export class Draws {
    readonly meshes: Draw[];
    triangleCount = 0;
    private readonly byLod: { plain: Draw; mirrored: Draw }[][];

    /** `bounds` is what three takes for each mesh's, as in `Box3.setFromObject`. */
    constructor(
        asset: Asset,
        private readonly view: Address,
        getSurface: (material: number | null) => Surface,
        bounds: Box3,
    ) {
        const attributes = createAttributes(asset);
        this.byLod = asset.lods.map(({ submeshes }, lod) => {
            const indices = new BufferAttribute(asset.readIndices(lod), 1);
            return submeshes.map(({ firstIndex, indexCount, material, mesh }) => {
                const [plain, mirrored] = [bounds, new Box3()].map((box) => {
                    const geometry = new InstancedBufferGeometry().setIndex(indices);
                    for (const [name, values] of attributes) geometry.setAttribute(name, values);
                    geometry.setDrawRange(firstIndex, indexCount);
                    geometry.boundingBox = box;
                    geometry.boundingSphere = new Sphere();
                    return new Draw(geometry, getSurface(material), asset.meshes[mesh].name);
                });
                mirrored.scale.x = -1;
                mirrored.updateMatrix();
                return { plain, mirrored };
            });
        });
        this.meshes = this.byLod.flat().flatMap(({ plain, mirrored }) => [plain, mirrored]);
    }

    /** Shows just these mw_gpu_draws. */
    show(draws: Address, drawCount: number, crowd: Object3D): void {
        const { words } = heap;
        for (let i = 0; i < this.meshes.length; i++) this.meshes[i].visible = false;
        this.triangleCount = 0;
        for (let i = 0, at = draws >> 2; i < drawCount; i++, at += DRAW.length) {
            const { plain, mirrored } = this.byLod[words[at + DRAW.lod]][words[at + DRAW.submesh]];
            const first = words[at + DRAW.firstInstance];
            const count = words[at + DRAW.instanceCount];
            const plainCount = count - c.web_view_count_mirrored(this.view, 4 * at);
            plain.show(first, plainCount, crowd);
            mirrored.show(first + plainCount, count - plainCount, crowd);
            this.triangleCount += (count * plain.geometry.drawRange.count) / 3;
        }
    }

    dispose(): void {
        for (const { geometry } of this.meshes) geometry.dispose();
    }
}
