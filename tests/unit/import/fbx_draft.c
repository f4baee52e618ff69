#include "tests/unit/import/fbx_draft.h"

#include "tests/unit/import/fbx_binary.h"
#include "tools/bake/bake.h"

#include <stdio.h>

#define TICKS_PER_SECOND 46186158000.0

fbx_draft draft_begin(void **state) {
    return (fbx_draft){*state, 7400, "", "", "", "", "", 0, 0, 0};
}

static const char *spell_properties(fbx_draft *draft, const char *list) {
    const char *text = "";
    for (list += strspn(list, "; "); *list; list += strspn(list, "; ")) {
        const char *flags = *list == '+' ? "A+U" : "";
        list += *list == '+';
        int name_length = (int)strcspn(list, "=");
        int length = (int)strcspn(list, ";");
        text = DRAFT_FORMAT(draft, "%s  P: '%.*s','','','%s',%.*s\n", text, name_length, list,
                            flags, length - name_length - 1, list + name_length + 1);
        list += length;
    }
    return DRAFT_FORMAT(draft, "Properties70: {\n%s}\n", text);
}

void draft_connect(fbx_draft *draft, int part, int owner, const char *property) {
    draft->connections =
        property ? DRAFT_FORMAT(draft, "%sC: 'OP',%d,%d,'%s'\n", draft->connections, part, owner,
                                property)
                 : DRAFT_FORMAT(draft, "%sC: 'OO',%d,%d\n", draft->connections, part, owner);
}

int draft_object(fbx_draft *draft, const char *class_name, const char *name, const char *type,
                 int owner, const char *properties, const char *body) {
    int id = ++draft->last_id;
    draft->objects =
        DRAFT_FORMAT(draft, "%s%s: %d,'%s::%s','%s' {\n%s%s\n}\n", draft->objects, class_name, id,
                     class_name, name, type, spell_properties(draft, properties), body);
    draft_connect(draft, id, owner, NULL);
    return id;
}

int draft_model(fbx_draft *draft, const char *name, int parent, const char *properties) {
    return draft_object(draft, "Model", name, "Null", parent, properties, "");
}

int draft_geometry(fbx_draft *draft, int model, const char *body) {
    return draft_object(draft, "Geometry", "", "Mesh", model, "", body);
}

int draft_triangle(fbx_draft *draft, const char *properties) {
    int model = draft_model(draft, "body", 0, properties);
    draft_geometry(draft, model, DRAFT_TRIANGLE);
    return model;
}

int draft_skin(fbx_draft *draft, int geometry, const char *body) {
    return draft_object(draft, "Deformer", "", "Skin", geometry, "", body);
}

int draft_cluster(fbx_draft *draft, int skin, int joint, const char *body) {
    int cluster = draft_object(draft, "Deformer", "", "Cluster", skin, "", body);
    draft_connect(draft, joint, cluster, NULL);
    return cluster;
}

void draft_layer(fbx_draft *draft, const char *properties) {
    draft->layer = draft_object(draft, "AnimationLayer", "", "", draft->stack, properties, "");
}

void draft_take(fbx_draft *draft, const char *name, const char *properties) {
    draft->stack = draft_object(draft, "AnimationStack", name, "", 0, properties, "");
    draft_layer(draft, "");
}

void draft_curve(fbx_draft *draft, int target, const char *property, const char *channel,
                 const char *defaults, const char *keys) {
    int node = draft_object(draft, "AnimationCurveNode", "", "", draft->layer, defaults, "");
    draft_connect(draft, node, target, property);
    draft_connect(draft, draft_object(draft, "AnimationCurve", "", "", 0, "", keys), node, channel);
}

static int count_items(const char *list) {
    int count = *list != ']';
    for (; *list && *list != ']'; list++)
        count += *list == ',';
    return count;
}

const char *draft_keys(fbx_draft *draft, int flags, const char *times, const char *values) {
    return DRAFT_FORMAT(draft,
                        "KeyTime: [%s] KeyValueFloat: [%s] KeyAttrFlags: [%d]\n"
                        "KeyAttrDataFloat: [0,0,0,0] KeyAttrRefCount: [%d]\n",
                        times, values, flags, count_items(times));
}

static const char *expand(fbx_draft *draft, const char *text) {
    char *expanded = ARENA_NEW(&draft->test->memory, char, strlen(text) * 16);
    for (char *end = expanded; *text;) {
        char letter = *text++;
        if (letter == '@') {
            char *after;
            end += sprintf(end, "%.0f", strtod(text, &after) * TICKS_PER_SECOND);
            text = after;
        } else if (letter == '[') {
            end += sprintf(end, "*%d { a: ", count_items(text));
        } else {
            *end++ = (char)(letter == ']' ? '}' : letter == '\'' ? '"' : letter);
        }
    }
    return expanded;
}

const char *draft_text(fbx_draft *draft) {
    const char *settings =
        DRAFT_FORMAT(draft, "%s; UnitScaleFactor=100; TimeMode=14; CustomFrameRate=%d",
                     draft->settings, DRAFT_FRAMES_PER_SECOND);
    return expand(draft,
                  DRAFT_FORMAT(draft,
                               "; FBX project file\nFBXHeaderExtension: { FBXVersion: %d %s }\n"
                               "GlobalSettings: { %s }\nObjects: {\n%s}\nConnections: {\n%s}\n%s",
                               draft->version, draft->header, spell_properties(draft, settings),
                               draft->objects, draft->connections, draft->sections));
}

const char *draft_write(fbx_draft *draft, const char *name) {
    return write_text(draft->test, name, draft_text(draft));
}

static const char *write_binary(fbx_draft *draft, const char *name, bool deflates_arrays) {
    byte_span file = fbx_to_binary(draft_text(draft), deflates_arrays, &draft->test->memory);
    return write_bytes(draft->test, name, file.bytes, file.size_bytes);
}

static baked_file bake_file(fixture *test, const char *path) {
    baked_file baked = {0};
    require(
        bake_scene(must_import(test, path), &(bake_options){0}, &test->memory, &baked, &test->log),
        "%s", report_find(&test->log, REPORT_ERROR, ""));
    return baked;
}

void assert_same_bake(fixture *test, const char *path, const char *other_path) {
    baked_file first = bake_file(test, path);
    baked_file second = bake_file(test, other_path);
    require(first.size_bytes == second.size_bytes &&
                !memcmp(first.bytes, second.bytes, first.size_bytes),
            "%s and %s bake differently", path, other_path);
}

const scene *draft_import(fbx_draft *draft) {
    const char *ascii = draft_write(draft, "ascii.fbx");
    assert_same_bake(draft->test, write_binary(draft, "binary.fbx", false), ascii);
    assert_same_bake(draft->test, write_binary(draft, "deflated.fbx", true), ascii);
    return &draft->test->result;
}

void draft_assert_refused(fbx_draft *draft, const char *cause) {
    assert_refused(draft->test, draft_write(draft, "ascii.fbx"), cause);
    assert_refused(draft->test, write_binary(draft, "binary.fbx", true), cause);
}
