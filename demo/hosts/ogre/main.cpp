// A scene among Ogre's own objects: tsuzura-ogre FILE [WIDTH HEIGHT TIME scene|engine|both [OUT.png]]
#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

#include <Ogre.h>
#include <OgreWindowEventUtilities.h>

#include "tsuzura_listener.h"

extern "C" {
#include "common/picture.h"
}

namespace
{
struct Options {
    std::string file;
    unsigned width = 1280;
    unsigned height = 720;
    double time = 0;
    std::string parts = "both";
    std::string screenshot;
};

void check(tsz_scene *scene, tsz_status status)
{
    if (status != TSZ_OK) {
        throw std::runtime_error(tsz_scene_get_error(scene));
    }
}

Ogre::RenderWindow *open_window(Ogre::Root &root, const Options &options)
{
    root.loadPlugin(OGRE_PLUGIN_FOLDER "/RenderSystem_GL3Plus");
    root.loadPlugin(OGRE_PLUGIN_FOLDER "/Codec_STBI");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    Ogre::NameValuePairList settings{{"vsync", "true"}};
    Ogre::RenderWindow *window =
        root.createRenderWindow("tsuzura in Ogre", options.width, options.height, false, &settings);
    OgreBites::WindowEventUtilities::_addRenderWindow(window);
    Ogre::ResourceGroupManager::getSingleton().addResourceLocation(".", "FileSystem");
    Ogre::ResourceGroupManager::getSingleton().initialiseAllResourceGroups();
    return window;
}

Ogre::RenderTarget *create_picture(const Options &options)
{
    Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().createManual(
        "picture", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, options.width, options.height, 0, Ogre::PF_BYTE_RGBA,
        Ogre::TU_RENDERTARGET);
    return texture->getBuffer()->getRenderTarget();
}

void save_picture(Ogre::RenderTarget &target, const Options &options)
{
    std::vector<uint8_t> pixels(size_t{options.width} * options.height * 4);
    Ogre::PixelBox box(options.width, options.height, 1, Ogre::PF_BYTE_RGBA, pixels.data());
    target.copyContentsToMemory(box, box);
    if (!picture_write(options.screenshot.c_str(), int(options.width), int(options.height), pixels.data())) {
        throw std::runtime_error("cannot write " + options.screenshot);
    }
}

// A game has a camera of its own. This one copies the scene's, and puts Ogre's origin at its eye.
tsz_view aim_camera(tsz_scene *scene, Ogre::Viewport &port)
{
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.viewport[2] = port.getActualWidth();
    view.viewport[3] = port.getActualHeight();
    check(scene, tsz_scene_aim_view(scene, nullptr, &view));
    port.getCamera()->setCustomViewMatrix(true, Ogre::Affine3(Ogre::Matrix4(view.view).transpose()));
    port.getCamera()->setCustomProjectionMatrix(true, Ogre::Matrix4(view.projection).transpose());
    return view;
}

void stream_terrain(tsz_scene *scene, const double eye[3], bool waits)
{
    uint32_t count = 0;
    check(scene, tsz_scene_list(scene, TSZ_KIND_TERRAIN, nullptr, 0, &count));
    std::vector<tsz_terrain> terrains(count);
    check(scene, tsz_scene_list(scene, TSZ_KIND_TERRAIN, terrains.data(), count, &count));
    const double player[] = {eye[0], eye[2]};
    for (tsz_terrain terrain : terrains) {
        check(scene, tsz_terrain_update(scene, terrain, player, 1));
        if (waits) {
            check(scene, tsz_terrain_wait(scene, terrain, -1, nullptr));
        }
    }
}

void add_crate(Ogre::SceneManager &manager, const char *material, Ogre::uint8 queue, const Ogre::Vector3 &at,
               float size)
{
    constexpr float PREFAB_SIZE = 100;
    Ogre::Entity *crate = manager.createEntity(Ogre::SceneManager::PT_CUBE);
    crate->setMaterialName(material);
    crate->setRenderQueueGroup(queue);
    Ogre::SceneNode *node = manager.getRootSceneNode()->createChildSceneNode(at);
    node->setScale(Ogre::Vector3(size / PREFAB_SIZE));
    node->attachObject(crate);
}

// One crate stands where the camera looks, and one of glass is drawn after the plugin.
void add_crates(Ogre::SceneManager &manager, tsz_scene *scene, const Options &options)
{
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    check(scene, tsz_scene_get_camera(scene, &camera));
    check(scene, tsz_scene_fit_camera(scene, options.width, options.height, &camera));
    Ogre::Vector3 middle = Ogre::Vector3::ZERO;
    for (int axis = 0; axis < 3 && camera.type == TSZ_CAMERA_3D; axis++) {
        middle[axis] = float(camera.target[axis] - camera.eye[axis]);
    }
    float size = (camera.type == TSZ_CAMERA_3D ? middle.length() : float(options.height / camera.zoom)) / 5;
    add_crate(manager, "solid", Ogre::RENDER_QUEUE_MAIN, middle, size);
    add_crate(manager, "glass", Ogre::RENDER_QUEUE_9, middle + Ogre::Vector3(2, 1.5F, 0) * size, size / 2);
}

void run(tsz_scene *scene, const Options &options)
{
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::Root root("", "", "");
    Ogre::RenderWindow *window = open_window(root, options);
    Ogre::RenderTarget *target = options.screenshot.empty() ? window : create_picture(options);
    Ogre::SceneManager &manager = *root.createSceneManager();
    Ogre::Camera *camera = manager.createCamera("eye");
    manager.getRootSceneNode()->attachObject(camera);
    Ogre::Viewport &port = *target->addViewport(camera);

    tsz_scene_settings settings;
    tsz_scene_settings_init(&settings, sizeof settings);
    check(scene, tsz_scene_get_settings(scene, &settings));
    const float *color = settings.background;
    port.setBackgroundColour(Ogre::ColourValue(color[0], color[1], color[2], 1) * color[3]);
    if (options.parts != "scene") {
        add_crates(manager, scene, options);
    }
    TsuzuraListener listener(manager, scene);
    if (options.parts == "engine") {
        manager.removeRenderQueueListener(&listener);
    }

    for (Ogre::Timer clock; !window->isClosed(); OgreBites::WindowEventUtilities::messagePump()) {
        tsz_view view = aim_camera(scene, port);
        stream_terrain(scene, view.origin, target != window);
        std::copy_n(view.origin, 3, listener.origin);
        listener.time = options.time + (target == window ? double(clock.getMicroseconds()) / 1e6 : 0);
        root.renderOneFrame();
        if (target != window) {
            save_picture(*target, options);
            break;
        }
    }
    OgreBites::WindowEventUtilities::_removeRenderWindow(window);
}

Options read_options(int count, char **arguments)
{
    if (count != 2 && count != 6 && count != 7) {
        throw std::runtime_error("usage: tsuzura-ogre FILE [WIDTH HEIGHT TIME scene|engine|both [OUT.png]]");
    }
    Options options;
    options.file = arguments[1];
    if (count > 2) {
        options.width = unsigned(std::stoul(arguments[2]));
        options.height = unsigned(std::stoul(arguments[3]));
        options.time = std::stod(arguments[4]);
        options.parts = arguments[5];
        options.screenshot = count > 6 ? arguments[6] : "";
    }
    return options;
}
} // namespace

int main(int count, char **arguments)
{
    try {
        Options options = read_options(count, arguments);
        tsz_scene *created = nullptr;
        if (tsz_scene_create(nullptr, &created) != TSZ_OK) {
            throw std::bad_alloc();
        }
        std::unique_ptr<tsz_scene, decltype(&tsz_scene_destroy)> scene(created, tsz_scene_destroy);
        tsz_load_options load;
        tsz_load_options_init(&load, sizeof load);
        load.flags = TSZ_LOAD_SHADERS;
        check(created, tsz_scene_load(created, options.file.c_str(), &load, nullptr));
        run(created, options);
    } catch (const std::exception &error) {
        (void)std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
