<abi-corpus version="2.1" soname="libmarrow.so.1">
<elf-function-symbols>
<elf-symbol name="mw_animator_advance" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_copy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_evaluate" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_get_asset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_get_blend_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_get_curve" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_get_single_clip" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_get_transition" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_list_active_events" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_load" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_play" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_play_blend" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_play_blend_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_read_layer" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_retarget" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_save" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_asset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_blend" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_blend_position" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_layer" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_layer_mask" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_layer_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_speed" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_set_time" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_stop" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_transition_from" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_animator_transition_from_pose" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_attach" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_close" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_count_blend_spaces" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_count_capsules" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_count_shapes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_find_blend_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_find_clip" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_find_joint" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_find_mask" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_find_mesh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_find_morph" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_binding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_clip" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_event" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_info" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_joint" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_lod" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_mask" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_material" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_mesh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_morph" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_spring_joint" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_submesh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_get_texture" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_link" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_link_scaled" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_open_file" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_open_memory" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_read_blend_point" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_read_blend_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_read_capsule" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_read_shape" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack_dual_shares" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack_influences" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack_shape" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack_shape_tangents" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack_sparse_shape" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_unpack_sparse_shape_tangents" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_asset_weigh_shapes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_blend_get_duration" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_blend_sample_curve" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_blend_space_advance" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_blend_space_get_moments" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_blend_space_read_foot" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_clip_find_curve" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_clip_get_curve_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_clip_list_active_events" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_clip_sample_curve" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_clip_wrap_time" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_create" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_destroy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_finish" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_get_animator" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_get_motion" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_get_result" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_read_statistics" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_refresh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_remove" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_asset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_budget" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_detail" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_edit" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_edit_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_mesh_visible" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_preset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_root" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_set_visible" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_stop_edit" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_update" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_crowd_uses_asset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_detail_choose" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_asset_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_asset_measure_clip" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_asset_size_bytes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_batch_count_rows" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_batch_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_batch_pack" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_batch_reset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_batch_size_bytes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_clock" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_instance_from_animator" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_instance_play" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_instance_read" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_instance_set_speed" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_gpu_instance_to_animator" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_isa_is_supported" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_isa_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_layout_size_bytes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_mask_from_asset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_mask_set_branch" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_motion_blend" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_packing_from_bounds" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_placement_get_matrix" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_placement_move" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pool_create" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pool_destroy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pool_read_statistics" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pool_thread_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pool_worker_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_add_clip" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_add_in_model_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_aim" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_apply_preset" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_apply_transition" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_blend" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_blend_clips" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_blend_in_phase" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_compute" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_compute_bounds" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_compute_model" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_compute_palette" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_copy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_edit_model" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_get_dual_quaternions" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_get_local" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_get_model" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_get_morph_weights" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_get_palette" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_get_socket" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_layer" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_layer_in_model_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_locate_joint" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_plant_feet" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_raycast_capsules" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_raycast_triangles" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_reach" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_sample" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_sample_blend_space" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_set_from_model" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_set_local" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_set_morph_weight" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_set_rest" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_size_bytes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_pose_update_springs" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_raycast_capsules" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_raycast_triangles" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_result_get_socket" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_result_is_mesh_hidden" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_result_raycast_capsules" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_result_raycast_triangles" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_skin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_skin_options_set_layout" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_spring_state_size_bytes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_status_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_step_deliver_events" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_step_get_motion" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_task_group_hurry" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_task_group_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_task_group_is_done" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_task_group_submit" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_task_group_wait" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_transition_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_transition_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_transition_size_bytes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_version_number" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_version_string" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_world_placement_get_matrix" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_world_placement_move" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
</elf-function-symbols>
<abi-instr address-size="64" language="LANG_C11">
<type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
<typedef-decl name="mw_crowd_event_function" type-id="9acabfea" id="00f8d242" />
<class-decl name="mw_morph_info" size-in-bits="128" is-struct="yes" id="0227b935">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="rest_weight" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="257ae028" size-in-bits="64" id="026ea326" />
<class-decl name="mw_submesh_info" size-in-bits="128" is-struct="yes" id="032a5892">
<data-member layout-offset-in-bits="0">
<var-decl name="first_index" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="index_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="material" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="mesh" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="mw_layer_state" type-id="c8160c99" id="0448ea58" />
<typedef-decl name="mw_socket" type-id="dfe2b29f" id="0473f4a8" />
<class-decl name="mw_scheduler" size-in-bits="256" is-struct="yes" id="04c0033b">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="thread_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="submit" type-id="3c780291" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="wait" type-id="76794904" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="context" type-id="eaa32e2f" />
</data-member>
</class-decl>
<pointer-type-def type-id="a31eac17" size-in-bits="64" id="06492407" />
<qualified-type-def type-id="5f54ca56" const="yes" id="06637bc9" />
<typedef-decl name="mw_transition" type-id="ee98b8e5" id="0750dcae" />
<class-decl name="mw_ray" size-in-bits="448" is-struct="yes" id="08386272">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="max_distance" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="origin" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="direction" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="root" type-id="c068823e" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="hidden_meshes" type-id="713a56f5" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="hidden_word_count" type-id="b59d7dce" />
</data-member>
</class-decl>
<typedef-decl name="mw_event_function" type-id="4a03a932" id="083c419c" />
<class-decl name="mw_morph_weight" size-in-bits="64" is-struct="yes" id="08acd069">
<data-member layout-offset-in-bits="0">
<var-decl name="morph" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="weight" type-id="a6c45d85" />
</data-member>
</class-decl>
<typedef-decl name="mw_spring_options" type-id="c1c577c2" id="092561cd" />
<typedef-decl name="mw_skinned_positions" type-id="a5d16949" id="093a3150" />
<pointer-type-def type-id="a1a723bf" size-in-bits="64" id="0b0c6832" />
<typedef-decl name="mw_shape_info" type-id="8dd14430" id="0b91194b" />
<pointer-type-def type-id="a0fe830c" size-in-bits="64" id="0bbe3441" />
<class-decl name="mw_gpu_instance" size-in-bits="640" is-struct="yes" id="0c9b6ed6">
<data-member layout-offset-in-bits="0">
<var-decl name="transform" type-id="55d4d090" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="user" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="416">
<var-decl name="playback" type-id="2f73c7cc" />
</data-member>
</class-decl>
<typedef-decl name="mw_allocator" type-id="a59417d7" id="0ce4f106" />
<enum-decl name="mw_attribute" id="0e7bff97">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_ATTRIBUTE_POSITION" value="0" />
<enumerator name="MW_ATTRIBUTE_NORMAL" value="1" />
<enumerator name="MW_ATTRIBUTE_TANGENT" value="2" />
<enumerator name="MW_ATTRIBUTE_UV" value="3" />
<enumerator name="MW_ATTRIBUTE_COLOR" value="4" />
</enum-decl>
<typedef-decl name="mw_ground_function" type-id="232842c9" id="0e7f46ff" />
<class-decl name="mw_texture_info" size-in-bits="192" is-struct="yes" id="0f28daa2">
<data-member layout-offset-in-bits="0">
<var-decl name="path" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="image" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="image_bytes" type-id="b59d7dce" />
</data-member>
</class-decl>
<typedef-decl name="mw_error" type-id="3a868148" id="0fd8592d" />
<array-type-def dimensions="1" type-id="a84c031d" size-in-bits="2016" id="116ad34e">
<subrange length="252" type-id="f0981eeb" id="36eeb456" />
</array-type-def>
<pointer-type-def type-id="fe1d0620" size-in-bits="64" id="11b081be" />
<pointer-type-def type-id="959dcca1" size-in-bits="64" id="1268fed1" />
<qualified-type-def type-id="e0b0f1c2" const="yes" id="12cb3f92" />
<pointer-type-def type-id="8f781710" size-in-bits="64" id="140c904e" />
<typedef-decl name="mw_play_options" type-id="b3639e4d" id="14a5d3fe" />
<pointer-type-def type-id="c8232cc5" size-in-bits="64" id="16840d94" />
<class-decl name="mw_result" size-in-bits="1472" is-struct="yes" id="175d3837">
<data-member layout-offset-in-bits="0">
<var-decl name="change_counter" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="asset" type-id="b1cf45f7" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="vertices" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="size_bytes" type-id="b59d7dce" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="hidden_meshes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="packing" type-id="d7490964" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="bounds" type-id="69d7af8c" />
</data-member>
<data-member layout-offset-in-bits="704">
<var-decl name="palette" type-id="c068823e" />
</data-member>
<data-member layout-offset-in-bits="768">
<var-decl name="dual_quaternions" type-id="625f223a" />
</data-member>
<data-member layout-offset-in-bits="832">
<var-decl name="morph_weights" type-id="bc47ccdc" />
</data-member>
<data-member layout-offset-in-bits="896">
<var-decl name="palette_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="928">
<var-decl name="socket_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="960">
<var-decl name="sockets" type-id="d15cca76" />
</data-member>
<data-member layout-offset-in-bits="1024">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="1088">
<var-decl name="clip_time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="1152">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="1184">
<var-decl name="joint_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="1216">
<var-decl name="joints" type-id="c068823e" />
</data-member>
<data-member layout-offset-in-bits="1280">
<var-decl name="edit_state" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="1344">
<var-decl name="hidden_words" type-id="713a56f5" />
</data-member>
<data-member layout-offset-in-bits="1408">
<var-decl name="hidden_word_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="1440">
<var-decl name="layout" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="mw_influence_report" type-id="8cfe3550" id="17e91517" />
<pointer-type-def type-id="b70bc6db" size-in-bits="64" id="188a2d63" />
<enum-decl name="mw_layer_space" id="18e2196f">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_LAYER_LOCAL" value="0" />
<enumerator name="MW_LAYER_MODEL" value="1" />
</enum-decl>
<pointer-type-def type-id="c52a5da6" size-in-bits="64" id="1a4c2617" />
<pointer-type-def type-id="2c64ef12" size-in-bits="64" id="1ae49528" />
<pointer-type-def type-id="50450d95" size-in-bits="64" id="1bb4a3ad" />
<class-decl name="mw_mask_info" size-in-bits="192" is-struct="yes" id="1bf76ad7">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="joint_weights" type-id="bc47ccdc" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="morph_weights" type-id="bc47ccdc" />
</data-member>
</class-decl>
<class-decl name="mw_asset" is-struct="yes" id="1e972ada" is-declaration-only="yes">
      </class-decl>
