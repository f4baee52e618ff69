// The two textures that marrow.glsl reads: the asset's, uploaded once, and the frame's.
import {
    Box2,
    DataTexture,
    RGBAIntegerFormat,
    UnsignedIntType,
    Vector2,
    type WebGLRenderer,
} from "three";
import { MarrowError } from "../error.js";
import type { Address } from "../wasm/exports.js";
import { c, heap } from "../wasm/heap.js";

const ROW_TEXELS = 2048;
const ROW_WORDS = 4 * ROW_TEXELS;
export const ROW_BYTES = 4 * ROW_WORDS;

function createTexture(rowCount: number): DataTexture {
    const texture = new DataTexture(null, ROW_TEXELS, rowCount, RGBAIntegerFormat, UnsignedIntType);
    texture.internalFormat = "RGBA32UI";
    texture.needsUpdate = true;
    return texture;
}

export class Texels {
    readonly asset: DataTexture;
    readonly frame: DataTexture;
    /** Never on the GPU: it shows three the rows in marrow's memory. */
    private readonly rows: DataTexture;
    private readonly region = new Box2(new Vector2(), new Vector2(ROW_TEXELS, 0));
    private readonly place = new Vector2();
    private viewed: Uint32Array | null = null;
    private viewedAddress: Address = 0;
    private renderer: WebGLRenderer | null = null;

    constructor(
        assetTexels: Address,
        assetRowCount: number,
        private readonly batch: Address,
    ) {
        this.asset = createTexture(assetRowCount);
        // three reads this again after a lost context, by when memory may have grown.
        Object.defineProperty(this.asset.image, "data", {
            get: () => new Uint32Array(heap.words.buffer, assetTexels, assetRowCount * ROW_WORDS),
        });
        this.frame = createTexture(c.mw_gpu_batch_count_rows(batch));
        this.frame.source.dataReady = false;
        // It is empty whenever three has made it, as after a lost context.
        this.frame.onUpdate = () => {
            c.mw_gpu_batch_reset(batch);
        };
        this.rows = createTexture(this.frame.image.height);
    }

    /** Call it before packing, so that the batch knows which poses this GPU has. */
    prepare(renderer: WebGLRenderer): void {
        if (renderer !== this.renderer) {
            const most = renderer.capabilities.maxTextureSize;
            const { height } = this.asset.image;
            if (height > most)
                throw new MarrowError(
                    "LIMIT",
                    `the asset takes ${height} rows, and this GPU's textures have ${most}; choose fewer gpuClips`,
                );
            c.mw_gpu_batch_reset(this.batch);
            this.renderer = renderer;
        }
        renderer.initTexture(this.frame);
    }

    upload(renderer: WebGLRenderer, texels: Address, firstRow: number, rowCount: number): void {
        if (!rowCount) return;
        if (this.viewed !== heap.words || this.viewedAddress !== texels) {
            this.rows.image.data = heap.words.subarray(texels >> 2);
            this.viewed = heap.words;
            this.viewedAddress = texels;
        }
        this.region.max.y = rowCount;
        this.place.y = firstRow;
        renderer.copyTextureToTexture(this.rows, this.frame, this.region, this.place);
    }

    dispose(): void {
        this.asset.dispose();
        this.frame.dispose();
    }
}
