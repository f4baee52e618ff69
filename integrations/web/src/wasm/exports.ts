// The C functions that the package calls, as <marrow/*.h> and runtime/glue.h declare them. The build
// exports just these. A struct that C takes by value, such as mw_instance, is passed by its address.

export type Address = number;
/** An mw_status. */
export type Status = number;

export interface Exports {
    _initialize(): void;
    stackRestore(top: Address): void;
    free(memory: Address): void;
    web_allocate(sizeBytes: number): Address;
    web_count_allocated_bytes(): number;
    web_set_thread_count(count: number): void;
    web_work(threadIndex: number): void;
    web_count_worker_tasks(): number;
    mw_status_name(status: number): Address;

    mw_asset_open_memory(
        bytes: Address,
        sizeBytes: number,
        options: Address,
        asset: Address,
        error: Address,
    ): Status;
    mw_asset_link(character: Address, library: Address, linked: Address, error: Address): Status;
    mw_asset_link_scaled(
        character: Address,
        library: Address,
        scale: number,
        linked: Address,
        error: Address,
    ): Status;
    mw_asset_attach(
        body: Address,
        parts: Address,
        partCount: number,
        outfit: Address,
        error: Address,
    ): Status;
    mw_asset_close(asset: Address): void;
    mw_asset_get_info(asset: Address): Address;
    mw_asset_get_joint(asset: Address, joint: number): Address;
    mw_asset_get_lod(asset: Address, lod: number): Address;
    mw_asset_get_mesh(asset: Address, lod: number, mesh: number): Address;
    mw_asset_get_submesh(asset: Address, lod: number, submesh: number): Address;
    mw_asset_get_material(asset: Address, material: number): Address;
    mw_asset_get_texture(asset: Address, texture: number): Address;
    mw_asset_get_morph(asset: Address, morph: number): Address;
    mw_asset_get_mask(asset: Address, mask: number): Address;
    mw_asset_get_clip(asset: Address, clip: number): Address;
    mw_asset_get_event(asset: Address, clip: number, event: number): Address;
    mw_clip_get_curve_name(asset: Address, clip: number, curve: number): Address;
    mw_asset_count_blend_spaces(asset: Address): number;
    mw_asset_read_blend_space(asset: Address, index: number, info: Address, error: Address): Status;
    mw_asset_read_blend_point(
        asset: Address,
        index: number,
        point: number,
        result: Address,
        error: Address,
    ): Status;
    mw_asset_unpack(
        asset: Address,
        lod: number,
        attribute: number,
        set: number,
        stream: Address,
        error: Address,
    ): Status;

    mw_pose_size_bytes(asset: Address): number;
    mw_pose_init(
        asset: Address,
        memory: Address,
        sizeBytes: number,
        pose: Address,
        error: Address,
    ): Status;
    mw_pose_sample(pose: Address, clip: number, seconds: number, error: Address): Status;
    mw_pose_set_morph_weight(pose: Address, morph: number, weight: number, error: Address): Status;
    mw_pose_compute(pose: Address, lod: number, root: Address, error: Address): Status;
    mw_pose_get_model(pose: Address): Address;
    mw_skin(pose: Address, options: Address, error: Address): Status;
    mw_pose_raycast_triangles(
        pose: Address,
        scratch: Address,
        scratchBytes: number,
        ray: Address,
        hit: Address,
        error: Address,
    ): Status;

