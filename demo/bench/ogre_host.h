// What the peers that wrap Ogre share.
#ifndef BENCH_OGRE_HOST_H
#define BENCH_OGRE_HOST_H

#include <Ogre.h>
#include <OgreDepthBuffer.h>
#include <dlfcn.h>

#include "bench/peer.h"

// Ogre's GL 3 renderer, with a camera that draws into a texture. Ogre turns a texture upside down.
class OgreHost
{
  public:
    explicit OgreHost(bool depth) : quiet_log(logs.createLog("", true, false, true)), root("", "", "")
    {
        root.loadPlugin(OGRE_PLUGIN_FOLDER "/RenderSystem_GL3Plus");
        root.setRenderSystem(root.getAvailableRenderers().front());
        root.initialise(false);
        Ogre::NameValuePairList settings{{"hidden", "true"}};
        root.createRenderWindow("ogre-peer", 1, 1, false, &settings);
        manager = root.createSceneManager();
        camera = manager->createCamera("eye");
        camera->setAspectRatio(float(PEER_WIDTH) / PEER_HEIGHT);
        eye = manager->getRootSceneNode()->createChildSceneNode();
        eye->attachObject(camera);
        Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().createManual(
            "target", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, PEER_WIDTH, PEER_HEIGHT, 0, Ogre::PF_BYTE_RGBA,
            Ogre::TU_RENDERTARGET);
        target = texture->getBuffer()->getRenderTarget();
        if (!depth) {
            target->setDepthBufferPool(Ogre::DepthBuffer::POOL_NO_DEPTH);
        }
        viewport = target->addViewport(camera);
        viewport->setClearEveryFrame(true, Ogre::FBT_COLOUR | (depth ? Ogre::FBT_DEPTH : 0));
    }

    static bool open_peer()
    {
        return peer_open(load_gl, PEER_UPSIDE_DOWN);
    }

    // Draws, and ends the step.
    void draw(double items)
    {
        root._fireFrameStarted();
        target->update(false);
        root._fireFrameRenderingQueued();
        root._fireFrameEnded();
        peer_counts counts{};
        counts.items = items;
        counts.draw_calls = double(target->getStatistics().batchCount);
        counts.triangles = double(target->getStatistics().triangleCount);
        peer_stop(&counts);
    }

    Ogre::LogManager logs;
    Ogre::Log *quiet_log; // It must be there before the root is.
    Ogre::Root root;
    Ogre::SceneManager *manager;
    Ogre::Camera *camera;
    Ogre::SceneNode *eye;
    Ogre::RenderTarget *target;
    Ogre::Viewport *viewport;

  private:
    static void *load_gl(const char *name)
    {
        static auto *find =
            reinterpret_cast<void *(*)(const char *)>(dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXGetProcAddress"));
        return find(name);
    }
};

#endif
