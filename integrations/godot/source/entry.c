/* Where Godot enters the library. */
#include "asset.h"
#include "baker.h"
#include "crowd.h"
#include "player.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static void start(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        asset_register();
        crowd_register();
        player_register();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        baker_register();
    }
}

static void stop(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd_unregister_class(&player_class);
        crowd_unregister();
        gd_unregister_class(&asset_class);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        gd_unregister_class(&baker_class);
    }
}

EXPORTED GDExtensionBool marrow_godot_init(GDExtensionInterfaceGetProcAddress find,
                                           GDExtensionClassLibraryPtr library,
                                           GDExtensionInitialization *initialization);

GDExtensionBool marrow_godot_init(GDExtensionInterfaceGetProcAddress find,
                                  GDExtensionClassLibraryPtr library,
                                  GDExtensionInitialization *initialization) {
    *initialization =
        (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, start, stop};
    return gd_load_interface(find, library);
}