    mw_animator_init(animator: Address, asset: Address, error: Address): Status;
    mw_animator_copy(animator: Address, source: Address): void;
    mw_animator_play(animator: Address, options: Address, error: Address): Status;
    mw_animator_play_blend(
        animator: Address,
        options: Address,
        clips: Address,
        count: number,
        error: Address,
    ): Status;
    mw_animator_play_blend_space(
        animator: Address,
        options: Address,
        index: number,
        position: Address,
        error: Address,
    ): Status;
    mw_animator_stop(animator: Address, layer: number, fadeSeconds: number, error: Address): Status;
    mw_animator_set_layer(
        animator: Address,
        layer: number,
        mask: number,
        weight: number,
        error: Address,
    ): Status;
    mw_animator_set_layer_space(
        animator: Address,
        layer: number,
        space: number,
        error: Address,
    ): Status;
    mw_animator_set_blend(
        animator: Address,
        layer: number,
        clips: Address,
        count: number,
        error: Address,
    ): Status;
    mw_animator_set_blend_position(
        animator: Address,
        layer: number,
        position: Address,
        error: Address,
    ): Status;
    mw_animator_set_speed(animator: Address, layer: number, speed: number, error: Address): Status;
    mw_animator_set_time(animator: Address, layer: number, seconds: number, error: Address): Status;
    mw_animator_read_layer(
        animator: Address,
        layer: number,
        state: Address,
        error: Address,
    ): Status;
    mw_animator_evaluate(
        animator: Address,
        aheadSeconds: number,
        pose: Address,
        scratch: Address,
        error: Address,
    ): Status;
    mw_animator_get_curve(animator: Address, name: Address, value: Address, error: Address): Status;
    mw_animator_save(
        animator: Address,
        bytes: Address,
        capacityBytes: number,
        size: Address,
        error: Address,
    ): Status;
    mw_animator_load(
        animator: Address,
        asset: Address,
        bytes: Address,
        sizeBytes: number,
        options: Address,
        error: Address,
    ): Status;
    mw_transition_size_bytes(asset: Address): number;
    mw_transition_init(
        asset: Address,
        memory: Address,
        sizeBytes: number,
        transition: Address,
        error: Address,
    ): Status;
    mw_animator_transition_from(
        animator: Address,
        before: Address,
        seconds: number,
        transition: Address,
        scratch: Address,
        error: Address,
    ): Status;
    web_animator_advance(
        animator: Address,
        seconds: number,
        motion: Address,
        error: Address,
    ): Status;

    web_crowd_create(
        assets: Address,
        assetCount: number,
        capacity: number,
        flags: number,
        crowd: Address,
        error: Address,
    ): Status;
    mw_crowd_destroy(crowd: Address): void;
    mw_crowd_update(crowd: Address, seconds: number, error: Address): Status;
    mw_crowd_add(crowd: Address, options: Address, instance: Address, error: Address): Status;
    mw_crowd_remove(crowd: Address, instance: Address, error: Address): Status;
    mw_crowd_get_animator(crowd: Address, instance: Address): Address;
    mw_crowd_get_motion(crowd: Address, instance: Address, motion: Address, error: Address): Status;
    mw_crowd_set_visible(
        crowd: Address,
        instance: Address,
        isVisible: number,
        error: Address,
    ): Status;
    mw_crowd_refresh(crowd: Address, instance: Address, error: Address): Status;
    mw_crowd_set_detail(crowd: Address, instance: Address, detail: Address, error: Address): Status;
    mw_crowd_set_mesh_visible(
        crowd: Address,
        instance: Address,
        mesh: number,
        isVisible: number,
        error: Address,
    ): Status;
    mw_crowd_set_preset(
        crowd: Address,
        instance: Address,
        weights: Address,
        count: number,
        error: Address,
    ): Status;
    mw_crowd_get_result(crowd: Address, instance: Address): Address;

    web_view_create(
        crowd: Address,
        asset: Address,
        capacity: number,
        uvSet: number,
        clips: Address,
        clipCount: number,
        view: Address,
        error: Address,
    ): Status;
    web_view_destroy(view: Address): void;
    web_view_get_asset(view: Address): Address;
    web_view_get_batch(view: Address): Address;
    web_view_add(view: Address, instance: Address): Address;
    web_view_get_hidden_meshes(view: Address, index: number): Address;
    web_view_step(view: Address, camera: Address, seconds: number, error: Address): Status;
    web_view_pack(view: Address, frame: Address, error: Address): Status;
    web_view_count_mirrored(view: Address, draw: Address): number;
    mw_gpu_batch_count_rows(batch: Address): number;
    mw_gpu_batch_reset(batch: Address): void;
}
