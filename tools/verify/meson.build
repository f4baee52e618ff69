# For the command and the tests; baking does not need it.
verify_dep = declare_dependency(link_with: static_library('marrow-verify', 'library.c', 'verify.c',
  c_args: tools_args, dependencies: baker_internals_dep))