<qualified-type-def type-id="69d7af8c" const="yes" id="1efe5c3c" />
<class-decl name="mw_detail" size-in-bits="128" is-struct="yes" id="1f3c347f">
<data-member layout-offset-in-bits="0">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="interval" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="importance" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="is_shared" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="65c9a2a8" size-in-bits="64" id="1f6ac5aa" />
<pointer-type-def type-id="b7f7bcaf" size-in-bits="64" id="1ffdc55f" />
<class-decl name="mw_joint_info" size-in-bits="128" is-struct="yes" id="2051b6cb">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="parent" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="is_socket" type-id="c894953d" />
</data-member>
</class-decl>
<pointer-type-def type-id="ce476e4c" size-in-bits="64" id="2072ca92" />
<qualified-type-def type-id="14a5d3fe" const="yes" id="219e80ee" />
<class-decl name="mw_texel" size-in-bits="128" is-struct="yes" id="22b0a4c2">
<data-member layout-offset-in-bits="0">
<var-decl name="words" type-id="6f6d70c7" />
</data-member>
</class-decl>
<class-decl name="mw_clip_weight" size-in-bits="64" is-struct="yes" id="22b2ba49">
<data-member layout-offset-in-bits="0">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="weight" type-id="a6c45d85" />
</data-member>
</class-decl>
<function-type size-in-bits="64" id="232842c9">
<parameter type-id="eaa32e2f" />
<parameter type-id="bc47ccdc" />
<parameter type-id="361f7a7d" />
<return type-id="c894953d" />
</function-type>
<typedef-decl name="mw_status" type-id="e5d032f7" id="237c724b" />
<pointer-type-def type-id="4112339f" size-in-bits="64" id="24a765ef" />
<typedef-decl name="mw_submesh_info" type-id="032a5892" id="24cf234d" />
<typedef-decl name="mw_detail_policy" type-id="c432434a" id="2515bebf" />
<qualified-type-def type-id="cfdefd58" const="yes" id="257ae028" />
<class-decl name="mw_world_placement" size-in-bits="256" is-struct="yes" id="26176426">
<data-member layout-offset-in-bits="0">
<var-decl name="position" type-id="ea00fd49" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="heading_radians" type-id="a0eb0f08" />
</data-member>
</class-decl>
<qualified-type-def type-id="5034ada1" const="yes" id="29fd97b1" />
<typedef-decl name="mw_crowd_statistics" type-id="cd0a5507" id="2a0c0a44" />
<typedef-decl name="mw_edit_stage" type-id="497e2c8c" id="2a340af0" />
<typedef-decl name="mw_blend_space_info" type-id="3d83316d" id="2b9ed132" />
<qualified-type-def type-id="b1bda042" const="yes" id="2c64ef12" />
<typedef-decl name="mw_instance" type-id="efdc6869" id="2c788136" />
<class-decl name="mw_instance_options" size-in-bits="384" is-struct="yes" id="2c7f2e8c">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="asset" type-id="b1cf45f7" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="play" type-id="b084b48c" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="detail" type-id="cfdefd58" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="lifetime_frames" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="352">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="43780add" size-in-bits="64" id="2cf942d5" />
<typedef-decl name="mw_thread_statistics" type-id="f25cf86c" id="2e874351" />
<pointer-type-def type-id="5b4cd65f" size-in-bits="64" id="2ef59a2f" />
<array-type-def dimensions="1" type-id="8f92235e" size-in-bits="224" id="2f73c7cc">
<subrange length="7" type-id="f0981eeb" id="16fc326e" />
</array-type-def>
<array-type-def dimensions="1" type-id="8f92235e" size-in-bits="256" id="2f8b211b">
<subrange length="8" type-id="f0981eeb" id="56e0c0b1" />
</array-type-def>
<class-decl name="mw_binding_info" size-in-bits="416" is-struct="yes" id="2fb55e28">
<data-member layout-offset-in-bits="0">
<var-decl name="inverse_bind" type-id="55d4d090" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="joint" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="eb3a588f" size-in-bits="64" id="2fea91dc" />
<pointer-type-def type-id="64758321" size-in-bits="64" id="2ffd4a51" />
<pointer-type-def type-id="9dddcd87" size-in-bits="64" id="312ac757" />
<pointer-type-def type-id="502d93d1" size-in-bits="64" id="32bff421" />
<array-type-def dimensions="1" type-id="ff145a0b" size-in-bits="256" id="337b2d72">
<subrange length="2" type-id="f0981eeb" id="52efc4ef" />
</array-type-def>
<array-type-def dimensions="1" type-id="8f92235e" size-in-bits="64" id="337c1cdd">
<subrange length="2" type-id="f0981eeb" id="52efc4ef" />
</array-type-def>
<qualified-type-def type-id="b10a46e1" const="yes" id="346bde91" />
<class-decl name="mw_influence_options" size-in-bits="832" is-struct="yes" id="347573e4">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="joints" type-id="8f1cee86" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="weights" type-id="8f1cee86" />
</data-member>
</class-decl>
<typedef-decl name="mw_part" type-id="416570d7" id="3547d900" />
<pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
<qualified-type-def type-id="0473f4a8" const="yes" id="36dded58" />
<function-type size-in-bits="64" id="372c10fc">
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="b59d7dce" />
<return type-id="eaa32e2f" />
</function-type>
<typedef-decl name="mw_instance_options" type-id="2c7f2e8c" id="37cd7e6f" />
<pointer-type-def type-id="58637dea" size-in-bits="64" id="37e72ccf" />
<class-decl name="mw_motion" size-in-bits="128" is-struct="yes" id="3800892c">
<data-member layout-offset-in-bits="0">
<var-decl name="translation" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="yaw_radians" type-id="a6c45d85" />
</data-member>
</class-decl>
<qualified-type-def type-id="5e2f749b" const="yes" id="393a016b" />
<class-decl name="mw_error" size-in-bits="2048" is-struct="yes" id="3a868148">
<data-member layout-offset-in-bits="0">
<var-decl name="status" type-id="237c724b" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="message" type-id="116ad34e" />
</data-member>
</class-decl>
<pointer-type-def type-id="2e874351" size-in-bits="64" id="3aa2d64a" />
<array-type-def dimensions="2" type-id="a6c45d85" size-in-bits="384" id="3ab0a060">
<subrange length="3" type-id="f0981eeb" id="56f209d2" />
<subrange length="4" type-id="f0981eeb" id="16fe7105" />
</array-type-def>
<typedef-decl name="mw_step" type-id="c2e5d0cc" id="3ab60ff3" />
<class-decl name="mw_plant_state" size-in-bits="1280" is-struct="yes" id="3b446bc9">
<data-member layout-offset-in-bits="0">
<var-decl name="pelvis_rise" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="hidden" type-id="5ce5eb91" />
</data-member>
</class-decl>
<pointer-type-def type-id="ee2ac385" size-in-bits="64" id="3c780291" />
<pointer-type-def type-id="0fd8592d" size-in-bits="64" id="3d44c40e" />
<pointer-type-def type-id="890554a0" size-in-bits="64" id="3d64153e" />
<class-decl name="mw_blend_space_info" size-in-bits="256" is-struct="yes" id="3d83316d">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="dimension_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="point_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="foot_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<qualified-type-def type-id="3e311794" const="yes" id="3e306a24" />
<typedef-decl name="mw_clip_info" type-id="d3353115" id="3e311794" />
<class-decl name="mw_pool_options" size-in-bits="192" is-struct="yes" id="3ebe2bc9">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="worker_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="helper_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="queue_length" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="allocator" type-id="445b9d74" />
</data-member>
</class-decl>
<typedef-decl name="mw_animator" type-id="7112da8f" id="3f45e208" />
<pointer-type-def type-id="f737273d" size-in-bits="64" id="3fb28718" />
<pointer-type-def type-id="69d7af8c" size-in-bits="64" id="3ff6a557" />
<pointer-type-def type-id="62b0b445" size-in-bits="64" id="403b989c" />
<qualified-type-def type-id="58aa2b2e" const="yes" id="4047dcbe" />
<pointer-type-def type-id="346bde91" size-in-bits="64" id="40cfa061" />
<typedef-decl name="mw_gpu_item" type-id="7ff852c2" id="40e1ed31" />
<qualified-type-def type-id="37cd7e6f" const="yes" id="4112339f" />
<pointer-type-def type-id="0e7f46ff" size-in-bits="64" id="4130fac4" />
<pointer-type-def type-id="5db49594" size-in-bits="64" id="4147ba1a" />
<class-decl name="mw_part" size-in-bits="192" is-struct="yes" id="416570d7">
<data-member layout-offset-in-bits="0">
<var-decl name="asset" type-id="b1cf45f7" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="joint" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="offset" type-id="2ef59a2f" />
</data-member>
</class-decl>
<pointer-type-def type-id="5bd6585c" size-in-bits="64" id="4199540f" />
<pointer-type-def type-id="ee98b8e5" size-in-bits="64" id="43246ab5" />
<pointer-type-def type-id="0750dcae" size-in-bits="64" id="43246ab6" />
<qualified-type-def type-id="092561cd" const="yes" id="43780add" />
<pointer-type-def type-id="affb2516" size-in-bits="64" id="445b9d74" />
<array-type-def dimensions="1" type-id="88932949" size-in-bits="2560" id="44e8851e">
<subrange length="8" type-id="f0981eeb" id="56e0c0b1" />
</array-type-def>
<qualified-type-def type-id="d0fc6f61" const="yes" id="477b6871" />
<typedef-decl name="mw_crowd_options" type-id="8ec3706a" id="482f1773" />
<pointer-type-def type-id="cfdefd58" size-in-bits="64" id="4833db97" />
<qualified-type-def type-id="a27efee8" const="yes" id="486e54d8" />
<class-decl name="mw_mask" size-in-bits="192" is-struct="yes" id="4886e30e">
<data-member layout-offset-in-bits="0">
<var-decl name="joint_weights" type-id="bc47ccdc" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="morph_weights" type-id="bc47ccdc" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="joint_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="morph_count" type-id="8f92235e" />
</data-member>
</class-decl>
<type-decl name="void" id="48b5725f" />
<enum-decl name="mw_priority" id="494246b1">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_PRIORITY_HIGH" value="0" />
<enumerator name="MW_PRIORITY_LOW" value="1" />
</enum-decl>
<enum-decl name="mw_edit_stage" id="497e2c8c">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_EDIT_LOCAL" value="0" />
<enumerator name="MW_EDIT_MODEL" value="1" />
</enum-decl>
<function-type size-in-bits="64" id="4a03a932">
<parameter type-id="eaa32e2f" />
<parameter type-id="5dd70b3b" />
<return type-id="48b5725f" />
</function-type>
<typedef-decl name="mw_texture_info" type-id="0f28daa2" id="4a3a51e5" />
<typedef-decl name="mw_attribute" type-id="0e7bff97" id="4a488163" />
<typedef-decl name="mw_plant_options" type-id="68ad25ea" id="4a6582df" />
<typedef-decl name="mw_gpu_frame" type-id="55347b1a" id="4c43e78b" />
<pointer-type-def type-id="5bbb9dcf" size-in-bits="64" id="4d598f7f" />
<pointer-type-def type-id="12cb3f92" size-in-bits="64" id="4df54ea8" />
<function-type size-in-bits="64" id="4fc90772">
<parameter type-id="a5a86b75" />
<return type-id="48b5725f" />
</function-type>
<qualified-type-def type-id="6f269661" const="yes" id="502d93d1" />
<typedef-decl name="mw_lod_info" type-id="82f684a6" id="5034ada1" />
<qualified-type-def type-id="c8232cc5" const="yes" id="50450d95" />
<qualified-type-def type-id="a0fe830c" const="yes" id="50fce25c" />
<pointer-type-def type-id="43246ab6" size-in-bits="64" id="5153d84d" />
<pointer-type-def type-id="3f45e208" size-in-bits="64" id="523b4fe7" />
<class-decl name="mw_raycast_hit" size-in-bits="480" is-struct="yes" id="52b7b1db">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="distance" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="point" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="normal" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="mesh" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="capsule" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="352">
<var-decl name="triangle" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="shares" type-id="c723f882" />
</data-member>
</class-decl>
<class-decl name="mw_gpu_frame" size-in-bits="256" is-struct="yes" id="55347b1a">
<data-member layout-offset-in-bits="0">
<var-decl name="texels" type-id="e78d9f8b" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="first_row" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="row_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="draws" type-id="83f398da" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="draw_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="pose_count" type-id="8f92235e" />
</data-member>
</class-decl>
<enum-decl name="mw_wrap" id="55385e2d">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_WRAP_LOOP" value="0" />
<enumerator name="MW_WRAP_CLAMP" value="1" />
</enum-decl>
<typedef-decl name="mw_matrix" type-id="9b67ae0b" id="55d4d090" />
<pointer-type-def type-id="393a016b" size-in-bits="64" id="574ff953" />
<typedef-decl name="mw_edit" type-id="ee655502" id="57d92cad" />
<class-decl name="mw_mesh_info" size-in-bits="192" is-struct="yes" id="583d2734">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="first_vertex" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="first_submesh" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="submesh_count" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="mw_edit_function" type-id="4fc90772" id="58637dea" />
<qualified-type-def type-id="c89cd3c8" const="yes" id="587d5a38" />
<qualified-type-def type-id="b63a8f13" const="yes" id="5897dc23" />
<typedef-decl name="mw_gpu_asset" type-id="7b151417" id="58aa2b2e" />
<class-decl name="mw_blend_space" size-in-bits="256" is-struct="yes" id="58b1a9f0">
<data-member layout-offset-in-bits="0">
<var-decl name="index" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="position" type-id="83214edf" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="cycles" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="seconds" type-id="a0eb0f08" />
</data-member>
</class-decl>
<class-decl name="mw_placement" size-in-bits="128" is-struct="yes" id="5973d1e9">
<data-member layout-offset-in-bits="0">
<var-decl name="position" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="heading_radians" type-id="a6c45d85" />
</data-member>
</class-decl>
<qualified-type-def type-id="eb3a588f" const="yes" id="5b4cd65f" />
<pointer-type-def type-id="58aa2b2e" size-in-bits="64" id="5bbb9dcf" />
<typedef-decl name="mw_task_group" type-id="77db0d67" id="5bd6585c" />
<typedef-decl name="mw_morph_info" type-id="0227b935" id="5c94b9e2" />
<array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="1248" id="5ce5eb91">
<subrange length="39" type-id="f0981eeb" id="ae4a9561" />
</array-type-def>
<pointer-type-def type-id="e01e16a4" size-in-bits="64" id="5d5d818a" />
<qualified-type-def type-id="b74c7da4" const="yes" id="5db49594" />
<pointer-type-def type-id="ff237893" size-in-bits="64" id="5dd70b3b" />
<typedef-decl name="mw_ray" type-id="08386272" id="5e2f749b" />
<pointer-type-def type-id="7136ca0f" size-in-bits="64" id="5e40383f" />
<pointer-type-def type-id="587d5a38" size-in-bits="64" id="5f54ca56" />
<typedef-decl name="mw_blend_space" type-id="58b1a9f0" id="6066dab1" />
<pointer-type-def type-id="83093f33" size-in-bits="64" id="608e545b" />
<function-type size-in-bits="64" id="609191f2">
<parameter type-id="eaa32e2f" />
<parameter type-id="8f92235e" />
<return type-id="48b5725f" />
</function-type>
<class-decl name="mw_asset_info" size-in-bits="896" is-struct="yes" id="610c2e8b">
<data-member layout-offset-in-bits="0">
<var-decl name="file_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="skeleton_hash" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="isa" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="joint_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="palette_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="morph_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="mesh_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="lod_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="352">
<var-decl name="material_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="texture_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="416">
<var-decl name="clip_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="mask_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="480">
<var-decl name="uv_set_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="color_set_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="544">
<var-decl name="meters_per_unit" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="tolerance_meters" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="608">
<var-decl name="rest_bounds" type-id="69d7af8c" />
</data-member>
<data-member layout-offset-in-bits="800">
<var-decl name="forward" type-id="c723f882" />
</data-member>
</class-decl>
<typedef-decl name="mw_foot_state" type-id="63f36a24" id="611196db" />
<pointer-type-def type-id="b2092134" size-in-bits="64" id="625f223a" />
<typedef-decl name="mw_gpu_instance" type-id="0c9b6ed6" id="62b0b445" />
<typedef-decl name="__uint32_t" type-id="f0981eed" id="62f1140c" />
<qualified-type-def type-id="c5aef068" const="yes" id="63462c78" />
<qualified-type-def type-id="fedef0ae" const="yes" id="6362c63e" />
<class-decl name="mw_foot_state" size-in-bits="192" is-struct="yes" id="63f36a24">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="ankle_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="knee_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="hip_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="is_planted" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="progress" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="6ae81b33" size-in-bits="64" id="6462a85b" />
<qualified-type-def type-id="c03d2191" const="yes" id="64758321" />
<typedef-decl name="mw_load_options" type-id="9d7fa6a7" id="64c58c20" />
<function-type size-in-bits="64" id="65c9a2a8">
<parameter type-id="eaa32e2f" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<return type-id="48b5725f" />
</function-type>
<pointer-type-def type-id="2a0c0a44" size-in-bits="64" id="6624b23f" />
<qualified-type-def type-id="c52a5da6" const="yes" id="66880e36" />
<class-decl name="mw_plant_options" size-in-bits="704" is-struct="yes" id="68ad25ea">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="pelvis_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="legs" type-id="337b2d72" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="find_ground" type-id="4130fac4" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="context" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="state" type-id="d3b14aa1" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="smooth_seconds" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="608">
<var-decl name="max_step" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="max_tilt_radians" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="672">
<var-decl name="floor_height" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="e4352d03" size-in-bits="64" id="68b6178b" />
<typedef-decl name="mw_layer_space" type-id="18e2196f" id="68c7e113" />
<typedef-decl name="mw_bounds" type-id="9f56db7f" id="69d7af8c" />
<pointer-type-def type-id="b1bda042" size-in-bits="64" id="6ae81b33" />
<qualified-type-def type-id="a29a8d79" const="yes" id="6dec4ba9" />
<pointer-type-def type-id="e1a01015" size-in-bits="64" id="6df9932d" />
<pointer-type-def type-id="b525946e" size-in-bits="64" id="6e28670c" />
<typedef-decl name="mw_influence_options" type-id="347573e4" id="6f269661" />
<array-type-def dimensions="1" type-id="8f92235e" size-in-bits="128" id="6f6d70c7">
<subrange length="4" type-id="f0981eeb" id="16fe7105" />
</array-type-def>
<class-decl name="mw_blend_point" size-in-bits="320" is-struct="yes" id="6faa7a68">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="position" type-id="83214edf" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="velocity" type-id="b63a8f13" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="cycle_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="083c419c" size-in-bits="64" id="7037f4c7" />
<pointer-type-def type-id="ab41daf2" size-in-bits="64" id="70ab8208" />
<pointer-type-def type-id="b5b565ad" size-in-bits="64" id="70c90c9e" />
<class-decl name="mw_animator" size-in-bits="15872" is-struct="yes" id="7112da8f">
<data-member layout-offset-in-bits="0">
<var-decl name="opaque" type-id="ac5ab595" />
</data-member>
</class-decl>
<qualified-type-def type-id="a1a723bf" const="yes" id="7136ca0f" />
<pointer-type-def type-id="c3b7ba7d" size-in-bits="64" id="713a56f5" />
<qualified-type-def type-id="2515bebf" const="yes" id="71697a4f" />
<pointer-type-def type-id="372c10fc" size-in-bits="64" id="71b26e6e" />
<qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
<pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
<pointer-type-def type-id="f7c97448" size-in-bits="64" id="74223646" />
<qualified-type-def type-id="62b0b445" const="yes" id="743a2cd5" />
<qualified-type-def type-id="55d4d090" const="yes" id="75a753a0" />
<pointer-type-def type-id="609191f2" size-in-bits="64" id="76794904" />
<pointer-type-def type-id="793de9d9" size-in-bits="64" id="76b15d40" />
<typedef-decl name="mw_dual_quaternion" type-id="c83de589" id="77c6a624" />
<class-decl name="mw_task_group" size-in-bits="512" is-struct="yes" id="77db0d67">
<data-member layout-offset-in-bits="0">
<var-decl name="opaque" type-id="ac5ab596" />
</data-member>
</class-decl>
<pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
<pointer-type-def type-id="00f8d242" size-in-bits="64" id="78ff538d" />
<pointer-type-def type-id="beaba07b" size-in-bits="64" id="792d5f83" />
<typedef-decl name="mw_skin_options" type-id="7b156fe2" id="793de9d9" />
<class-decl name="mw_capsule_info" size-in-bits="320" is-struct="yes" id="7998f20a">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="mesh" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="ends" type-id="8cbe4f90" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="radius" type-id="a6c45d85" />
</data-member>
</class-decl>
<class-decl name="mw_gpu_asset" size-in-bits="384" is-struct="yes" id="7b151417">
<data-member layout-offset-in-bits="0">
<var-decl name="asset" type-id="b1cf45f7" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="texels" type-id="e78d9f8b" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="row_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="most_influences" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="cut_vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="max_dropped_weight" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="mesh_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="clip_bytes" type-id="9c313c2d" />
</data-member>
</class-decl>
<class-decl name="mw_skin_options" size-in-bits="1024" is-struct="yes" id="7b156fe2">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="first_vertex" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="positions" type-id="c03d2191" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="normals" type-id="c03d2191" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="tangents" type-id="c03d2191" />
</data-member>
<data-member layout-offset-in-bits="704">
<var-decl name="uvs" type-id="c03d2191" />
</data-member>
<data-member layout-offset-in-bits="896">
<var-decl name="packing" type-id="d7490964" />
</data-member>
</class-decl>
<pointer-type-def type-id="bbf92eb8" size-in-bits="64" id="7b444fd6" />
<pointer-type-def type-id="0b0c6832" size-in-bits="64" id="7c87ddc8" />
<qualified-type-def type-id="c4a2f3f7" const="yes" id="7c98f8a7" />
<class-decl name="mw_moving_pose" size-in-bits="192" is-struct="yes" id="7eab8688">
<data-member layout-offset-in-bits="0">
<var-decl name="pose" type-id="5f54ca56" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="other" type-id="5f54ca56" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="other_seconds" type-id="a0eb0f08" />
</data-member>
</class-decl>
<qualified-type-def type-id="793de9d9" const="yes" id="7fe1efa9" />
<class-decl name="mw_gpu_item" size-in-bits="896" is-struct="yes" id="7ff852c2">
<data-member layout-offset-in-bits="0">
<var-decl name="instance" type-id="62b0b445" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="result" type-id="f7afb8f6" />
</data-member>
<data-member layout-offset-in-bits="704">
<var-decl name="asset" type-id="b1cf45f7" />
</data-member>
<data-member layout-offset-in-bits="768">
<var-decl name="hidden_words" type-id="713a56f5" />
</data-member>
<data-member layout-offset-in-bits="832">
<var-decl name="hidden_word_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="864">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="5897dc23" size-in-bits="64" id="800f622b" />
<qualified-type-def type-id="9d669ffd" const="yes" id="80165b0d" />
<class-decl name="mw_aim_options" size-in-bits="512" is-struct="yes" id="80b4837a">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="target" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="forward" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="up" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="pole" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="480">
<var-decl name="max_radians" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
<class-decl name="mw_lod_info" size-in-bits="320" is-struct="yes" id="82f684a6">
<data-member layout-offset-in-bits="0">
<var-decl name="indices" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="index_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="index_size_bytes" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="submesh_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="joint_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="palette_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="error_meters" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="c89cd3c8" size-in-bits="64" id="83093f33" />
<array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="64" id="83214edf">
<subrange length="2" type-id="f0981eeb" id="52efc4ef" />
</array-type-def>
<pointer-type-def type-id="dfef73d4" size-in-bits="64" id="83f398da" />
<pointer-type-def type-id="66880e36" size-in-bits="64" id="842e3614" />
<qualified-type-def type-id="d16a9a67" const="yes" id="84dd2057" />
<class-decl name="mw_leg" size-in-bits="128" is-struct="yes" id="85bb0d0a">
<data-member layout-offset-in-bits="0">
<var-decl name="hip_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="knee_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="ankle_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="toe_joint" type-id="8f92235e" />
</data-member>
</class-decl>
<array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="128" id="87305fb5">
<subrange length="4" type-id="f0981eeb" id="16fe7105" />
</array-type-def>
<typedef-decl name="mw_scheduler" type-id="04c0033b" id="87c3fb7e" />
<pointer-type-def type-id="e457c738" size-in-bits="64" id="882e6156" />
<qualified-type-def type-id="3ab60ff3" const="yes" id="885a5003" />
<pointer-type-def type-id="6362c63e" size-in-bits="64" id="887dd17c" />
<typedef-decl name="mw_map_use" type-id="ddbdad34" id="88932949" />
<qualified-type-def type-id="093a3150" const="yes" id="890554a0" />
<typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
<typedef-decl name="mw_texel" type-id="22b0a4c2" id="8be85d33" />
<pointer-type-def type-id="e621ab6f" size-in-bits="64" id="8c009d9f" />
<typedef-decl name="mw_clip_weight" type-id="22b2ba49" id="8ca085e8" />
<array-type-def dimensions="2" type-id="a6c45d85" size-in-bits="192" id="8cbe4f90">
<subrange length="2" type-id="f0981eeb" id="52efc4ef" />
<subrange length="3" type-id="f0981eeb" id="56f209d2" />
</array-type-def>
<class-decl name="mw_influence_report" size-in-bits="128" is-struct="yes" id="8cfe3550">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="most_influences" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="cut_vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="max_dropped_weight" type-id="a6c45d85" />
</data-member>
</class-decl>
<class-decl name="mw_shape_info" size-in-bits="192" is-struct="yes" id="8dd14430">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="morph" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="first_vertex" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="vertex_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="moved_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="6dec4ba9" size-in-bits="64" id="8dfadf39" />
<class-decl name="mw_crowd_options" size-in-bits="1152" is-struct="yes" id="8ec3706a">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="capacity" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="assets" type-id="5d5d818a" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="asset_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="layout" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="pool" type-id="0b0c6832" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="scheduler" type-id="6e28670c" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="arena_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="max_pose_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="buffers" type-id="445b9d74" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="frames_in_flight" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="544">
<var-decl name="stores" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="share_step_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="skin_flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="672">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="704">
<var-decl name="on_event" type-id="78ff538d" />
</data-member>
<data-member layout-offset-in-bits="768">
<var-decl name="event_context" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="832">
<var-decl name="allocator" type-id="445b9d74" />
</data-member>
<data-member layout-offset-in-bits="896">
<var-decl name="change_counter_base" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="960">
<var-decl name="flags" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="1024">
<var-decl name="max_mesh_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="1056">
<var-decl name="max_preset_morphs" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="1088">
<var-decl name="max_edit_state_bytes" type-id="9c313c2d" />
</data-member>
</class-decl>
<array-type-def dimensions="1" type-id="c03d2191" size-in-bits="384" id="8f1cee86">
<subrange length="2" type-id="f0981eeb" id="52efc4ef" />
</array-type-def>
<qualified-type-def type-id="64c58c20" const="yes" id="8f781710" />
<typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
<typedef-decl name="mw_asset_options" type-id="9b018c7b" id="8fc6f686" />
<pointer-type-def type-id="8f92235e" size-in-bits="64" id="90421557" />
<pointer-type-def type-id="b63a8f13" size-in-bits="64" id="92d3878a" />
<class-decl name="mw_pose" is-struct="yes" id="92f1b0b3" is-declaration-only="yes">
      </class-decl>
