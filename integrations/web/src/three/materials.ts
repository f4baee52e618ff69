// An asset's materials as three's own.
import {
    ClampToEdgeWrapping,
    DataTexture,
    DoubleSide,
    FrontSide,
    LinearFilter,
    LinearMipmapLinearFilter,
    MeshBasicMaterial,
    MeshPhysicalMaterial,
    MeshStandardMaterial,
    MirroredRepeatWrapping,
    NearestFilter,
    NoColorSpace,
    RepeatWrapping,
    SRGBColorSpace,
    Texture,
} from "three";
import type { Asset } from "../asset.js";
import type { MapInfo, MapKind, MaterialInfo } from "../material-info.js";
import {
    convertHeights,
    dropAlpha,
    type FindTexture,
    hasAlpha,
    type Image,
    loadImage,
    readPixels,
    spreadChannel,
} from "./images.js";

export type DefaultMaterial = MeshStandardMaterial | MeshBasicMaterial;

const WRAPS = {
    repeat: RepeatWrapping,
    clamp: ClampToEdgeWrapping,
    mirror: MirroredRepeatWrapping,
};
const SRGB_MAPS: readonly MapKind[] = ["baseColor", "specular", "emissive"];
const [GREEN, ALPHA] = [1, 3];

/** Holds the images and textures of one asset. A map that cannot be had is left out, with a warning. */
export class MaterialFactory {
    readonly warnings: string[] = [];
    /** marrow's shaders give one set of UVs: that of the first base colour map. */
    readonly uvSet: number;
    private readonly images = new Map<number, Image>();
    /** The first texture of each image. Its clones share one upload. */
    private readonly originals = new Map<Image, Texture>();
    private readonly textures: Texture[] = [];

    constructor(private readonly asset: Asset) {
        this.uvSet = asset.materials.find(({ maps }) => maps.baseColor)?.maps.baseColor?.uvSet ?? 0;
    }

    async loadImages(find?: FindTexture): Promise<void> {
        const { materials, textures } = this.asset;
        const used = new Set(
            materials.flatMap(({ maps }) => Object.values(maps).map((map) => map.texture)),
        );
        const list = [...used];
        const loads = await Promise.allSettled(list.map((i) => loadImage(this.asset, i, find)));
        loads.forEach((load, i) => {
            if (load.status === "fulfilled") this.images.set(list[i], load.value);
            else
                this.warnings.push(
                    `the image "${textures[list[i]].path}" is left out: ${(load.reason as Error).message}`,
                );
        });
    }

    /** Without `info`, a plain white one. */
    create(info: MaterialInfo | undefined): DefaultMaterial {
        if (!info) return new MeshStandardMaterial();
        const material = info.unlit ? new MeshBasicMaterial() : this.createLit(info);
        material.name = info.name;
        material.color.setRGB(...info.baseColor);
        material.side = info.doubleSided ? DoubleSide : FrontSide;
        material.vertexColors = info.vertexColor || info.vertexAlpha;
        if (info.alphaMode === "opaque") {
            material.map = this.createMap(info, "baseColor");
            return material;
        }
        material.opacity = info.alpha;
        material.alphaTest = info.alphaCutoff;
        material.transparent = info.alphaMode === "blend";
        material.depthWrite = !material.transparent;
        this.addColorAndOpacity(material, info);
        return material;
    }

    dispose(): void {
        for (const texture of this.textures) texture.dispose();
        for (const image of this.images.values()) if ("close" in image) image.close();
    }

    private createLit(info: MaterialInfo): MeshStandardMaterial {
        const { maps } = info;
        const specularColorMap = this.createMap(info, "specular");
        const material = specularColorMap
            ? new MeshPhysicalMaterial({ specularColorMap })
            : new MeshStandardMaterial();
        material.aoMap = this.createMap(info, "occlusion");
        material.aoMapIntensity = info.occlusionStrength;
        // Without the image that it scales, a factor of 1 would make all of it metal, or glow.
        material.metalnessMap = this.createMap(info, "metalness");
        material.metalness = maps.metalness && !material.metalnessMap ? 0 : info.metalness;
        material.emissiveMap = this.createMap(info, "emissive");
        if (!maps.emissive || material.emissiveMap) material.emissive.setRGB(...info.emissive);
        this.addRoughness(material, info);
        this.addNormals(material, info);
        return material;
    }

