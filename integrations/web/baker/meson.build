# The baker as WebAssembly, linked twice. The root includes this only when building with Emscripten.
# -O2 would add Binaryen, which makes it a fifth smaller and no faster, in 20 s a link.
web_link_args = ['-O1', '-sMODULARIZE', '-sALLOW_MEMORY_GROWTH', '-sWASM_BIGINT',
  '-sDYNAMIC_EXECUTION=0',
  # As much as a native program has. Readers recurse as deep as a hierarchy goes.
  '-sTOTAL_STACK=8MB']

# For src/baker/job.ts, in Node and in browsers. It has no file system.
executable('library', 'library.c',
  c_args: tools_args, dependencies: export_dep, link_language: 'cpp', link_depends: 'host.js',
  link_args: web_link_args + ['--js-library=' + meson.current_source_dir() / 'host.js',
    '--no-entry', '-sEXPORT_ES6', '-sUSE_ES6_IMPORT_META=0', '-sENVIRONMENT=web', '-sFILESYSTEM=0',
    '-sEXPORTED_FUNCTIONS=_web_bake,_web_export_glb,_web_count_triangles,_malloc'])

# For src/baker/cli.ts: the native command, on Node's file system.
executable('command', cli_sources,
  c_args: tools_args, dependencies: cli_deps, link_depends: 'node.js',
  link_args: web_link_args + ['--js-library=' + meson.current_source_dir() / 'node.js',
    '-sENVIRONMENT=node', '-sNODERAWFS', '-sEXIT_RUNTIME', '-sNODEJS_CATCH_EXIT=0',
    '-sNODEJS_CATCH_REJECTION=0'])