<class-decl name="mw_clip_moment" size-in-bits="128" is-struct="yes" id="959acd8d">
<data-member layout-offset-in-bits="0">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="weight" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
</class-decl>
<qualified-type-def type-id="6066dab1" const="yes" id="959dcca1" />
<class-decl name="mw_crowd" is-struct="yes" id="9853d323" is-declaration-only="yes">
      </class-decl>
<pointer-type-def type-id="63462c78" size-in-bits="64" id="9977c516" />
<pointer-type-def type-id="d16a9a67" size-in-bits="64" id="99c3b69c" />
<typedef-decl name="mw_gpu_batch_options" type-id="fc56958e" id="99f4ee5f" />
<function-type size-in-bits="64" id="9acabfea">
<parameter type-id="eaa32e2f" />
<parameter type-id="2c788136" />
<parameter type-id="5dd70b3b" />
<return type-id="48b5725f" />
</function-type>
<pointer-type-def type-id="e3bab336" size-in-bits="64" id="9ae7f514" />
<class-decl name="mw_asset_options" size-in-bits="256" is-struct="yes" id="9b018c7b">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="max_memory_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="isa" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="allocator" type-id="445b9d74" />
</data-member>
</class-decl>
<qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
<class-decl name="mw_matrix" size-in-bits="384" is-struct="yes" id="9b67ae0b">
<data-member layout-offset-in-bits="0">
<var-decl name="rows" type-id="3ab0a060" />
</data-member>
</class-decl>
<typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
<typedef-decl name="mw_event" type-id="edc4a80a" id="9c9cad43" />
<typedef-decl name="mw_plant_state" type-id="3b446bc9" id="9ca3c5dc" />
<type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
<typedef-decl name="mw_mesh_info" type-id="583d2734" id="9d669ffd" />
<class-decl name="mw_load_options" size-in-bits="192" is-struct="yes" id="9d7fa6a7">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="mask_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="masks" type-id="1bb4a3ad" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="transition" type-id="43246ab5" />
</data-member>
</class-decl>
<typedef-decl name="mw_task_function" type-id="e09cdd5a" id="9dda3c99" />
<qualified-type-def type-id="a04efa37" const="yes" id="9dddcd87" />
<class-decl name="mw_gpu_asset_options" size-in-bits="384" is-struct="yes" id="9df38be6">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="skin_flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="uv_set" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="clip_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="clips" type-id="a6798dcc" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="edit" type-id="37e72ccf" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="edit_input" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="edit_stage" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="352">
<var-decl name="frames_per_second" type-id="a6c45d85" />
</data-member>
</class-decl>
<typedef-decl name="mw_gpu_draw" type-id="f86d0b37" id="9f549984" />
<class-decl name="mw_bounds" size-in-bits="192" is-struct="yes" id="9f56db7f">
<data-member layout-offset-in-bits="0">
<var-decl name="min" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="max" type-id="c723f882" />
</data-member>
</class-decl>
<qualified-type-def type-id="ad3c1cbe" const="yes" id="9fa04c4e" />
<typedef-decl name="mw_gpu_asset_options" type-id="9df38be6" id="a04efa37" />
<type-decl name="double" size-in-bits="64" id="a0eb0f08" />
<typedef-decl name="mw_placement" type-id="5973d1e9" id="a0fe830c" />
<typedef-decl name="mw_pool" type-id="b9fae874" id="a1a723bf" />
<pointer-type-def type-id="ad8818e6" size-in-bits="64" id="a1b2613b" />
<qualified-type-def type-id="40e1ed31" const="yes" id="a21c5da1" />
<typedef-decl name="mw_result" type-id="175d3837" id="a27efee8" />
<typedef-decl name="mw_material_info" type-id="b8556c48" id="a29a8d79" />
<pointer-type-def type-id="1a4c2617" size-in-bits="64" id="a2e03207" />
<qualified-type-def type-id="eba44c47" const="yes" id="a31eac17" />
<typedef-decl name="mw_layout" type-id="ad19f7d7" id="a5056773" />
<pointer-type-def type-id="84dd2057" size-in-bits="64" id="a51a24c7" />
<class-decl name="mw_allocator" size-in-bits="192" is-struct="yes" id="a59417d7">
<data-member layout-offset-in-bits="0">
<var-decl name="allocate" type-id="71b26e6e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="release" type-id="1f6ac5aa" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="context" type-id="eaa32e2f" />
</data-member>
</class-decl>
<class-decl name="mw_packing" size-in-bits="128" is-struct="yes" id="a595d811">
<data-member layout-offset-in-bits="0">
<var-decl name="center" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="scale" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="bdd023fd" size-in-bits="64" id="a5a86b75" />
<class-decl name="mw_skinned_positions" size-in-bits="448" is-struct="yes" id="a5d16949">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="data" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="size_bytes" type-id="b59d7dce" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="stride_bytes" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="format" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="packing" type-id="d7490964" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="bounds" type-id="e06af6a2" />
</data-member>
</class-decl>
<pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
<pointer-type-def type-id="b9930aae" size-in-bits="64" id="a6798dcc" />
<type-decl name="float" size-in-bits="32" id="a6c45d85" />
<class-decl name="mw_gpu_batch" is-struct="yes" id="a751534f" is-declaration-only="yes">
      </class-decl>