    private addRoughness(material: MeshStandardMaterial, info: MaterialInfo): void {
        const map = info.maps.roughness;
        const invert = (image: Image) =>
            spreadChannel(
                readPixels(image),
                map?.isInAlpha ? ALPHA : GREEN,
                (gloss) => 1 - (1 - info.roughness) * gloss,
            );
        material.roughnessMap = this.createMap(
            info,
            "roughness",
            map?.isGlossiness ? invert : undefined,
        );
        material.roughness = map?.isGlossiness && material.roughnessMap ? 1 : info.roughness;
    }

    private addNormals(material: MeshStandardMaterial, info: MaterialInfo): void {
        const map = info.maps.normal;
        const convert = (image: Image) =>
            convertHeights(readPixels(image), map?.isInAlpha ? ALPHA : GREEN, info.normalScale);
        material.normalMap = this.createMap(info, "normal", map?.isHeight ? convert : undefined);
        const scale = map?.isHeight ? 1 : info.normalScale;
        // Without tangents three takes the bitangent from v, which here runs down the image.
        material.normalScale.set(scale, this.asset.hasTangents ? scale : -scale);
    }

    /** three multiplies the two maps' alphas, where marrow's opacity map replaces the other. */
    private addColorAndOpacity(material: DefaultMaterial, info: MaterialInfo): void {
        const { baseColor, opacity } = info.maps;
        const image = opacity && this.images.get(opacity.texture);
        const pixels = image && readPixels(image);
        const isInAlpha = pixels && hasAlpha(pixels);
        if (pixels && !(isInAlpha && baseColor?.texture === opacity.texture))
            material.alphaMap = this.createMap(info, "opacity", () =>
                spreadChannel(pixels, isInAlpha ? ALPHA : GREEN),
            );
        material.map = this.createMap(info, "baseColor", (color) =>
            material.alphaMap && hasAlpha(readPixels(color)) ? dropAlpha(readPixels(color)) : color,
        );
    }

    private createMap(
        info: MaterialInfo,
        kind: MapKind,
        convert?: (image: Image) => Image,
    ): Texture | null {
        const map = info.maps[kind];
        const image = map && this.images.get(map.texture);
        if (!image) return null;
        if (map.uvSet !== this.uvSet) {
            this.warnings.push(
                `the ${kind} map of "${info.name}" is left out: it lies on UV set ${map.uvSet}, and the crowd has only set ${this.uvSet}`,
            );
            return null;
        }
        const texture = this.createTexture(
            convert?.(image) ?? (map.isInAlpha ? spreadChannel(readPixels(image), ALPHA) : image),
        );
        texture.colorSpace = SRGB_MAPS.includes(kind) ? SRGBColorSpace : NoColorSpace;
        this.place(texture, map);
        return texture;
    }

    private createTexture(image: Image): Texture {
        const original = this.originals.get(image);
        const texture =
            original?.clone() ??
            ("data" in image
                ? new DataTexture(image.data, image.width, image.height)
                : new Texture(image));
        this.originals.set(image, original ?? texture);
        this.textures.push(texture);
        texture.flipY = false;
        texture.generateMipmaps = true;
        texture.minFilter = LinearMipmapLinearFilter;
        texture.needsUpdate = true;
        return texture;
    }

    private place(texture: Texture, { wrapU, wrapV, nearest, transform: [u, v] }: MapInfo): void {
        texture.wrapS = WRAPS[wrapU];
        texture.wrapT = WRAPS[wrapV];
        texture.magFilter = nearest ? NearestFilter : LinearFilter;
        // The image's top row is at v = 0.
        const down = this.asset.uvFromTop ? v : ([-v[0], -v[1], 1 - v[2]] as const);
        texture.matrixAutoUpdate = false;
        texture.matrix.set(...u, ...down, 0, 0, 1);
    }
}
