#include "tsuzura_listener.h"

#include <algorithm>
#include <stdexcept>

#include <OgreCamera.h>
#include <OgreRenderTarget.h>
#include <OgreViewport.h>

namespace
{
constexpr uint32_t TERRAIN = 1U << TSZ_KIND_TERRAIN;
constexpr uint32_t THE_REST = 1U << TSZ_KIND_BEAM | 1U << TSZ_KIND_TILEMAP | 1U << TSZ_KIND_SHAPE;

// Ogre's matrices are row-major.
void copy_matrix(const Ogre::Matrix4 &matrix, float *columns)
{
    for (size_t index = 0; index < 16; index++) {
        columns[index] = static_cast<float>(matrix[index % 4][index / 4]);
    }
}
} // namespace

TsuzuraListener::TsuzuraListener(Ogre::SceneManager &scene_manager, tsz_scene *scene) : manager(scene_manager)
{
    if (tsz_renderer_create(scene, nullptr, &renderer) != TSZ_OK) {
        throw std::runtime_error(tsz_scene_get_error(scene));
    }
    // Ogre visits only the queues that exist.
    manager.getRenderQueue()->getQueueGroup(Ogre::RENDER_QUEUE_MAIN);
    manager.addRenderQueueListener(this);
}

TsuzuraListener::~TsuzuraListener()
{
    manager.removeRenderQueueListener(this);
    tsz_renderer_destroy(renderer);
}

// The ground goes first, so that Ogre's translucent objects blend over it.
void TsuzuraListener::renderQueueStarted(Ogre::uint8 queue, const Ogre::String &, bool &)
{
    if (queue == Ogre::RENDER_QUEUE_MAIN) {
        draw(THE_REST, 0);
    }
}

// Beams write no depth, so they follow all that may hide them.
void TsuzuraListener::renderQueueEnded(Ogre::uint8 queue, const Ogre::String &, bool &)
{
    if (queue == Ogre::RENDER_QUEUE_MAIN) {
        draw(TERRAIN, TSZ_VIEW_SAME_FRAME);
    }
}

void TsuzuraListener::draw(uint32_t hidden_kinds, uint32_t flags)
{
    if (manager._getCurrentRenderStage() == Ogre::SceneManager::IRS_RENDER_TO_TEXTURE) {
        return; // a shadow map
    }
    const Ogre::Viewport &port = *manager.getCurrentViewport();
    const Ogre::RenderTarget &target = *port.getTarget();
    bool flipped = target.requiresTextureFlipping();
    int top = port.getActualTop();

    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.flags = flags | (flipped ? TSZ_VIEW_FLIP_Y : 0) | (target.isHardwareGammaEnabled() ? TSZ_VIEW_LINEAR : 0);
    view.hidden_kinds = hidden_kinds;
    view.time = time;
    view.viewport[0] = port.getActualLeft();
    view.viewport[1] = flipped ? top : static_cast<int>(target.getHeight()) - top - port.getActualHeight();
    view.viewport[2] = port.getActualWidth();
    view.viewport[3] = port.getActualHeight();
    std::copy_n(origin, 3, view.origin);
    copy_matrix(port.getCamera()->getViewMatrix(true), view.view);
    copy_matrix(port.getCamera()->getProjectionMatrixWithRSDepth(), view.projection);
    if (tsz_renderer_draw(renderer, &view) != TSZ_OK) {
        throw std::runtime_error(tsz_renderer_get_error(renderer));
    }
}