<typedef-decl name="mw_joint_info" type-id="2051b6cb" id="a82c2270" />
<type-decl name="char" size-in-bits="8" id="a84c031d" />
<qualified-type-def type-id="5c94b9e2" const="yes" id="ab41daf2" />
<union-decl name="__anonymous_union__" size-in-bits="15872" is-anonymous="yes" id="ac5ab595">
<data-member>
<var-decl name="bytes" type-id="d83719a0" />
</data-member>
<data-member>
<var-decl name="alignment" type-id="a0eb0f08" />
</data-member>
<data-member>
<var-decl name="pointer_alignment" type-id="eaa32e2f" />
</data-member>
</union-decl>
<union-decl name="__anonymous_union__" size-in-bits="512" is-anonymous="yes" id="ac5ab596">
<data-member>
<var-decl name="bytes" type-id="b1888bf8" />
</data-member>
<data-member>
<var-decl name="alignment" type-id="9c313c2d" />
</data-member>
</union-decl>
<enum-decl name="mw_layout" id="ad19f7d7">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_LAYOUT_POSITION_NORMAL" value="0" />
<enumerator name="MW_LAYOUT_POSITION" value="1" />
<enumerator name="MW_LAYOUT_POSITION_NORMAL_UV" value="2" />
<enumerator name="MW_LAYOUT_POSITION_NORMAL_TANGENT" value="3" />
<enumerator name="MW_LAYOUT_PACKED" value="4" />
<enumerator name="MW_LAYOUT_PACKED_TANGENT" value="5" />
</enum-decl>
<typedef-decl name="mw_pool_options" type-id="3ebe2bc9" id="ad3c1cbe" />
<pointer-type-def type-id="9fa04c4e" size-in-bits="64" id="ad58416c" />
<typedef-decl name="mw_raycast_hit" type-id="52b7b1db" id="ad8818e6" />
<pointer-type-def type-id="6066dab1" size-in-bits="64" id="af45ba96" />
<qualified-type-def type-id="0ce4f106" const="yes" id="affb2516" />
<pointer-type-def type-id="219e80ee" size-in-bits="64" id="b084b48c" />
<pointer-type-def type-id="b887251e" size-in-bits="64" id="b0bf90dc" />
<typedef-decl name="mw_reach_options" type-id="bcb04860" id="b10a46e1" />
<array-type-def dimensions="1" type-id="002ac4a6" size-in-bits="512" id="b1888bf8">
<subrange length="64" type-id="f0981eeb" id="b10be967" />
</array-type-def>
<typedef-decl name="mw_crowd" type-id="9853d323" id="b1bda042" />
<pointer-type-def type-id="7c98f8a7" size-in-bits="64" id="b1cf45f7" />
<qualified-type-def type-id="77c6a624" const="yes" id="b2092134" />
<class-decl name="mw_play_options" size-in-bits="320" is-struct="yes" id="b3639e4d">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="speed" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="wrap" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="fade_seconds" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="layer" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<class-decl name="mw_stream" size-in-bits="192" is-struct="yes" id="b435d4be">
<data-member layout-offset-in-bits="0">
<var-decl name="data" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="size_bytes" type-id="b59d7dce" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="stride_bytes" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="format" type-id="8f92235e" />
</data-member>
</class-decl>
<qualified-type-def type-id="87c3fb7e" const="yes" id="b525946e" />
<qualified-type-def type-id="24cf234d" const="yes" id="b53280bd" />
<pointer-type-def type-id="29fd97b1" size-in-bits="64" id="b535a901" />
<typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
<typedef-decl name="mw_blend_point" type-id="6faa7a68" id="b5b565ad" />
<typedef-decl name="mw_motion" type-id="3800892c" id="b63a8f13" />
<qualified-type-def type-id="4c43e78b" const="yes" id="b70bc6db" />
<typedef-decl name="mw_asset_info" type-id="610c2e8b" id="b74c7da4" />
<qualified-type-def type-id="4a6582df" const="yes" id="b7f7bcaf" />
<class-decl name="mw_material_info" size-in-bits="3392" is-struct="yes" id="b8556c48">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="base_color" type-id="87305fb5" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="textures" type-id="2f8b211b" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="480">
<var-decl name="alpha_mode" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="alpha_cutoff" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="544">
<var-decl name="shading" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="metalness" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="608">
<var-decl name="roughness" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="emissive" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="736">
<var-decl name="normal_scale" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="768">
<var-decl name="occlusion_strength" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="800">
<var-decl name="uses" type-id="44e8851e" />
</data-member>
</class-decl>
<qualified-type-def type-id="0750dcae" const="yes" id="b887251e" />
<pointer-type-def type-id="e52891d0" size-in-bits="64" id="b8ddcc8e" />
<typedef-decl name="mw_clip_moment" type-id="959acd8d" id="b94f6724" />
<qualified-type-def type-id="8f92235e" const="yes" id="b9930aae" />
<class-decl name="mw_pool" is-struct="yes" id="b9fae874" is-declaration-only="yes">
      </class-decl>
