<abi-corpus version="2.1" soname="libmarrow-bake.so.1">
<elf-function-symbols>
<elf-symbol name="mw_bake" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
<elf-symbol name="mw_bake_result_destroy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
</elf-function-symbols>
<abi-instr address-size="64" language="LANG_C11">
<class-decl name="mw_bake_message" size-in-bits="128" is-struct="yes" id="015f5bfb">
<data-member layout-offset-in-bits="0">
<var-decl name="level" type-id="343c2401" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="text" type-id="80f4b756" />
</data-member>
</class-decl>
<pointer-type-def type-id="9b3b543e" size-in-bits="64" id="0bec2760" />
<typedef-decl name="mw_allocator" type-id="a59417d7" id="0ce4f106" />
<typedef-decl name="mw_error" type-id="3a868148" id="0fd8592d" />
<array-type-def dimensions="1" type-id="a84c031d" size-in-bits="2016" id="116ad34e">
<subrange length="252" type-id="f0981eeb" id="36eeb456" />
</array-type-def>
<pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
<pointer-type-def type-id="65c9a2a8" size-in-bits="64" id="1f6ac5aa" />
<pointer-type-def type-id="73aa4921" size-in-bits="64" id="2010fc51" />
<pointer-type-def type-id="be5b6252" size-in-bits="64" id="21dc02e8" />
<typedef-decl name="mw_status" type-id="e5d032f7" id="237c724b" />
<qualified-type-def type-id="658815ee" const="yes" id="2a1161be" />
<typedef-decl name="mw_bake_level" type-id="d9e2979d" id="343c2401" />
<function-type size-in-bits="64" id="372c10fc">
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<parameter type-id="b59d7dce" />
<return type-id="eaa32e2f" />
</function-type>
<class-decl name="mw_error" size-in-bits="2048" is-struct="yes" id="3a868148">
<data-member layout-offset-in-bits="0">
<var-decl name="status" type-id="237c724b" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="message" type-id="116ad34e" />
</data-member>
</class-decl>
<class-decl name="mw_bake_input" size-in-bits="128" is-struct="yes" id="3ad6c310">
<data-member layout-offset-in-bits="0">
<var-decl name="path" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="hash" type-id="80f4b756" />
</data-member>
</class-decl>
<pointer-type-def type-id="0fd8592d" size-in-bits="64" id="3d44c40e" />
<pointer-type-def type-id="affb2516" size-in-bits="64" id="445b9d74" />
<type-decl name="void" id="48b5725f" />
<typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
<pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
<qualified-type-def type-id="e45815a0" const="yes" id="648e9d70" />
<typedef-decl name="mw_bake_image" type-id="ebc19159" id="658815ee" />
<function-type size-in-bits="64" id="65c9a2a8">
<parameter type-id="eaa32e2f" />
<parameter type-id="eaa32e2f" />
<parameter type-id="b59d7dce" />
<return type-id="48b5725f" />
</function-type>
<pointer-type-def type-id="372c10fc" size-in-bits="64" id="71b26e6e" />
<qualified-type-def type-id="c8812771" const="yes" id="73aa4921" />
<function-type size-in-bits="64" id="75f2bca1">
<parameter type-id="eaa32e2f" />
<parameter type-id="80f4b756" />
<parameter type-id="63e171df" />
<parameter type-id="78c01427" />
<return type-id="c894953d" />
</function-type>
<pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
<pointer-type-def type-id="a26cd5e5" size-in-bits="64" id="805494dd" />
<qualified-type-def type-id="fc97b92f" const="yes" id="80bfc3df" />
<pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
<class-decl name="mw_bake_progress" size-in-bits="192" is-struct="yes" id="81c35097">
<data-member layout-offset-in-bits="0">
<var-decl name="stage" type-id="e1977331" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="fraction" type-id="a6c45d85" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="messages" type-id="a681b4ae" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="message_count" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
<function-type size-in-bits="64" id="9b3b543e">
<parameter type-id="eaa32e2f" />
<return type-id="c894953d" />
</function-type>
<qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
<type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
<pointer-type-def type-id="f57f8628" size-in-bits="64" id="a26cd5e5" />
<pointer-type-def type-id="75f2bca1" size-in-bits="64" id="a294e455" />
<pointer-type-def type-id="80bfc3df" size-in-bits="64" id="a2e17aaf" />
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
<pointer-type-def type-id="648e9d70" size-in-bits="64" id="a681b4ae" />
<type-decl name="float" size-in-bits="32" id="a6c45d85" />
<type-decl name="char" size-in-bits="8" id="a84c031d" />
<function-type size-in-bits="64" id="a8e58dcf">
<parameter type-id="eaa32e2f" />
<parameter type-id="21dc02e8" />
<return type-id="48b5725f" />
</function-type>
<enum-decl name="mw_bake_stage" id="aaddbeed">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_BAKE_READING" value="0" />
<enumerator name="MW_BAKE_MESHES" value="1" />
<enumerator name="MW_BAKE_CLIPS" value="2" />
<enumerator name="MW_BAKE_WRITING" value="3" />
<enumerator name="MW_BAKE_STAGE_FORCE_32_BITS" value="2147483647" />
</enum-decl>
<qualified-type-def type-id="0ce4f106" const="yes" id="affb2516" />
<typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
<qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
<qualified-type-def type-id="f3e0d542" const="yes" id="be5b6252" />
<typedef-decl name="mw_bake_options" type-id="cd4cac22" id="c8812771" />
<type-decl name="bool" size-in-bits="8" id="c894953d" />
<class-decl name="mw_bake_options" size-in-bits="960" is-struct="yes" id="cd4cac22">
<data-member layout-offset-in-bits="0">
<var-decl name="struct_size" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="32">
<var-decl name="flags" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="recipe_json" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="recipe_path" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="model" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="output" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="clip_files" type-id="13956559" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="characters" type-id="13956559" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="clip_file_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="480">
<var-decl name="character_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="512">
<var-decl name="context" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="576">
<var-decl name="read_file" type-id="a294e455" />
</data-member>
<data-member layout-offset-in-bits="640">
<var-decl name="on_progress" type-id="cfcf1edb" />
</data-member>
<data-member layout-offset-in-bits="704">
<var-decl name="is_cancelled" type-id="0bec2760" />
</data-member>
<data-member layout-offset-in-bits="768">
<var-decl name="allocator" type-id="445b9d74" />
</data-member>
<data-member layout-offset-in-bits="832">
<var-decl name="thread_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="864">
<var-decl name="reserved" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="896">
<var-decl name="source_models" type-id="13956559" />
</data-member>
</class-decl>
<pointer-type-def type-id="2a1161be" size-in-bits="64" id="cd5c9bfc" />
<pointer-type-def type-id="a8e58dcf" size-in-bits="64" id="cfcf1edb" />
<enum-decl name="mw_bake_level" id="d9e2979d">
<underlying-type type-id="9cac1fee" />
<enumerator name="MW_BAKE_NOTE" value="0" />
<enumerator name="MW_BAKE_WARNING" value="1" />
<enumerator name="MW_BAKE_ERROR" value="2" />
<enumerator name="MW_BAKE_LEVEL_FORCE_32_BITS" value="2147483647" />
</enum-decl>
<typedef-decl name="mw_bake_stage" type-id="aaddbeed" id="e1977331" />
<typedef-decl name="mw_bake_message" type-id="015f5bfb" id="e45815a0" />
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
<pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
<class-decl name="mw_bake_image" size-in-bits="192" is-struct="yes" id="ebc19159">
<data-member layout-offset-in-bits="0">
<var-decl name="path" type-id="80f4b756" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="bytes" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="size_bytes" type-id="b59d7dce" />
</data-member>
</class-decl>
<type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
<type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
<class-decl name="mw_bake_result" size-in-bits="512" is-struct="yes" id="f1a459c5">
<data-member layout-offset-in-bits="0">
<var-decl name="bytes" type-id="eaa32e2f" />
</data-member>
<data-member layout-offset-in-bits="64">
<var-decl name="size_bytes" type-id="b59d7dce" />
</data-member>
<data-member layout-offset-in-bits="128">
<var-decl name="messages" type-id="a681b4ae" />
</data-member>
<data-member layout-offset-in-bits="192">
<var-decl name="inputs" type-id="a2e17aaf" />
</data-member>
<data-member layout-offset-in-bits="256">
<var-decl name="images" type-id="cd5c9bfc" />
</data-member>
<data-member layout-offset-in-bits="320">
<var-decl name="message_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="352">
<var-decl name="input_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="384">
<var-decl name="image_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="416">
<var-decl name="mesh_count" type-id="8f92235e" />
</data-member>
<data-member layout-offset-in-bits="448">
<var-decl name="clip_count" type-id="8f92235e" />
</data-member>
</class-decl>
<typedef-decl name="mw_bake_progress" type-id="81c35097" id="f3e0d542" />
<typedef-decl name="mw_bake_result" type-id="f1a459c5" id="f57f8628" />
<typedef-decl name="mw_bake_input" type-id="3ad6c310" id="fc97b92f" />
<function-decl name="mw_bake" size-in-bits="64" elf-symbol-id="mw_bake">
<parameter type-id="2010fc51" />
<parameter type-id="805494dd" />
<parameter type-id="3d44c40e" />
<return type-id="237c724b" />
</function-decl>
<function-decl name="mw_bake_result_destroy" size-in-bits="64" elf-symbol-id="mw_bake_result_destroy">
<parameter type-id="a26cd5e5" />
<return type-id="48b5725f" />
</function-decl>
</abi-instr>
</abi-corpus>
