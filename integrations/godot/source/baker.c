#include "baker.h"

#include "library.h"

#include <marrow/bake.h>

typedef mw_status bake_function(const mw_bake_options *, mw_bake_result **, mw_error *);
typedef void destroy_function(mw_bake_result *);

static gd_variant describe_result(const mw_bake_result *result) {
    gd_variant messages = gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < result->message_count; i++) {
        gd_variant pair[] = {gd_int(result->messages[i].level), gd_text(result->messages[i].text)};
        gd_append(&messages, gd_array(pair, 2));
    }
    gd_variant inputs = gd_empty(GD_TYPE(PACKED_STRING_ARRAY));
    for (uint32_t i = 0; i < result->input_count; i++)
        gd_append(&inputs, gd_text(result->inputs[i].path));
    gd_variant images = gd_empty(GD_TYPE(DICTIONARY));
    for (const mw_bake_image *image = result->images;
         image && image < result->images + result->image_count; image++)
        gd_put(&images, image->path, gd_bytes(image->bytes, image->size_bytes));
    gd_variant description = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&description, "bytes", gd_bytes(result->bytes, result->bytes ? result->size_bytes : 0));
    gd_put(&description, "messages", messages);
    gd_put(&description, "inputs", inputs);
    gd_put(&description, "images", images);
    return description;
}

static gd_variant bake_recipe(const gd_call *call) {
    gd_utf8 path;
    mw_error error;
    void *library = library_open(gd_read_string(call->arguments[0], &path), &error);
    if (!library)
        return gd_fail(call, "the baker cannot be loaded: %s", error.message);
    bake_function *bake = (bake_function *)library_find(library, "mw_bake");
    destroy_function *destroy = (destroy_function *)library_find(library, "mw_bake_result_destroy");
    if (!bake || !destroy)
        return gd_fail(call, "%.500s is not marrow's baker; unpack the add-on again", path.text);

    gd_utf8 output;
    mw_bake_options options = {.struct_size = sizeof options,
                               .recipe_path = gd_read_string(call->arguments[1], &path),
                               .output = gd_read_string(call->arguments[2], &output)};
    mw_bake_result *result;
    bake(&options, &result, &error);
    if (!result)
        return gd_fail(call, "%.500s: %s", path.text, error.message);
    gd_variant description = describe_result(result);
    destroy(result);
    return description;
}

const gd_class baker_class = {"MarrowBaker", "RefCounted", sizeof(GDExtensionObjectPtr), NULL};

void baker_register(void) {
    static const gd_method methods[] = {
        {"_bake(library: String, recipe: String, output: String) -> Dictionary", bake_recipe}, {0}};
    gd_register_class(&baker_class);
    gd_register_methods(&baker_class, methods, NULL);
}