<qualified-type-def type-id="8ca085e8" const="yes" id="bbf92eb8" />
<pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
<pointer-type-def type-id="9dda3c99" size-in-bits="64" id="bc6b033a" />
<class-decl name="mw_reach_options" size-in-bits="352" is-struct="yes" id="bcb04860">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="start_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="middle_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="end_joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="target" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="pole" type-id="c723f882" />
</data-member>
</class-decl>
<pointer-type-def type-id="a21c5da1" size-in-bits="64" id="bda741d1" />
<qualified-type-def type-id="57d92cad" const="yes" id="bdd023fd" />
<qualified-type-def type-id="fc4d85ab" const="yes" id="beaba07b" />
<typedef-decl name="mw_stream" type-id="b435d4be" id="c03d2191" />
<pointer-type-def type-id="75a753a0" size-in-bits="64" id="c068823e" />
<class-decl name="mw_spring_options" size-in-bits="384" is-struct="yes" id="c1c577c2">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="max_substeps" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="state" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="state_bytes" type-id="b59d7dce" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="wind" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="352">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<class-decl name="mw_step" size-in-bits="192" is-struct="yes" id="c2e5d0cc">
<data-member layout-offset-in-bits="0">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="wrap" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="from_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="to_seconds" type-id="a0eb0f08" />
</data-member>
</class-decl>
<qualified-type-def type-id="9c313c2d" const="yes" id="c3b7ba7d" />
<class-decl name="mw_detail_policy" size-in-bits="256" is-struct="yes" id="c432434a">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="max_interval" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="max_error_pixels" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="full_rate_pixels" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="share_below_pixels" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="hysteresis" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="mw_asset" type-id="1e972ada" id="c4a2f3f7" />
<pointer-type-def type-id="4047dcbe" size-in-bits="64" id="c5203cfc" />
<typedef-decl name="mw_gpu_batch" type-id="a751534f" id="c52a5da6" />
<typedef-decl name="mw_event_info" type-id="cc123fbb" id="c5aef068" />
<array-type-def dimensions="1" type-id="a6c45d85" size-in-bits="96" id="c723f882">
<subrange length="3" type-id="f0981eeb" id="56f209d2" />
</array-type-def>
<qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
<class-decl name="mw_layer_state" size-in-bits="320" is-struct="yes" id="c8160c99">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="duration_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="speed" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="share" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="is_finished" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="mw_mask" type-id="4886e30e" id="c8232cc5" />
<class-decl name="mw_dual_quaternion" size-in-bits="640" is-struct="yes" id="c83de589">
<data-member layout-offset-in-bits="0">
<var-decl name="real" type-id="87305fb5" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="dual" type-id="87305fb5" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="stretch" type-id="55d4d090" />
</data-member>
</class-decl>
<type-decl name="bool" size-in-bits="8" id="c894953d" />
<typedef-decl name="mw_pose" type-id="92f1b0b3" id="c89cd3c8" />
<pointer-type-def type-id="80165b0d" size-in-bits="64" id="ca317e65" />
<class-decl name="mw_event_info" size-in-bits="320" is-struct="yes" id="cc123fbb">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="duration_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="payload" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="value" type-id="a0eb0f08" />
</data-member>
</class-decl>
<class-decl name="mw_crowd_statistics" size-in-bits="832" is-struct="yes" id="cd0a5507">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="instance_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="hidden_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="updated_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="shared_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="skipped_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="starved_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="slowed_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="vertices_launched" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="tasks_stolen" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="wait_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="frame_count" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="held_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="peak_arena_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="704">
<var-decl name="allocated_bytes" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="768">
<var-decl name="is_streaming" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="800">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<qualified-type-def type-id="5bd6585c" const="yes" id="ce476e4c" />
<pointer-type-def type-id="885a5003" size-in-bits="64" id="cf2c308b" />
<typedef-decl name="mw_detail" type-id="1f3c347f" id="cfdefd58" />
<pointer-type-def type-id="0448ea58" size-in-bits="64" id="d05bbeb1" />
<qualified-type-def type-id="8be85d33" const="yes" id="d0d48503" />
<typedef-decl name="mw_moving_pose" type-id="7eab8688" id="d0fc6f61" />
<pointer-type-def type-id="36dded58" size-in-bits="64" id="d15cca76" />
<typedef-decl name="mw_world_placement" type-id="26176426" id="d16a9a67" />
<class-decl name="mw_clip_info" size-in-bits="704" is-struct="yes" id="d3353115">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="duration_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="frames_per_second" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="frame_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="event_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="288">
<var-decl name="max_error_meters" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="bounds" type-id="69d7af8c" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="travel" type-id="b63a8f13" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="travel_per_second" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="672">
<var-decl name="between_error_meters" type-id="a6c45d85" />
</data-member>
</class-decl>
<pointer-type-def type-id="7fe1efa9" size-in-bits="64" id="d3ac0b39" />
<pointer-type-def type-id="9ca3c5dc" size-in-bits="64" id="d3b14aa1" />
<pointer-type-def type-id="b53280bd" size-in-bits="64" id="d5806db5" />
<pointer-type-def type-id="611196db" size-in-bits="64" id="d694e722" />
<typedef-decl name="mw_packing" type-id="a595d811" id="d7490964" />
<array-type-def dimensions="1" type-id="002ac4a6" size-in-bits="15872" id="d83719a0">
<subrange length="1984" type-id="f0981eeb" id="50213623" />
</array-type-def>
<enum-decl name="mw_isa" id="d8edbe44">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_ISA_AUTO" value="0" />
<enumerator name="MW_ISA_SCALAR" value="1" />
<enumerator name="MW_ISA_SSE2" value="2" />
<enumerator name="MW_ISA_AVX2" value="3" />
<enumerator name="MW_ISA_NEON" value="4" />
<enumerator name="MW_ISA_AVX512" value="5" />
</enum-decl>
<typedef-decl name="mw_isa" type-id="d8edbe44" id="da0c57b8" />
<pointer-type-def type-id="2b9ed132" size-in-bits="64" id="dae9749d" />
<pointer-type-def type-id="17e91517" size-in-bits="64" id="dbd56396" />
<class-decl name="mw_map_use" size-in-bits="320" is-struct="yes" id="ddbdad34">
<data-member layout-offset-in-bits="0">
<var-decl name="uv_set" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="wraps" type-id="337c1cdd" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="transform" type-id="8cbe4f90" />
</data-member>
</class-decl>
<pointer-type-def type-id="0b91194b" size-in-bits="64" id="df363ba6" />
<class-decl name="mw_socket" size-in-bits="416" is-struct="yes" id="dfe2b29f">
<data-member layout-offset-in-bits="0">
<var-decl name="joint" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="matrix" type-id="55d4d090" />
</data-member>
</class-decl>
<qualified-type-def type-id="9f549984" const="yes" id="dfef73d4" />
<qualified-type-def type-id="b1cf45f7" const="yes" id="e01e16a4" />
<pointer-type-def type-id="1efe5c3c" size-in-bits="64" id="e06af6a2" />
<function-type size-in-bits="64" id="e09cdd5a">
<parameter type-id="eaa32e2f" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<return type-id="48b5725f" />
</function-type>
<typedef-decl name="mw_morph_weight" type-id="08acd069" id="e0b0f1c2" />
<qualified-type-def type-id="4a3a51e5" const="yes" id="e1a01015" />
<pointer-type-def type-id="477b6871" size-in-bits="64" id="e2454741" />
<qualified-type-def type-id="8fc6f686" const="yes" id="e3bab336" />
<qualified-type-def type-id="482f1773" const="yes" id="e4352d03" />
<qualified-type-def type-id="3f45e208" const="yes" id="e457c738" />
<qualified-type-def type-id="3547d900" const="yes" id="e52891d0" />
<enum-decl name="mw_status" id="e5d032f7">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_OK" value="0" />
<enumerator name="MW_ERROR_ARGUMENT" value="1" />
<enumerator name="MW_ERROR_MEMORY" value="2" />
<enumerator name="MW_ERROR_SYSTEM" value="3" />
<enumerator name="MW_ERROR_NOT_MARROW" value="4" />
<enumerator name="MW_ERROR_TRUNCATED" value="5" />
<enumerator name="MW_ERROR_CORRUPT" value="6" />
<enumerator name="MW_ERROR_UNSUPPORTED" value="7" />
<enumerator name="MW_ERROR_LIMIT" value="8" />
<enumerator name="MW_ERROR_MISMATCH" value="9" />
<enumerator name="MW_ERROR_STATE" value="10" />
<enumerator name="MW_ERROR_SOURCE" value="11" />
<enumerator name="MW_ERROR_CANCELLED" value="12" />
<enumerator name="MW_STATUS_FORCE_32_BITS" value="2147483647" />
</enum-decl>
<qualified-type-def type-id="99f4ee5f" const="yes" id="e621ab6f" />
<qualified-type-def type-id="83093f33" const="yes" id="e6a245c8" />
<pointer-type-def type-id="d0d48503" size-in-bits="64" id="e78d9f8b" />
<typedef-decl name="mw_wrap" type-id="55385e2d" id="e8609791" />
<array-type-def dimensions="1" type-id="a0eb0f08" size-in-bits="192" id="ea00fd49">
<subrange length="3" type-id="f0981eeb" id="56f209d2" />
</array-type-def>
<pointer-type-def type-id="188a2d63" size-in-bits="64" id="ea8549eb" />
<pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
<typedef-decl name="mw_transform" type-id="f32973d6" id="eb3a588f" />
<typedef-decl name="mw_binding_info" type-id="2fb55e28" id="eba44c47" />
<pointer-type-def type-id="55d4d090" size-in-bits="64" id="ec0cda0b" />
<class-decl name="mw_event" size-in-bits="448" is-struct="yes" id="edc4a80a">
<data-member layout-offset-in-bits="0">
<var-decl name="name" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="clip" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="index" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="weight" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="layer" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="duration_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="value" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="payload" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
</class-decl>
<qualified-type-def type-id="b94f6724" const="yes" id="ee0b7914" />
<pointer-type-def type-id="71697a4f" size-in-bits="64" id="ee0bacff" />
<function-type size-in-bits="64" id="ee2ac385">
<parameter type-id="eaa32e2f" />
<parameter type-id="8f92235e" />
<parameter type-id="f380c56d" />
<parameter type-id="bc6b033a" />
<parameter type-id="eaa32e2f" />
<parameter type-id="8f92235e" />
<return type-id="48b5725f" />
</function-type>
<class-decl name="mw_edit" size-in-bits="704" is-struct="yes" id="ee655502">
<data-member layout-offset-in-bits="0">
<var-decl name="pose" type-id="83093f33" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="asset" type-id="b1cf45f7" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="input" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="root" type-id="c068823e" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="time_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="instance" type-id="2c788136" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="elapsed_seconds" type-id="a0eb0f08" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="state" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="state_bytes" type-id="b59d7dce" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="error" type-id="3d44c40e" />
</data-member>
</class-decl>
<class-decl name="mw_transition" is-struct="yes" id="ee98b8e5" is-declaration-only="yes">
      </class-decl>
