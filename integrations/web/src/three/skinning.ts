// Makes any of three's materials skin with marrow.glsl.
import type { IUniform, Material, Texture } from "three";
import { MarrowError } from "../error.js";
import type { AssetInfo } from "../asset-info.js";
import type { MaterialInfo } from "../material-info.js";
import marrowGlsl from "./marrow-glsl.js";

/**
 * Where a draw's first instance is given, as the constant value of a vertex attribute. A uniform
 * will not do: three does not set one again between two draws of one material. This is the last
 * location that every WebGL 2 has.
 */
export const FIRST_INSTANCE_LOCATION = 15;

export interface Skinning {
    asset: AssetInfo;
    mostInfluences: number;
    uniforms: Record<"mw_asset_texels" | "mw_frame_texels", IUniform<Texture>>;
}

/** A material reads one crowd's texels. */
const skinned = new WeakSet<Material>();

function writeHead({ asset, mostInfluences }: Skinning): string {
    return `
#define MW_INFLUENCES ${mostInfluences > 4 ? 8 : 4}
#define MW_DUAL_QUATERNIONS ${Number(asset.hasDualQuaternions)}
#define MW_MORPHS ${Number(asset.morphs.length > 0)}
layout(location = ${FIRST_INSTANCE_LOCATION}) in float mw_first_instance;
`;
}

/** These locals hide the attributes of the same names, so all of three's code reads the posed vertex. */
function writeLocals(info: MaterialInfo | undefined): string {
    const rgb = info?.vertexAlpha && !info.vertexColor ? "vec3(1.0)" : "mw_posed.color.rgb";
    const alpha = info?.vertexColor && !info.vertexAlpha ? "1.0" : "mw_posed.color.a";
    return `
mw_vertex mw_posed = mw_skin(uint(mw_first_instance) + uint(gl_InstanceID), uint(gl_VertexID));
vec3 position = mw_posed.position;
vec3 normal = mw_posed.normal;
vec4 tangent = mw_posed.tangent;
vec2 uv = mw_posed.uv;
vec4 color = vec4(${rgb}, ${alpha});
`;
}

/** Any `onBeforeCompile` that the material has still runs, first. */
export function addSkinning<T extends Material>(
    material: T,
    skinning: Skinning,
    info?: MaterialInfo,
): T {
    if (skinned.has(material))
        throw new MarrowError(
            "ARGUMENT",
            "a crowd already skins with this material; give each a new one, or a clone",
        );
    skinned.add(material);
    const head = writeHead(skinning);
    const locals = writeLocals(info);
    // By default the key is the text of onBeforeCompile, which is about to be ours.
    const ownKey = head + locals + material.customProgramCacheKey();
    const compile = material.onBeforeCompile.bind(material);
    const getKey = material.customProgramCacheKey.bind(material);
    material.customProgramCacheKey = () => ownKey + getKey();
    material.onBeforeCompile = (shader, renderer) => {
        compile(shader, renderer);
        Object.assign(shader.uniforms, skinning.uniforms);
        shader.vertexShader = shader.vertexShader.replace(
            /void\s+main\s*\(\s*(void\s*)?\)\s*\{/,
            (main) => head + marrowGlsl + main + locals,
        );
    };
    return material;
}
