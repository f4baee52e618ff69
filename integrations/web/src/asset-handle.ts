import { type AssetInfo, readAssetInfo } from "./asset-info.js";
import type { Address } from "./wasm/exports.js";
import { allocate, allocateString, c, check, scratch } from "./wasm/heap.js";

/**
 * An open mw_asset. Everything that points to it holds it, and the last to let go closes it. So
 * objects may be disposed of in any order.
 */
export class AssetHandle {
    readonly info: AssetInfo;
    private holderCount = 1;
    private scratchPoses: Address = 0;
    private readonly strings = new Map<string, Address>();

    /** It frees `blocks` and holds `sources`. */
    constructor(
        readonly address: Address,
        private readonly blocks: Address[],
        private readonly sources: readonly AssetHandle[],
    ) {
        this.info = readAssetInfo(address);
        for (const source of sources) source.hold();
    }

    hold(): this {
        this.holderCount++;
        return this;
    }

    letGo(): void {
        if (--this.holderCount) return;
        c.mw_asset_close(this.address);
        for (const block of this.blocks) c.free(block);
        for (const source of this.sources) source.letGo();
    }

    /** Makes a pose, writes its address at `place`, and gives its memory to free. */
    makePose(place: Address): Address {
        const sizeBytes = c.mw_pose_size_bytes(this.address);
        const memory = allocate(sizeBytes);
        check(c.mw_pose_init(this.address, memory, sizeBytes, place, scratch.error));
        return memory;
    }

    /** An array of the three poses that an animator's calls overwrite. */
    getScratchPoses(): Address {
        if (!this.scratchPoses) {
            const array = this.keep(allocate(12));
            for (let i = 0; i < 3; i++) this.keep(this.makePose(array + 4 * i));
            this.scratchPoses = array;
        }
        return this.scratchPoses;
    }

    /** `text` as a C string that lasts as long as the asset. */
    getString(text: string): Address {
        let address = this.strings.get(text);
        if (!address) this.strings.set(text, (address = this.keep(allocateString(text))));
        return address;
    }

    private keep(block: Address): Address {
        this.blocks.push(block);
        return block;
    }
}
