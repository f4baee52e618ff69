test('docs', find_program('python3'), args: ['-B', files('test_docs.py')], suite: 'docs')
static_library('excerpts', 'excerpts.c', dependencies: marrow_dep)
static_library('body_excerpts', 'body_excerpts.c', dependencies: marrow_dep)
static_library('gpu_excerpts', 'gpu_excerpts.c', dependencies: marrow_dep)
