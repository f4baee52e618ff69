/* Small FBX files, put together object by object. In the text given here, ' stands for ",
 * [1,2] for an array, and @1.5 for that many seconds in ticks. Properties read "A=1; B=1,2,3",
 * with + before a user's own. */
#ifndef TESTS_UNIT_IMPORT_FBX_DRAFT_H
#define TESTS_UNIT_IMPORT_FBX_DRAFT_H

#include "tests/unit/import/fixture.h"

#define DRAFT_FRAMES_PER_SECOND 4
#define DRAFT_TRIANGLE "Vertices: [1,0,0, 0,1,0, 0,0,1] PolygonVertexIndex: [0,1,-3]\n"
#define DRAFT_MOVED_BY(xyz) "[1,0,0,0, 0,1,0,0, 0,0,1,0, " xyz ",1]"

/* Starts as FBX 7400, in metres with Y up. */
typedef struct fbx_draft {
    fixture *test;
    int version;
    const char *header;
    const char *settings; /* properties, which win over the draft's own */
    const char *sections; /* top-level records */
    const char *objects;
    const char *connections;
    int last_id;
    int stack; /* the newest of each */
    int layer;
} fbx_draft;

fbx_draft draft_begin(void **state);
#define DRAFT_FORMAT(draft, ...) arena_format(&(draft)->test->memory, __VA_ARGS__)

/* These give the object's id. An owner of 0 is the scene. */
int draft_object(fbx_draft *draft, const char *class_name, const char *name, const char *type,
                 int owner, const char *properties, const char *body);
int draft_model(fbx_draft *draft, const char *name, int parent, const char *properties);
int draft_geometry(fbx_draft *draft, int model, const char *body);
/* A model at the root, showing DRAFT_TRIANGLE. */
int draft_triangle(fbx_draft *draft, const char *properties);
int draft_skin(fbx_draft *draft, int geometry, const char *body);
int draft_cluster(fbx_draft *draft, int skin, int joint, const char *body);

void draft_connect(fbx_draft *draft, int part, int owner, const char *property);

/* With a base layer. */
void draft_take(fbx_draft *draft, const char *name, const char *properties);
void draft_layer(fbx_draft *draft, const char *properties);
/* Drives one channel, such as "d|X", in the newest layer. */
void draft_curve(fbx_draft *draft, int target, const char *property, const char *channel,
                 const char *defaults, const char *keys);
/* `times` and `values` are lists. */
const char *draft_keys(fbx_draft *draft, int flags, const char *times, const char *values);
#define DRAFT_LINEAR 4
#define DRAFT_STEPPED 2

const char *draft_text(fbx_draft *draft);
const char *draft_write(fbx_draft *draft, const char *name);

/* Imports it as binary, deflated binary and ASCII, which must all bake to the same bytes. */
const scene *draft_import(fbx_draft *draft);
/* In both syntaxes. */
void draft_assert_refused(fbx_draft *draft, const char *cause);

/* Bakes both files and compares the bytes. The second stays imported. */
void assert_same_bake(fixture *test, const char *path, const char *other_path);

#endif
