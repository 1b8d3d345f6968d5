// The hills in Ogre's Terrain component, with its own material at its cheapest: one layer of grain under a colour map,
// lit by the terrain's normal map and fogged. It casts no shadows. Usage: ogre-peer, in the folder of HILLS_FILE.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <memory>
#include <thread>
#include <vector>

#include <OgreTerrain.h>
#include <OgreTerrainMaterialGeneratorA.h>

#include "bench/noise.h"
#include "bench/ogre_host.h"
#include "bench/terrain/hills.h"

namespace
{
constexpr uint32_t GRAIN_TEXELS = 256;
constexpr float GRAIN_LENGTH = 32;

void add_grain()
{
    std::vector<uint32_t> texels(size_t{GRAIN_TEXELS} * GRAIN_TEXELS);
    for (uint32_t i = 0; i < texels.size(); i++) {
        float grey = 0.8F + 0.2F * noise_white(i, 0, 0);
        texels[i] = Ogre::ColourValue(grey, grey, grey).getAsABGR();
    }
    Ogre::Image image;
    image.loadDynamicImage(reinterpret_cast<Ogre::uchar *>(texels.data()), GRAIN_TEXELS, GRAIN_TEXELS,
                           Ogre::PF_A8B8G8R8);
    Ogre::TextureManager::getSingleton().loadImage("grain", Ogre::RGN_DEFAULT, image);
}

// Grass, then rock and then snow, by height.
void paint(Ogre::Terrain &terrain)
{
    const Ogre::ColourValue grass(0.36F, 0.52F, 0.24F);
    const Ogre::ColourValue rock(0.5F, 0.46F, 0.4F);
    std::vector<uint32_t> texels(size_t{HILLS_PAGE_CELLS} * HILLS_PAGE_CELLS);
    for (size_t i = 0; i < texels.size(); i++) {
        float height =
            *terrain.getHeightData(long(i % HILLS_PAGE_CELLS), long(HILLS_PAGE_CELLS - i / HILLS_PAGE_CELLS));
        float rocky = Ogre::Math::saturate(4 * height / HILLS_HEIGHT - 0.5F);
        float snowy = Ogre::Math::saturate(10 * height / HILLS_HEIGHT - 6);
        Ogre::ColourValue ground = grass * (1 - rocky) + rock * rocky;
        texels[i] = (ground * (1 - snowy) + Ogre::ColourValue::White * snowy).getAsABGR();
    }
    terrain.getGlobalColourMap()->getBuffer()->blitFromMemory(
        Ogre::PixelBox(HILLS_PAGE_CELLS, HILLS_PAGE_CELLS, 1, Ogre::PF_A8B8G8R8, texels.data()));
}

void set_up_scene(OgreHost &host, const hills_file &hills)
{
    for (const char *folder : {"/ShadowVolume", "/RTShaderLib/GLSL", "/Terrain"}) {
        Ogre::ResourceGroupManager::getSingleton().addResourceLocation(OGRE_MEDIA_FOLDER + std::string(folder),
                                                                       "FileSystem");
    }
    add_grain();
    const Ogre::ColourValue sky(hills.background[0], hills.background[1], hills.background[2]);
    host.viewport->setBackgroundColour(sky);
    host.manager->setFog(Ogre::FOG_LINEAR, sky, 0, hills.fog_start * hills.view_distance, hills.view_distance);
    host.manager->setAmbientLight(sky * 0.5F);
    Ogre::Light *sun = host.manager->createLight();
    sun->setType(Ogre::Light::LT_DIRECTIONAL);
    Ogre::SceneNode *sun_node = host.manager->getRootSceneNode()->createChildSceneNode();
    sun_node->attachObject(sun);
    sun_node->setDirection(-Ogre::Vector3(hills.sun_direction).normalisedCopy());
    host.camera->setFOVy(Ogre::Degree(HILLS_FOV));
    host.camera->setNearClipDistance(1);
    host.camera->setFarClipDistance(hills.view_distance);
    host.eye->setFixedYawAxis(true);
}

void choose_options(Ogre::TerrainGlobalOptions &options, const hills_file &hills)
{
    options.setMaxPixelError(hills.pixel_error);
    auto *profile = static_cast<Ogre::TerrainMaterialGeneratorA::SM2Profile *>(
        options.getDefaultMaterialGenerator()->getActiveProfile());
    profile->setLayerNormalMappingEnabled(false);
    profile->setLayerParallaxMappingEnabled(false);
    profile->setLayerSpecularMappingEnabled(false);
    profile->setLightmapEnabled(false);
    profile->setCompositeMapEnabled(false);
    profile->setReceiveDynamicShadowsEnabled(false);
}

std::unique_ptr<Ogre::Terrain> make_page(OgreHost &host, hills_file &hills, int page)
{
    Ogre::Terrain::ImportData data;
    data.terrainSize = HILLS_PAGE_CELLS + 1;
    data.worldSize = HILLS_PAGE_CELLS;
    data.pos = Ogre::Vector3(0.5F, 0, 0.5F - float(page)) * HILLS_PAGE_CELLS;
    data.inputFloat = hills.heights[page][0];
    data.layerList.resize(1);
    data.layerList[0].worldSize = GRAIN_LENGTH;
    data.layerList[0].textureNames = {"grain", "grain"};
    auto terrain = std::make_unique<Ogre::Terrain>(host.manager);
    terrain->prepare(data);
    terrain->setGlobalColourMapEnabled(true, HILLS_PAGE_CELLS);
    terrain->load();
    terrain->update(true);
    // A worker makes the normal map.
    while (terrain->isDerivedDataUpdateInProgress()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        host.root.getWorkQueue()->processResponses();
    }
    paint(*terrain);
    return terrain;
}

bool run(hills_file &hills)
{
    OgreHost host(true);
    if (!OgreHost::open_peer()) {
        return false;
    }
    set_up_scene(host, hills);
    Ogre::TerrainGlobalOptions options;
    choose_options(options, hills);
    const std::unique_ptr<Ogre::Terrain> pages[HILLS_PAGES] = {make_page(host, hills, 0), make_page(host, hills, 1)};
    for (uint32_t step = 0; peer_next(&step);) {
        const hills_pose &pose = hills.poses[step % HILLS_POSES];
        peer_start();
        host.eye->setPosition(Ogre::Vector3(pose.eye));
        host.eye->lookAt(Ogre::Vector3(pose.target), Ogre::Node::TS_WORLD);
        host.draw(0);
    }
    return true;
}
} // namespace

int main()
{
    try {
        auto hills = std::make_unique<hills_file>();
        if (!std::ifstream(HILLS_FILE, std::ios::binary).read(reinterpret_cast<char *>(hills.get()), sizeof *hills)) {
            std::fputs("This program is a part of tsuzura-bench, which starts it.\n", stderr);
            return 2;
        }
        return run(*hills) ? 0 : 1;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "ogre-peer: %s\n", error.what());
        return 1;
    }
}
