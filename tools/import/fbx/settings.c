/* What a file says of itself as a whole: its clock, units and axes. */
#include "tools/import/fbx/convert.h"
#include "tools/import/fbx/syntax/number.h"
#include "tools/scene/space.h"

#define CLASSIC_TICKS_PER_SECOND 46186158000.0
#define NEW_TICKS_PER_SECOND 141120000.0
#define CLASSIC_TICK_DEFINITION 127
#define CUSTOM_TIME_MODE 14
#define DEFAULT_FRAMES_PER_SECOND 30

static fbx_object global_settings(const fbx_file *file) {
    const fbx_record *record = fbx_child(&file->root, "GlobalSettings");
    if (!record)
        record = fbx_child(fbx_child(&file->root, "Objects"), "GlobalSettings");
    return (fbx_object){.record = record, .properties = fbx_properties_of(record)};
}

static double ticks_per_second(const fbx_file *file) {
    const fbx_record *header = fbx_child(&file->root, "FBXHeaderExtension");
    const fbx_record *definition = fbx_child(fbx_child(header, "OtherFlags"), "TCDefinition");
    bool is_classic = file->version < 8000;
    if (definition && fbx_number(fbx_child(header, "FBXHeaderVersion"), 0, 0) >= 1004)
        is_classic = fbx_number(definition, 0, 0) == CLASSIC_TICK_DEFINITION;
    return is_classic ? CLASSIC_TICKS_PER_SECOND : NEW_TICKS_PER_SECOND;
}

/* Old files give the rate as a string. 0 if there is none. */
static double old_frame_rate(const fbx_file *file) {
    const fbx_record *settings = fbx_child(fbx_child(&file->root, "Version5"), "Settings");
    fbx_value rate = {0};
    fbx_parse_number(fbx_child_text(settings, "FrameRate"), &rate);
    return rate.kind == FBX_REAL ? rate.real : (double)rate.integer;
}

static double frames_per_second(const fbx_file *file) {
    /* By TimeMode; 0 stands for the default and the custom mode. */
    static const double rates[] = {0,          120,        100,        60, 50,   48,         30, 30,
                                   30 / 1.001, 30 / 1.001, 25,         24, 1000, 24 / 1.001, 0,  96,
                                   72,         60 / 1.001, 120 / 1.001};
    fbx_object settings = global_settings(file);
    uint32_t mode = fbx_index(fbx_property_number(&settings, "TimeMode", 0), COUNT_OF(rates));
    const double choices[] = {
        mode == SCENE_NONE ? 0 : rates[mode],
        mode == CUSTOM_TIME_MODE ? fbx_property_number(&settings, "CustomFrameRate", 0) : 0,
        old_frame_rate(file)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i] > 0)
            return choices[i];
    return DEFAULT_FRAMES_PER_SECOND;
}

bool fbx_read_settings(fbx_import *import) {
    fbx_object settings = global_settings(&import->file);
    import->meters_per_unit = fbx_property_number(&settings, "UnitScaleFactor", 1) / 100;
    import->ticks_per_second = ticks_per_second(&import->file);
    import->frames_per_second = frames_per_second(&import->file);
    return (import->meters_per_unit > 0 && isfinite(import->meters_per_unit)) ||
           fbx_fail_damaged(&import->file, "setting", "UnitScaleFactor", "is not a length");
}

/* Zero if the file names no real axis. */
static vec3d read_axis(const fbx_object *settings, const char *name, const char *sign_name,
                       int usual_axis) {
    double axis = fbx_property_number(settings, name, usual_axis);
    double sign = fbx_property_number(settings, sign_name, 1) < 0 ? -1 : 1;
    return vec3d_make(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

bool fbx_convert_space(fbx_import *import) {
    fbx_object settings = global_settings(&import->file);
    vec3d right = read_axis(&settings, "CoordAxis", "CoordAxisSign", 0);
    vec3d up = read_axis(&settings, "UpAxis", "UpAxisSign", 1);
    vec3d front = read_axis(&settings, "FrontAxis", "FrontAxisSign", 2);
    if (vec3d_dot(vec3d_cross(right, up), front) == 0)
        return fbx_fail_damaged(&import->file, "setting", "UpAxis", "does not fit the other axes");
    scene_scale_lengths(import->result, import->meters_per_unit);
    scene_convert_axes(import->result, right, up, front);
    return true;
}
