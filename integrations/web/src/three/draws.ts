// One of three's meshes for each draw that marrow's batch can ask for: each submesh of each LOD.
import {
    type Box3,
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
import { heap } from "../wasm/heap.js";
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
    firstInstance = 0;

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
    private readonly byLod: Draw[][];

    /** `bounds` is what three takes for each mesh's, as in `Box3.setFromObject`. */
    constructor(asset: Asset, getSurface: (material: number | null) => Surface, bounds: Box3) {
        const attributes = createAttributes(asset);
        this.byLod = asset.lods.map(({ submeshes }, lod) => {
            const indices = new BufferAttribute(asset.readIndices(lod), 1);
            return submeshes.map(({ firstIndex, indexCount, material, mesh }) => {
                const geometry = new InstancedBufferGeometry().setIndex(indices);
                for (const [name, attribute] of attributes) geometry.setAttribute(name, attribute);
                geometry.setDrawRange(firstIndex, indexCount);
                geometry.boundingBox = bounds;
                geometry.boundingSphere = new Sphere();
                const surface = getSurface(material);
                const draw = new Draw(geometry, surface.material);
                draw.name = asset.meshes[mesh].name;
                draw.customDepthMaterial = surface.depth;
                draw.customDistanceMaterial = surface.distance;
                draw.visible = draw.frustumCulled = draw.matrixAutoUpdate = false;
                return draw;
            });
        });
        this.meshes = this.byLod.flat();
    }

    /** Shows just these mw_gpu_draws, with the settings that three does not pass down to children. */
    show(draws: Address, count: number, crowd: Object3D): void {
        const { words } = heap;
        for (let i = 0; i < this.meshes.length; i++) this.meshes[i].visible = false;
        this.triangleCount = 0;
        for (let i = 0, at = draws >> 2; i < count; i++, at += DRAW.length) {
            const draw = this.byLod[words[at + DRAW.lod]][words[at + DRAW.submesh]];
            const { geometry } = draw;
            draw.firstInstance = words[at + DRAW.firstInstance];
            geometry.instanceCount = words[at + DRAW.instanceCount];
            draw.visible = true;
            draw.castShadow = crowd.castShadow;
            draw.receiveShadow = crowd.receiveShadow;
            draw.renderOrder = crowd.renderOrder;
            draw.layers.mask = crowd.layers.mask;
            this.triangleCount += (geometry.instanceCount * geometry.drawRange.count) / 3;
        }
    }

    dispose(): void {
        for (const { geometry } of this.meshes) geometry.dispose();
    }
}