<class-decl name="mw_instance" size-in-bits="64" is-struct="yes" id="efdc6869">
<data-member layout-offset-in-bits="0">
<var-decl name="index" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="generation" type-id="8f92235e" />
</data-member>
</class-decl>
<type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
<type-decl name="unsigned int" size-in-bits="32" id="f0981eed" />
<pointer-type-def type-id="b94f6724" size-in-bits="64" id="f119498d" />
<pointer-type-def type-id="2c788136" size-in-bits="64" id="f145c6b1" />
<pointer-type-def type-id="06637bc9" size-in-bits="64" id="f19c0659" />
<class-decl name="mw_thread_statistics" size-in-bits="256" is-struct="yes" id="f25cf86c">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="is_worker" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="tasks_run" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="tasks_stolen" type-id="9c313c2d" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="busy_seconds" type-id="a0eb0f08" />
</data-member>
</class-decl>
<class-decl name="mw_transform" size-in-bits="320" is-struct="yes" id="f32973d6">
<data-member layout-offset-in-bits="0">
<var-decl name="translation" type-id="c723f882" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="rotation" type-id="87305fb5" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="scale" type-id="c723f882" />
</data-member>
</class-decl>
<pointer-type-def type-id="e6a245c8" size-in-bits="64" id="f37402c6" />
<typedef-decl name="mw_priority" type-id="494246b1" id="f380c56d" />
<pointer-type-def type-id="50fce25c" size-in-bits="64" id="f4187fc2" />
<pointer-type-def type-id="3e306a24" size-in-bits="64" id="f436f40a" />
<pointer-type-def type-id="743a2cd5" size-in-bits="64" id="f694d56d" />
<typedef-decl name="mw_capsule_info" type-id="7998f20a" id="f737273d" />
<pointer-type-def type-id="486e54d8" size-in-bits="64" id="f7afb8f6" />
<pointer-type-def type-id="c4a2f3f7" size-in-bits="64" id="f7c97448" />
<class-decl name="mw_gpu_draw" size-in-bits="256" is-struct="yes" id="f86d0b37">
<data-member layout-offset-in-bits="0">
<var-decl name="asset" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="lod" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="submesh" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="96">
<var-decl name="material" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="first_index" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="index_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="first_instance" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="instance_count" type-id="8f92235e" />
</data-member>
</class-decl>
<pointer-type-def type-id="ee0b7914" size-in-bits="64" id="fa0fdc9a" />
<typedef-decl name="mw_aim_options" type-id="80b4837a" id="fc4d85ab" />
<class-decl name="mw_gpu_batch_options" size-in-bits="256" is-struct="yes" id="fc56958e">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="capacity" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="assets" type-id="5d5d818a" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="asset_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="160">
<var-decl name="max_result_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="max_row_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="224">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
</class-decl>
<qualified-type-def type-id="a82c2270" const="yes" id="fe1d0620" />
<typedef-decl name="mw_mask_info" type-id="1bf76ad7" id="fedef0ae" />
<typedef-decl name="mw_leg" type-id="85bb0d0a" id="ff145a0b" />
<qualified-type-def type-id="9c9cad43" const="yes" id="ff237893" />
<function-decl name="mw_animator_advance" size-in-bits="64" elf-symbol-id="mw_animator_advance">
<parameter type-id="523b4fe7" />
<parameter type-id="a0eb0f08" />
<parameter type-id="7037f4c7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="92d3878a" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_copy" size-in-bits="64" elf-symbol-id="mw_animator_copy">
<parameter type-id="523b4fe7" />
<parameter type-id="882e6156" />
<return type-id="48b5725f" />
</function-decl>
<function-decl name="mw_animator_evaluate" size-in-bits="64" elf-symbol-id="mw_animator_evaluate">
<parameter type-id="882e6156" />
<parameter type-id="a0eb0f08" />
<parameter type-id="83093f33" />
<parameter type-id="f37402c6" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_get_asset" size-in-bits="64" elf-symbol-id="mw_animator_get_asset">
<parameter type-id="882e6156" />
<return type-id="b1cf45f7" />
</function-decl>
<function-decl name="mw_animator_get_blend_space" size-in-bits="64" elf-symbol-id="mw_animator_get_blend_space">
<parameter type-id="882e6156" />
<parameter type-id="8f92235e" />
<parameter type-id="af45ba96" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_get_curve" size-in-bits="64" elf-symbol-id="mw_animator_get_curve">
<parameter type-id="882e6156" />
<parameter type-id="80f4b756" />
<parameter type-id="361f7a7d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_get_single_clip" size-in-bits="64" elf-symbol-id="mw_animator_get_single_clip">
<parameter type-id="882e6156" />
<parameter type-id="a0eb0f08" />
<parameter type-id="90421557" />
<parameter type-id="7408d286" />
<return type-id="c894953d" />
</function-decl>
<function-decl name="mw_animator_get_transition" size-in-bits="64" elf-symbol-id="mw_animator_get_transition">
<parameter type-id="882e6156" />
<return type-id="b0bf90dc" />
</function-decl>
<function-decl name="mw_animator_init" size-in-bits="64" elf-symbol-id="mw_animator_init">
<parameter type-id="523b4fe7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_list_active_events" size-in-bits="64" elf-symbol-id="mw_animator_list_active_events">
<parameter type-id="882e6156" />
<parameter type-id="7037f4c7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_load" size-in-bits="64" elf-symbol-id="mw_animator_load">
<parameter type-id="523b4fe7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="140c904e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_play" size-in-bits="64" elf-symbol-id="mw_animator_play">
<parameter type-id="523b4fe7" />
<parameter type-id="b084b48c" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_play_blend" size-in-bits="64" elf-symbol-id="mw_animator_play_blend">
<parameter type-id="523b4fe7" />
<parameter type-id="b084b48c" />
<parameter type-id="7b444fd6" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_play_blend_space" size-in-bits="64" elf-symbol-id="mw_animator_play_blend_space">
<parameter type-id="523b4fe7" />
<parameter type-id="b084b48c" />
<parameter type-id="8f92235e" />
<parameter type-id="bc47ccdc" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_read_layer" size-in-bits="64" elf-symbol-id="mw_animator_read_layer">
<parameter type-id="882e6156" />
<parameter type-id="8f92235e" />
<parameter type-id="d05bbeb1" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_retarget" size-in-bits="64" elf-symbol-id="mw_animator_retarget">
<parameter type-id="523b4fe7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_save" size-in-bits="64" elf-symbol-id="mw_animator_save">
<parameter type-id="882e6156" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="78c01427" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_asset" size-in-bits="64" elf-symbol-id="mw_animator_set_asset">
<parameter type-id="523b4fe7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_blend" size-in-bits="64" elf-symbol-id="mw_animator_set_blend">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="7b444fd6" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_blend_position" size-in-bits="64" elf-symbol-id="mw_animator_set_blend_position">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="bc47ccdc" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_layer" size-in-bits="64" elf-symbol-id="mw_animator_set_layer">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_layer_mask" size-in-bits="64" elf-symbol-id="mw_animator_set_layer_mask">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="1bb4a3ad" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_layer_space" size-in-bits="64" elf-symbol-id="mw_animator_set_layer_space">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="68c7e113" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_speed" size-in-bits="64" elf-symbol-id="mw_animator_set_speed">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_set_time" size-in-bits="64" elf-symbol-id="mw_animator_set_time">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_stop" size-in-bits="64" elf-symbol-id="mw_animator_stop">
<parameter type-id="523b4fe7" />
<parameter type-id="8f92235e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_transition_from" size-in-bits="64" elf-symbol-id="mw_animator_transition_from">
<parameter type-id="523b4fe7" />
<parameter type-id="882e6156" />
<parameter type-id="a6c45d85" />
<parameter type-id="43246ab6" />
<parameter type-id="f37402c6" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_animator_transition_from_pose" size-in-bits="64" elf-symbol-id="mw_animator_transition_from_pose">
<parameter type-id="523b4fe7" />
<parameter type-id="e2454741" />
<parameter type-id="a6c45d85" />
<parameter type-id="43246ab6" />
<parameter type-id="f37402c6" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_attach" size-in-bits="64" elf-symbol-id="mw_asset_attach">
<parameter type-id="b1cf45f7" />
<parameter type-id="b8ddcc8e" />
<parameter type-id="8f92235e" />
<parameter type-id="74223646" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_close" size-in-bits="64" elf-symbol-id="mw_asset_close">
<parameter type-id="f7c97448" />
<return type-id="48b5725f" />
</function-decl>
<function-decl name="mw_asset_count_blend_spaces" size-in-bits="64" elf-symbol-id="mw_asset_count_blend_spaces">
<parameter type-id="b1cf45f7" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_count_capsules" size-in-bits="64" elf-symbol-id="mw_asset_count_capsules">
<parameter type-id="b1cf45f7" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_count_shapes" size-in-bits="64" elf-symbol-id="mw_asset_count_shapes">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_find_blend_space" size-in-bits="64" elf-symbol-id="mw_asset_find_blend_space">
<parameter type-id="b1cf45f7" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_find_clip" size-in-bits="64" elf-symbol-id="mw_asset_find_clip">
<parameter type-id="b1cf45f7" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_find_joint" size-in-bits="64" elf-symbol-id="mw_asset_find_joint">
<parameter type-id="b1cf45f7" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_find_mask" size-in-bits="64" elf-symbol-id="mw_asset_find_mask">
<parameter type-id="b1cf45f7" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_find_mesh" size-in-bits="64" elf-symbol-id="mw_asset_find_mesh">
<parameter type-id="b1cf45f7" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_find_morph" size-in-bits="64" elf-symbol-id="mw_asset_find_morph">
<parameter type-id="b1cf45f7" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_get_binding" size-in-bits="64" elf-symbol-id="mw_asset_get_binding">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="06492407" />
</function-decl>
<function-decl name="mw_asset_get_clip" size-in-bits="64" elf-symbol-id="mw_asset_get_clip">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="f436f40a" />
</function-decl>
<function-decl name="mw_asset_get_event" size-in-bits="64" elf-symbol-id="mw_asset_get_event">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<return type-id="9977c516" />
</function-decl>
<function-decl name="mw_asset_get_info" size-in-bits="64" elf-symbol-id="mw_asset_get_info">
<parameter type-id="b1cf45f7" />
<return type-id="4147ba1a" />
</function-decl>
<function-decl name="mw_asset_get_joint" size-in-bits="64" elf-symbol-id="mw_asset_get_joint">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="11b081be" />
</function-decl>
<function-decl name="mw_asset_get_lod" size-in-bits="64" elf-symbol-id="mw_asset_get_lod">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="b535a901" />
</function-decl>
<function-decl name="mw_asset_get_mask" size-in-bits="64" elf-symbol-id="mw_asset_get_mask">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="887dd17c" />
</function-decl>
<function-decl name="mw_asset_get_material" size-in-bits="64" elf-symbol-id="mw_asset_get_material">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="8dfadf39" />
</function-decl>
<function-decl name="mw_asset_get_mesh" size-in-bits="64" elf-symbol-id="mw_asset_get_mesh">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<return type-id="ca317e65" />
</function-decl>
<function-decl name="mw_asset_get_morph" size-in-bits="64" elf-symbol-id="mw_asset_get_morph">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="70ab8208" />
</function-decl>
<function-decl name="mw_asset_get_spring_joint" size-in-bits="64" elf-symbol-id="mw_asset_get_spring_joint">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_asset_get_submesh" size-in-bits="64" elf-symbol-id="mw_asset_get_submesh">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<return type-id="d5806db5" />
</function-decl>
<function-decl name="mw_asset_get_texture" size-in-bits="64" elf-symbol-id="mw_asset_get_texture">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<return type-id="6df9932d" />
</function-decl>
<function-decl name="mw_asset_link" size-in-bits="64" elf-symbol-id="mw_asset_link">
<parameter type-id="b1cf45f7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="74223646" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_link_scaled" size-in-bits="64" elf-symbol-id="mw_asset_link_scaled">
<parameter type-id="b1cf45f7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="a6c45d85" />
<parameter type-id="74223646" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_open_file" size-in-bits="64" elf-symbol-id="mw_asset_open_file">
<parameter type-id="80f4b756" />
<parameter type-id="9ae7f514" />
<parameter type-id="74223646" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_open_memory" size-in-bits="64" elf-symbol-id="mw_asset_open_memory">
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="9ae7f514" />
<parameter type-id="74223646" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_read_blend_point" size-in-bits="64" elf-symbol-id="mw_asset_read_blend_point">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="70c90c9e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_read_blend_space" size-in-bits="64" elf-symbol-id="mw_asset_read_blend_space">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="dae9749d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_read_capsule" size-in-bits="64" elf-symbol-id="mw_asset_read_capsule">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="3fb28718" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_read_shape" size-in-bits="64" elf-symbol-id="mw_asset_read_shape">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="df363ba6" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack" size-in-bits="64" elf-symbol-id="mw_asset_unpack">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="4a488163" />
<parameter type-id="8f92235e" />
<parameter type-id="2ffd4a51" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack_dual_shares" size-in-bits="64" elf-symbol-id="mw_asset_unpack_dual_shares">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="2ffd4a51" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack_influences" size-in-bits="64" elf-symbol-id="mw_asset_unpack_influences">
<parameter type-id="b1cf45f7" />
<parameter type-id="32bff421" />
<parameter type-id="dbd56396" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack_shape" size-in-bits="64" elf-symbol-id="mw_asset_unpack_shape">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="2ffd4a51" />
<parameter type-id="2ffd4a51" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack_shape_tangents" size-in-bits="64" elf-symbol-id="mw_asset_unpack_shape_tangents">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="2ffd4a51" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack_sparse_shape" size-in-bits="64" elf-symbol-id="mw_asset_unpack_sparse_shape">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="90421557" />
<parameter type-id="8f92235e" />
<parameter type-id="2ffd4a51" />
<parameter type-id="2ffd4a51" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_unpack_sparse_shape_tangents" size-in-bits="64" elf-symbol-id="mw_asset_unpack_sparse_shape_tangents">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="90421557" />
<parameter type-id="8f92235e" />
<parameter type-id="2ffd4a51" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_asset_weigh_shapes" size-in-bits="64" elf-symbol-id="mw_asset_weigh_shapes">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="bc47ccdc" />
<parameter type-id="361f7a7d" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_blend_get_duration" size-in-bits="64" elf-symbol-id="mw_blend_get_duration">
<parameter type-id="b1cf45f7" />
<parameter type-id="7b444fd6" />
<parameter type-id="8f92235e" />
<parameter type-id="7408d286" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_blend_sample_curve" size-in-bits="64" elf-symbol-id="mw_blend_sample_curve">
<parameter type-id="b1cf45f7" />
<parameter type-id="fa0fdc9a" />
<parameter type-id="8f92235e" />
<parameter type-id="80f4b756" />
<parameter type-id="361f7a7d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_blend_space_advance" size-in-bits="64" elf-symbol-id="mw_blend_space_advance">
<parameter type-id="b1cf45f7" />
<parameter type-id="af45ba96" />
<parameter type-id="a0eb0f08" />
<parameter type-id="7037f4c7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="92d3878a" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_blend_space_get_moments" size-in-bits="64" elf-symbol-id="mw_blend_space_get_moments">
<parameter type-id="b1cf45f7" />
<parameter type-id="1268fed1" />
<parameter type-id="f119498d" />
<parameter type-id="90421557" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_blend_space_read_foot" size-in-bits="64" elf-symbol-id="mw_blend_space_read_foot">
<parameter type-id="b1cf45f7" />
<parameter type-id="1268fed1" />
<parameter type-id="8f92235e" />
<parameter type-id="d694e722" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_clip_find_curve" size-in-bits="64" elf-symbol-id="mw_clip_find_curve">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="80f4b756" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_clip_get_curve_name" size-in-bits="64" elf-symbol-id="mw_clip_get_curve_name">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<return type-id="80f4b756" />
</function-decl>
<function-decl name="mw_clip_list_active_events" size-in-bits="64" elf-symbol-id="mw_clip_list_active_events">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="e8609791" />
<parameter type-id="a0eb0f08" />
<parameter type-id="7037f4c7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_clip_sample_curve" size-in-bits="64" elf-symbol-id="mw_clip_sample_curve">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="a0eb0f08" />
<parameter type-id="361f7a7d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_clip_wrap_time" size-in-bits="64" elf-symbol-id="mw_clip_wrap_time">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="e8609791" />
<parameter type-id="a0eb0f08" />
<parameter type-id="7408d286" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_add" size-in-bits="64" elf-symbol-id="mw_crowd_add">
<parameter type-id="6ae81b33" />
<parameter type-id="24a765ef" />
<parameter type-id="f145c6b1" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_create" size-in-bits="64" elf-symbol-id="mw_crowd_create">
<parameter type-id="68b6178b" />
<parameter type-id="6462a85b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_destroy" size-in-bits="64" elf-symbol-id="mw_crowd_destroy">
<parameter type-id="6ae81b33" />
<return type-id="48b5725f" />
</function-decl>
<function-decl name="mw_crowd_finish" size-in-bits="64" elf-symbol-id="mw_crowd_finish">
<parameter type-id="6ae81b33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_get_animator" size-in-bits="64" elf-symbol-id="mw_crowd_get_animator">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<return type-id="523b4fe7" />
</function-decl>
<function-decl name="mw_crowd_get_motion" size-in-bits="64" elf-symbol-id="mw_crowd_get_motion">
<parameter type-id="1ae49528" />
<parameter type-id="2c788136" />
<parameter type-id="92d3878a" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_get_result" size-in-bits="64" elf-symbol-id="mw_crowd_get_result">
<parameter type-id="1ae49528" />
<parameter type-id="2c788136" />
<return type-id="f7afb8f6" />
</function-decl>
<function-decl name="mw_crowd_read_statistics" size-in-bits="64" elf-symbol-id="mw_crowd_read_statistics">
<parameter type-id="1ae49528" />
<parameter type-id="6624b23f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_refresh" size-in-bits="64" elf-symbol-id="mw_crowd_refresh">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_remove" size-in-bits="64" elf-symbol-id="mw_crowd_remove">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_asset" size-in-bits="64" elf-symbol-id="mw_crowd_set_asset">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="b1cf45f7" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_budget" size-in-bits="64" elf-symbol-id="mw_crowd_set_budget">
<parameter type-id="6ae81b33" />
<parameter type-id="9c313c2d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_detail" size-in-bits="64" elf-symbol-id="mw_crowd_set_detail">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="026ea326" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_edit" size-in-bits="64" elf-symbol-id="mw_crowd_set_edit">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="2a340af0" />
<parameter type-id="37e72ccf" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_edit_state" size-in-bits="64" elf-symbol-id="mw_crowd_set_edit_state">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_mesh_visible" size-in-bits="64" elf-symbol-id="mw_crowd_set_mesh_visible">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="8f92235e" />
<parameter type-id="c894953d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_preset" size-in-bits="64" elf-symbol-id="mw_crowd_set_preset">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="4df54ea8" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_root" size-in-bits="64" elf-symbol-id="mw_crowd_set_root">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="c068823e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_set_visible" size-in-bits="64" elf-symbol-id="mw_crowd_set_visible">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="c894953d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_stop_edit" size-in-bits="64" elf-symbol-id="mw_crowd_stop_edit">
<parameter type-id="6ae81b33" />
<parameter type-id="2c788136" />
<parameter type-id="2a340af0" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_update" size-in-bits="64" elf-symbol-id="mw_crowd_update">
<parameter type-id="6ae81b33" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_crowd_uses_asset" size-in-bits="64" elf-symbol-id="mw_crowd_uses_asset">
<parameter type-id="1ae49528" />
<parameter type-id="b1cf45f7" />
<return type-id="c894953d" />
</function-decl>
<function-decl name="mw_detail_choose" size-in-bits="64" elf-symbol-id="mw_detail_choose">
<parameter type-id="b1cf45f7" />
<parameter type-id="ee0bacff" />
<parameter type-id="a6c45d85" />
<parameter type-id="4833db97" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_asset_init" size-in-bits="64" elf-symbol-id="mw_gpu_asset_init">
<parameter type-id="b1cf45f7" />
<parameter type-id="312ac757" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="4d598f7f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_asset_measure_clip" size-in-bits="64" elf-symbol-id="mw_gpu_asset_measure_clip">
<parameter type-id="5bbb9dcf" />
<parameter type-id="8f92235e" />
<parameter type-id="361f7a7d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_asset_size_bytes" size-in-bits="64" elf-symbol-id="mw_gpu_asset_size_bytes">
<parameter type-id="b1cf45f7" />
<parameter type-id="312ac757" />
<return type-id="b59d7dce" />
</function-decl>
<function-decl name="mw_gpu_batch_count_rows" size-in-bits="64" elf-symbol-id="mw_gpu_batch_count_rows">
<parameter type-id="842e3614" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_gpu_batch_init" size-in-bits="64" elf-symbol-id="mw_gpu_batch_init">
<parameter type-id="8c009d9f" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="a2e03207" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_batch_pack" size-in-bits="64" elf-symbol-id="mw_gpu_batch_pack">
<parameter type-id="1a4c2617" />
<parameter type-id="bda741d1" />
<parameter type-id="8f92235e" />
<parameter type-id="a0eb0f08" />
<parameter type-id="ea8549eb" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_batch_reset" size-in-bits="64" elf-symbol-id="mw_gpu_batch_reset">
<parameter type-id="1a4c2617" />
<return type-id="48b5725f" />
</function-decl>
<function-decl name="mw_gpu_batch_size_bytes" size-in-bits="64" elf-symbol-id="mw_gpu_batch_size_bytes">
<parameter type-id="8c009d9f" />
<return type-id="b59d7dce" />
</function-decl>
<function-decl name="mw_gpu_clock" size-in-bits="64" elf-symbol-id="mw_gpu_clock">
<parameter type-id="a0eb0f08" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_gpu_instance_from_animator" size-in-bits="64" elf-symbol-id="mw_gpu_instance_from_animator">
<parameter type-id="403b989c" />
<parameter type-id="c5203cfc" />
<parameter type-id="882e6156" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_instance_play" size-in-bits="64" elf-symbol-id="mw_gpu_instance_play">
<parameter type-id="403b989c" />
<parameter type-id="c5203cfc" />
<parameter type-id="b084b48c" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_instance_read" size-in-bits="64" elf-symbol-id="mw_gpu_instance_read">
<parameter type-id="f694d56d" />
<parameter type-id="c5203cfc" />
<parameter type-id="a0eb0f08" />
<parameter type-id="d05bbeb1" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_instance_set_speed" size-in-bits="64" elf-symbol-id="mw_gpu_instance_set_speed">
<parameter type-id="403b989c" />
<parameter type-id="c5203cfc" />
<parameter type-id="a6c45d85" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_gpu_instance_to_animator" size-in-bits="64" elf-symbol-id="mw_gpu_instance_to_animator">
<parameter type-id="f694d56d" />
<parameter type-id="c5203cfc" />
<parameter type-id="523b4fe7" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_isa_is_supported" size-in-bits="64" elf-symbol-id="mw_isa_is_supported">
<parameter type-id="da0c57b8" />
<return type-id="c894953d" />
</function-decl>
<function-decl name="mw_isa_name" size-in-bits="64" elf-symbol-id="mw_isa_name">
<parameter type-id="da0c57b8" />
<return type-id="80f4b756" />
</function-decl>
<function-decl name="mw_layout_size_bytes" size-in-bits="64" elf-symbol-id="mw_layout_size_bytes">
<parameter type-id="a5056773" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_mask_from_asset" size-in-bits="64" elf-symbol-id="mw_mask_from_asset">
<parameter type-id="b1cf45f7" />
<parameter type-id="8f92235e" />
<parameter type-id="16840d94" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_mask_set_branch" size-in-bits="64" elf-symbol-id="mw_mask_set_branch">
<parameter type-id="b1cf45f7" />
<parameter type-id="361f7a7d" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_motion_blend" size-in-bits="64" elf-symbol-id="mw_motion_blend">
<parameter type-id="800f622b" />
<parameter type-id="bc47ccdc" />
<parameter type-id="8f92235e" />
<parameter type-id="92d3878a" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_packing_from_bounds" size-in-bits="64" elf-symbol-id="mw_packing_from_bounds">
<parameter type-id="e06af6a2" />
<return type-id="d7490964" />
</function-decl>
<function-decl name="mw_placement_get_matrix" size-in-bits="64" elf-symbol-id="mw_placement_get_matrix">
<parameter type-id="f4187fc2" />
<parameter type-id="b1cf45f7" />
<parameter type-id="ec0cda0b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_placement_move" size-in-bits="64" elf-symbol-id="mw_placement_move">
<parameter type-id="0bbe3441" />
<parameter type-id="b1cf45f7" />
<parameter type-id="800f622b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pool_create" size-in-bits="64" elf-symbol-id="mw_pool_create">
<parameter type-id="ad58416c" />
<parameter type-id="7c87ddc8" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pool_destroy" size-in-bits="64" elf-symbol-id="mw_pool_destroy">
<parameter type-id="0b0c6832" />
<return type-id="48b5725f" />
</function-decl>
<function-decl name="mw_pool_read_statistics" size-in-bits="64" elf-symbol-id="mw_pool_read_statistics">
<parameter type-id="5e40383f" />
<parameter type-id="8f92235e" />
<parameter type-id="3aa2d64a" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pool_thread_count" size-in-bits="64" elf-symbol-id="mw_pool_thread_count">
<parameter type-id="5e40383f" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_pool_worker_count" size-in-bits="64" elf-symbol-id="mw_pool_worker_count">
<parameter type-id="5e40383f" />
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_pose_add" size-in-bits="64" elf-symbol-id="mw_pose_add">
<parameter type-id="83093f33" />
<parameter type-id="5f54ca56" />
<parameter type-id="5f54ca56" />
<parameter type-id="a6c45d85" />
<parameter type-id="1bb4a3ad" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_add_clip" size-in-bits="64" elf-symbol-id="mw_pose_add_clip">
<parameter type-id="83093f33" />
<parameter type-id="fa0fdc9a" />
<parameter type-id="1bb4a3ad" />
<parameter type-id="83093f33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_add_in_model_space" size-in-bits="64" elf-symbol-id="mw_pose_add_in_model_space">
<parameter type-id="83093f33" />
<parameter type-id="5f54ca56" />
<parameter type-id="5f54ca56" />
<parameter type-id="a6c45d85" />
<parameter type-id="1bb4a3ad" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_aim" size-in-bits="64" elf-symbol-id="mw_pose_aim">
<parameter type-id="83093f33" />
<parameter type-id="792d5f83" />
<parameter type-id="c068823e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_apply_preset" size-in-bits="64" elf-symbol-id="mw_pose_apply_preset">
<parameter type-id="83093f33" />
<parameter type-id="4df54ea8" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_apply_transition" size-in-bits="64" elf-symbol-id="mw_pose_apply_transition">
<parameter type-id="83093f33" />
<parameter type-id="b0bf90dc" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_blend" size-in-bits="64" elf-symbol-id="mw_pose_blend">
<parameter type-id="83093f33" />
<parameter type-id="f19c0659" />
<parameter type-id="bc47ccdc" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_blend_clips" size-in-bits="64" elf-symbol-id="mw_pose_blend_clips">
<parameter type-id="83093f33" />
<parameter type-id="fa0fdc9a" />
<parameter type-id="8f92235e" />
<parameter type-id="83093f33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_blend_in_phase" size-in-bits="64" elf-symbol-id="mw_pose_blend_in_phase">
<parameter type-id="83093f33" />
<parameter type-id="7b444fd6" />
<parameter type-id="8f92235e" />
<parameter type-id="a0eb0f08" />
<parameter type-id="83093f33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_compute" size-in-bits="64" elf-symbol-id="mw_pose_compute">
<parameter type-id="83093f33" />
<parameter type-id="8f92235e" />
<parameter type-id="c068823e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_compute_bounds" size-in-bits="64" elf-symbol-id="mw_pose_compute_bounds">
<parameter type-id="5f54ca56" />
<parameter type-id="3ff6a557" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_compute_model" size-in-bits="64" elf-symbol-id="mw_pose_compute_model">
<parameter type-id="83093f33" />
<parameter type-id="8f92235e" />
<parameter type-id="c068823e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_compute_palette" size-in-bits="64" elf-symbol-id="mw_pose_compute_palette">
<parameter type-id="83093f33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_copy" size-in-bits="64" elf-symbol-id="mw_pose_copy">
<parameter type-id="83093f33" />
<parameter type-id="5f54ca56" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_edit_model" size-in-bits="64" elf-symbol-id="mw_pose_edit_model">
<parameter type-id="83093f33" />
<return type-id="ec0cda0b" />
</function-decl>
<function-decl name="mw_pose_get_dual_quaternions" size-in-bits="64" elf-symbol-id="mw_pose_get_dual_quaternions">
<parameter type-id="5f54ca56" />
<return type-id="625f223a" />
</function-decl>
<function-decl name="mw_pose_get_local" size-in-bits="64" elf-symbol-id="mw_pose_get_local">
<parameter type-id="5f54ca56" />
<parameter type-id="8f92235e" />
<parameter type-id="2fea91dc" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_get_model" size-in-bits="64" elf-symbol-id="mw_pose_get_model">
<parameter type-id="5f54ca56" />
<return type-id="c068823e" />
</function-decl>
<function-decl name="mw_pose_get_morph_weights" size-in-bits="64" elf-symbol-id="mw_pose_get_morph_weights">
<parameter type-id="5f54ca56" />
<return type-id="bc47ccdc" />
</function-decl>
<function-decl name="mw_pose_get_palette" size-in-bits="64" elf-symbol-id="mw_pose_get_palette">
<parameter type-id="5f54ca56" />
<return type-id="c068823e" />
</function-decl>
<function-decl name="mw_pose_get_socket" size-in-bits="64" elf-symbol-id="mw_pose_get_socket">
<parameter type-id="5f54ca56" />
<parameter type-id="8f92235e" />
<parameter type-id="c068823e" />
<parameter type-id="ec0cda0b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_init" size-in-bits="64" elf-symbol-id="mw_pose_init">
<parameter type-id="b1cf45f7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="608e545b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_layer" size-in-bits="64" elf-symbol-id="mw_pose_layer">
<parameter type-id="83093f33" />
<parameter type-id="5f54ca56" />
<parameter type-id="a6c45d85" />
<parameter type-id="1bb4a3ad" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_layer_in_model_space" size-in-bits="64" elf-symbol-id="mw_pose_layer_in_model_space">
<parameter type-id="83093f33" />
<parameter type-id="5f54ca56" />
<parameter type-id="a6c45d85" />
<parameter type-id="1bb4a3ad" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_locate_joint" size-in-bits="64" elf-symbol-id="mw_pose_locate_joint">
<parameter type-id="5f54ca56" />
<parameter type-id="8f92235e" />
<parameter type-id="c068823e" />
<parameter type-id="ec0cda0b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_plant_feet" size-in-bits="64" elf-symbol-id="mw_pose_plant_feet">
<parameter type-id="83093f33" />
<parameter type-id="1ffdc55f" />
<parameter type-id="c068823e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_raycast_capsules" size-in-bits="64" elf-symbol-id="mw_pose_raycast_capsules">
<parameter type-id="5f54ca56" />
<parameter type-id="574ff953" />
<parameter type-id="a1b2613b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_raycast_triangles" size-in-bits="64" elf-symbol-id="mw_pose_raycast_triangles">
<parameter type-id="5f54ca56" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="574ff953" />
<parameter type-id="a1b2613b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_reach" size-in-bits="64" elf-symbol-id="mw_pose_reach">
<parameter type-id="83093f33" />
<parameter type-id="40cfa061" />
<parameter type-id="c068823e" />
<parameter type-id="a6c45d85" />
<parameter type-id="361f7a7d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_sample" size-in-bits="64" elf-symbol-id="mw_pose_sample">
<parameter type-id="83093f33" />
<parameter type-id="8f92235e" />
<parameter type-id="a0eb0f08" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_sample_blend_space" size-in-bits="64" elf-symbol-id="mw_pose_sample_blend_space">
<parameter type-id="83093f33" />
<parameter type-id="1268fed1" />
<parameter type-id="83093f33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_set_from_model" size-in-bits="64" elf-symbol-id="mw_pose_set_from_model">
<parameter type-id="83093f33" />
<parameter type-id="a6798dcc" />
<parameter type-id="c068823e" />
<parameter type-id="8f92235e" />
<parameter type-id="c068823e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_set_local" size-in-bits="64" elf-symbol-id="mw_pose_set_local">
<parameter type-id="83093f33" />
<parameter type-id="8f92235e" />
<parameter type-id="2ef59a2f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_set_morph_weight" size-in-bits="64" elf-symbol-id="mw_pose_set_morph_weight">
<parameter type-id="83093f33" />
<parameter type-id="8f92235e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_set_rest" size-in-bits="64" elf-symbol-id="mw_pose_set_rest">
<parameter type-id="83093f33" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_pose_size_bytes" size-in-bits="64" elf-symbol-id="mw_pose_size_bytes">
<parameter type-id="b1cf45f7" />
<return type-id="b59d7dce" />
</function-decl>
<function-decl name="mw_pose_update_springs" size-in-bits="64" elf-symbol-id="mw_pose_update_springs">
<parameter type-id="83093f33" />
<parameter type-id="2cf942d5" />
<parameter type-id="c068823e" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_raycast_capsules" size-in-bits="64" elf-symbol-id="mw_raycast_capsules">
<parameter type-id="b1cf45f7" />
<parameter type-id="c068823e" />
<parameter type-id="8f92235e" />
<parameter type-id="574ff953" />
<parameter type-id="a1b2613b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_raycast_triangles" size-in-bits="64" elf-symbol-id="mw_raycast_triangles">
<parameter type-id="b1cf45f7" />
<parameter type-id="3d64153e" />
<parameter type-id="574ff953" />
<parameter type-id="a1b2613b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_result_get_socket" size-in-bits="64" elf-symbol-id="mw_result_get_socket">
<parameter type-id="f7afb8f6" />
<parameter type-id="8f92235e" />
<return type-id="c068823e" />
</function-decl>
<function-decl name="mw_result_is_mesh_hidden" size-in-bits="64" elf-symbol-id="mw_result_is_mesh_hidden">
<parameter type-id="f7afb8f6" />
<parameter type-id="8f92235e" />
<return type-id="c894953d" />
</function-decl>
<function-decl name="mw_result_raycast_capsules" size-in-bits="64" elf-symbol-id="mw_result_raycast_capsules">
<parameter type-id="f7afb8f6" />
<parameter type-id="574ff953" />
<parameter type-id="a1b2613b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_result_raycast_triangles" size-in-bits="64" elf-symbol-id="mw_result_raycast_triangles">
<parameter type-id="f7afb8f6" />
<parameter type-id="574ff953" />
<parameter type-id="a1b2613b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_skin" size-in-bits="64" elf-symbol-id="mw_skin">
<parameter type-id="5f54ca56" />
<parameter type-id="d3ac0b39" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_skin_options_set_layout" size-in-bits="64" elf-symbol-id="mw_skin_options_set_layout">
<parameter type-id="76b15d40" />
<parameter type-id="a5056773" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_spring_state_size_bytes" size-in-bits="64" elf-symbol-id="mw_spring_state_size_bytes">
<parameter type-id="b1cf45f7" />
<return type-id="b59d7dce" />
</function-decl>
<function-decl name="mw_status_name" size-in-bits="64" elf-symbol-id="mw_status_name">
<parameter type-id="237c724b" />
<return type-id="80f4b756" />
</function-decl>
<function-decl name="mw_step_deliver_events" size-in-bits="64" elf-symbol-id="mw_step_deliver_events">
<parameter type-id="b1cf45f7" />
<parameter type-id="cf2c308b" />
<parameter type-id="c894953d" />
<parameter type-id="7037f4c7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_step_get_motion" size-in-bits="64" elf-symbol-id="mw_step_get_motion">
<parameter type-id="b1cf45f7" />
<parameter type-id="cf2c308b" />
<parameter type-id="92d3878a" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_task_group_hurry" size-in-bits="64" elf-symbol-id="mw_task_group_hurry">
<parameter type-id="4199540f" />
<return type-id="48b5725f" />
</function-decl>
<function-decl name="mw_task_group_init" size-in-bits="64" elf-symbol-id="mw_task_group_init">
<parameter type-id="4199540f" />
<parameter type-id="0b0c6832" />
<parameter type-id="f380c56d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_task_group_is_done" size-in-bits="64" elf-symbol-id="mw_task_group_is_done">
<parameter type-id="2072ca92" />
<return type-id="c894953d" />
</function-decl>
<function-decl name="mw_task_group_submit" size-in-bits="64" elf-symbol-id="mw_task_group_submit">
<parameter type-id="4199540f" />
<parameter type-id="bc6b033a" />
<parameter type-id="eaa32e2f" />
<parameter type-id="8f92235e" />
<parameter type-id="8f92235e" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_task_group_wait" size-in-bits="64" elf-symbol-id="mw_task_group_wait">
<parameter type-id="4199540f" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_transition_begin" size-in-bits="64" elf-symbol-id="mw_transition_begin">
<parameter type-id="43246ab6" />
<parameter type-id="e2454741" />
<parameter type-id="e2454741" />
<parameter type-id="a6c45d85" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_transition_init" size-in-bits="64" elf-symbol-id="mw_transition_init">
<parameter type-id="b1cf45f7" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="5153d84d" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_transition_size_bytes" size-in-bits="64" elf-symbol-id="mw_transition_size_bytes">
<parameter type-id="b1cf45f7" />
<return type-id="b59d7dce" />
</function-decl>
<function-decl name="mw_version_number" size-in-bits="64" elf-symbol-id="mw_version_number">
<return type-id="8f92235e" />
</function-decl>
<function-decl name="mw_version_string" size-in-bits="64" elf-symbol-id="mw_version_string">
<return type-id="80f4b756" />
</function-decl>
<function-decl name="mw_world_placement_get_matrix" size-in-bits="64" elf-symbol-id="mw_world_placement_get_matrix">
<parameter type-id="a51a24c7" />
<parameter type-id="b1cf45f7" />
<parameter type-id="a6370261" />
<parameter type-id="ec0cda0b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_world_placement_move" size-in-bits="64" elf-symbol-id="mw_world_placement_move">
<parameter type-id="99c3b69c" />
<parameter type-id="b1cf45f7" />
<parameter type-id="800f622b" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
</abi-instr>
</abi-corpus>
