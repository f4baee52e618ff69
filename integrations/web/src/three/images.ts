// Finding and decoding an asset's images.
import type { Asset } from "../asset.js";
import { download } from "../download.js";

/** RGBA bytes, in rows from the top. */
export interface Pixels {
    data: Uint8Array | Uint8ClampedArray;
    width: number;
    height: number;
}

export type Image = ImageBitmap | Pixels;

/** Gives an image that a file only names, or nothing if there is none. */
export type FindTexture = (path: string) => Blob | string | URL | undefined;

async function findFile(asset: Asset, texture: number, find?: FindTexture): Promise<Blob> {
    const embedded = asset.readImage(texture);
    if (embedded) return new Blob([embedded]);
    const found = find?.(asset.textures[texture].path);
    if (!found) throw new Error("it is not in the file; bake with --textures embed");
    return found instanceof Blob ? found : new Blob([await download(found)]);
}

export async function loadImage(asset: Asset, texture: number, find?: FindTexture): Promise<Image> {
    const file = await findFile(asset, texture, find);
    try {
        return await createImageBitmap(file, {
            premultiplyAlpha: "none",
            colorSpaceConversion: "none",
        });
    } catch (cause) {
        if (!/\.tga$/i.test(asset.textures[texture].path))
            throw new Error("the browser cannot decode it; use PNG, JPEG, WebP or TGA", { cause });
        const { TGALoader } = await import("three/addons/loaders/TGALoader.js");
        return new TGALoader().parse(await file.arrayBuffer()) as Pixels;
    }
}

export function readPixels(image: Image): Pixels {
    if ("data" in image) return image;
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    if (!context) throw new Error("the browser gives no canvas to read an image with");
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
}

export function hasAlpha({ data }: Pixels): boolean {
    for (let i = 3; i < data.length; i += 4) if (data[i] < 255) return true;
    return false;
}

/** An opaque grey image of one channel, so that it is in whichever channel three reads. */
export function spreadChannel(
    { data, width, height }: Pixels,
    channel: number,
    convert = (value: number) => value,
): Pixels {
    const grey = new Uint8ClampedArray(data.length).fill(255);
    for (let i = 0; i < data.length; i += 4)
        grey[i] = grey[i + 1] = grey[i + 2] = 255 * convert(data[i + channel] / 255);
    return { data: grey, width, height };
}

export function dropAlpha({ data, width, height }: Pixels): Pixels {
    return { data: data.map((value, i) => (i % 4 === 3 ? 255 : value)), width, height };
}

/** As MW_MAP_USE_HEIGHT defines it. three's own bump maps change with the size on screen. */
export function convertHeights(
    { data, width, height }: Pixels,
    channel: number,
    scale: number,
): Pixels {
    const normals = new Uint8ClampedArray(data.length).fill(255);
    const at = (x: number, y: number) =>
        data[4 * (((y + height) % height) * width + ((x + width) % width)) + channel] / 255;
    for (let y = 0, i = 0; y < height; y++) {
        for (let x = 0; x < width; x++, i += 4) {
            const right = (-scale * (at(x + 1, y) - at(x - 1, y))) / 2;
            const up = (-scale * (at(x, y - 1) - at(x, y + 1))) / 2;
            const half = 127.5 / Math.sqrt(right * right + up * up + 1);
            normals[i] = 127.5 + half * right;
            normals[i + 1] = 127.5 + half * up;
            normals[i + 2] = 127.5 + half;
        }
    }
    return { data: normals, width, height };
}
