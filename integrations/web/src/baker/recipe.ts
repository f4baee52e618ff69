// The keys of a recipe. docs/commands.md says what each does, and the baker checks them all.

/** A number and one of um, mm, cm, m, in and ft, such as "0.1mm". */
export type Length = string;

export interface RecipeEvent {
    frame: number;
    end_frame?: number;
    value?: number;
    payload?: string;
}

export interface RecipeClip {
    /** A name, or an index from 0. By default, the clip's name. */
    take?: string | number;
    /** The first and the last, on the source's timeline. */
    frames?: readonly [number, number];
    loop?: boolean;
    events?: Record<string, readonly (number | RecipeEvent)[]>;
    root_motion?: boolean | readonly ("x" | "y" | "z" | "yaw")[];
    additive?: boolean | "rest" | { clip?: string; frame?: number };
    /** Adds the other-handed clip, perhaps under a name. */
    mirror?: boolean | string;
}

export interface Recipe {
    /** The character: FBX or glTF. */
    model?: string;
    /** Their clips are bound by name or, if they are another rig's, retargeted. */
    clip_files?: readonly string[];
    /** In place of `model`, to bake a clip library. */
    characters?: readonly string[];
    /** Nothing is written. It only names the images that `textures: "extract"` gives. */
    output?: string;

    /** With this, only these clips are kept, unless `keep_other_takes` is set. */
    clips?: Record<string, RecipeClip>;
    keep_other_takes?: boolean;
    root_joint?: string;
    blend_spaces?: Record<string, object>;
    rate?: number;
    /** How far any vertex may stray on a frame. */
    tolerance?: Length;

    /** For all clip files, or for each by its name. */
    retarget?: boolean | Record<string, boolean>;
    source_model?: string | Record<string, string>;
    /** A path, or the map itself. */
    rig_map?: string | object;
    bone_lengths?: "own" | "clips";

    /** Levels of detail, the full mesh included; up to 8. */
    lods?: number;
    lod_names?: boolean;
    meshes?: readonly string[];
    exclude_meshes?: readonly string[];
    morphs?: boolean;
    skinning?: "source" | "linear" | "dual-quaternion";
    textures?: "keep" | "embed" | "extract";
    sockets?: readonly string[];
    socket_distance?: Length;
    masks?: Record<string, { joints?: Record<string, number>; morphs?: Record<string, number> }>;
    springs?: false | object;

    units?: Length;
    up?: "y" | "z";
    handedness?: "right" | "left";
    forward?: "+x" | "-x" | "+y" | "-y" | "+z" | "-z";
    uv_origin?: "bottom" | "top";

    name_encoding?: string;
    /** The package's runtime does not open such files; the C runtime does. */
    zstd?: boolean | number;

    /** The baker refuses a key that it does not know, and suggests the nearest. */
    [key: string]: unknown;
}
