// Draws a tsuzura scene in Ogre's render queue, with Ogre's camera and depth buffer.
#ifndef OGRE_TSUZURA_LISTENER_H
#define OGRE_TSUZURA_LISTENER_H

#include <OgreRenderQueueListener.h>
#include <OgreSceneManager.h>

#include <tsuzura.h>

// Destroy it before Ogre::Root, while the GL context is still there.
class TsuzuraListener : public Ogre::RenderQueueListener
{
  public:
    TsuzuraListener(Ogre::SceneManager &manager, tsz_scene *scene);
    ~TsuzuraListener() override;
    TsuzuraListener(const TsuzuraListener &) = delete;
    TsuzuraListener &operator=(const TsuzuraListener &) = delete;

    double time = 0;
    double origin[3] = {}; // the point of tsuzura's world that is Ogre's (0, 0, 0)

    void renderQueueStarted(Ogre::uint8 queue, const Ogre::String &invocation, bool &skip) override;
    void renderQueueEnded(Ogre::uint8 queue, const Ogre::String &invocation, bool &repeat) override;

  private:
    void draw(uint32_t hidden_kinds, uint32_t flags);

    Ogre::SceneManager &manager;
    tsz_renderer *renderer = nullptr;
};

#endif
