// The GDExtension. It gives Godot one class, TsuzuraNative, with a static method for each native call.
#include "engine.h"

#define CALLS(ROW)                                                                                                     \
    ROW(beam_set_path)                                                                                                 \
    ROW(image_create)                                                                                                  \
    ROW(image_get_pixels)                                                                                              \
    ROW(image_set_pixels)                                                                                              \
    ROW(invoke)                                                                                                        \
    ROW(names_match)                                                                                                   \
    ROW(renderer_bind_texture)                                                                                         \
    ROW(renderer_create)                                                                                               \
    ROW(renderer_destroy)                                                                                              \
    ROW(renderer_draw)                                                                                                 \
    ROW(renderer_get_stats)                                                                                            \
    ROW(scene_aim_view)                                                                                                \
    ROW(scene_count)                                                                                                   \
    ROW(scene_create)                                                                                                  \
    ROW(scene_destroy)                                                                                                 \
    ROW(scene_find)                                                                                                    \
    ROW(scene_fit_camera)                                                                                              \
    ROW(scene_save)

#define DECLARE(name) variant tsz_godot_##name(reference *arguments);
CALLS(DECLARE)

typedef struct native_call {
    const char *name;
    variant (*function)(reference *arguments);
} native_call;

#define LIST(name) {#name, tsz_godot_##name},
static const native_call native_calls[] = {CALLS(LIST)};

// ---- The interface's structs, which later versions of Godot keep as they are ----

enum {
    LEVEL_SCENE = 2,
    METHOD_NORMAL = 1,
    METHOD_VARARG = 16,
    METHOD_STATIC = 32,
    USAGE_NIL_IS_VARIANT = 1 << 17,
};

typedef struct initialization {
    int32_t minimum_level;
    void *user;
    void (*initialize)(void *user, int32_t level);
    void (*deinitialize)(void *user, int32_t level);
} initialization;

// GDExtensionClassCreationInfo4
typedef struct class_info {
    bool is_virtual;
    bool is_abstract;
    bool is_exposed;
    bool is_runtime;
    const reference *icon_path;
    any_function callbacks[17];
    void *user;
} class_info;

typedef struct property_info {
    int32_t type;
    const reference *name;
    const reference *class_name;
    uint32_t hint;
    const reference *hint_string;
    uint32_t usage;
} property_info;

typedef struct method_info {
    const reference *name;
    const native_call *user;
    void (*call)(const native_call *user, void *instance, variant **values, int64_t count, variant *result,
                 call_error *error);
    any_function typed_call; // A method that takes any number of arguments needs none.
    uint32_t flags;
    bool has_result;
    const property_info *result;
    int32_t result_metadata;
    uint32_t argument_count;
    const property_info *arguments;
    const int32_t *arguments_metadata;
    uint32_t default_count;
    variant **defaults;
} method_info;

typedef void (*register_class)(void *library, const reference *name, const reference *parent, const class_info *info);
typedef void (*register_method)(void *library, const reference *class_name, const method_info *info);
typedef void (*unregister_class)(void *library, const reference *name);

typedef struct extension {
    engine_loader load;
    void *library;
    reference class_name;
} extension;

// Godot gives a null `result`, so there is nothing to destroy in it.
static void dispatch(const native_call *user, void *instance, variant **values, int64_t count, variant *result,
                     call_error *error)
{
    (void)instance;
    argument_list list = {values, count};
    *result = user->function(&(reference){&list});
    *error = (call_error){0};
}

static void initialize(void *user, int32_t level)
{
    extension *self = user;
    if (level != LEVEL_SCENE) {
        return;
    }
    self->class_name = name_create("TsuzuraNative");
    reference parent = name_create("Object");
    const class_info info = {.is_abstract = true, .is_exposed = true};
    ((register_class)self->load("classdb_register_extension_class4"))(self->library, &self->class_name, &parent, &info);
    name_destroy(&parent);

    const reference empty = {0}; // both as a String and as a StringName
    const property_info any = {
        .name = &empty, .class_name = &empty, .hint_string = &empty, .usage = USAGE_NIL_IS_VARIANT};
    register_method add_method = (register_method)self->load("classdb_register_extension_class_method");
    for (size_t i = 0; i < sizeof native_calls / sizeof *native_calls; i++) {
        reference name = name_create(native_calls[i].name);
        const method_info method = {.name = &name,
                                    .user = &native_calls[i],
                                    .call = dispatch,
                                    .flags = METHOD_NORMAL | METHOD_VARARG | METHOD_STATIC,
                                    .has_result = true,
                                    .result = &any};
        add_method(self->library, &self->class_name, &method);
        name_destroy(&name);
    }
}

static void deinitialize(void *user, int32_t level)
{
    extension *self = user;
    if (level == LEVEL_SCENE) {
        ((unregister_class)self->load("classdb_unregister_extension_class"))(self->library, &self->class_name);
        name_destroy(&self->class_name);
        variant_close();
    }
}

GODOT_EXPORT bool tsz_godot4_init(engine_loader load, void *library, initialization *result);
bool tsz_godot4_init(engine_loader load, void *library, initialization *result)
{
    static extension self;
    self = (extension){.load = load, .library = library};
    *result = (initialization){LEVEL_SCENE, &self, initialize, deinitialize};
    return load("classdb_register_extension_class4") && variant_open(load);
}
