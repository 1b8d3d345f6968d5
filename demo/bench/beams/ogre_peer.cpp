// The crowd as Ogre's BillboardChains: ogre-peer even|navmesh SEGMENTS_A_TURN VERTEX_SHADER FRAGMENT_SHADER
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "bench/beams/helices.h"
#include "bench/ogre_host.h"

namespace
{
// A chain's indices have 16 bits, and each of its elements has two vertices.
constexpr size_t MOST_ELEMENTS = 32768;
// The last point, and a cap at each end.
constexpr size_t EXTRA_ELEMENTS = 3;
constexpr float REACH = RIBBON_REACH(1);

// Many chains in one draw. Its box is fixed, since measuring it again each frame would cost more than it saves.
class Chains : public Ogre::BillboardChain
{
  public:
    Chains(size_t number, size_t elements, size_t chains)
        : BillboardChain("chains" + std::to_string(number), elements, chains, true, false, true)
    {
        setOtherTextureCoordRange(-1, 1);
        setMaterialName("strand");
    }

    const Ogre::AxisAlignedBox &getBoundingBox() const override
    {
        return Ogre::AxisAlignedBox::BOX_INFINITE;
    }
};

struct Beam {
    const float *xyz;
    uint32_t point_count;
    uint32_t segments;
    Chains *chains;
    size_t first_chain;
};

void add_program(const char *name, Ogre::GpuProgramType type, const char *path)
{
    std::stringstream text;
    text << "#version 330 core\n" << std::ifstream(path).rdbuf();
    Ogre::HighLevelGpuProgramManager::getSingleton()
        .createProgram(name, Ogre::RGN_DEFAULT, "glsl", type)
        ->setSource(text.str());
}

void add_material(const char *vertex_file, const char *fragment_file)
{
    add_program("chains", Ogre::GPT_VERTEX_PROGRAM, vertex_file);
    add_program("ribbons", Ogre::GPT_FRAGMENT_PROGRAM, fragment_file);
    Ogre::Pass *pass =
        Ogre::MaterialManager::getSingleton().create("strand", Ogre::RGN_DEFAULT)->getTechnique(0)->getPass(0);
    pass->setSceneBlending(Ogre::SBT_ADD);
    pass->setDepthCheckEnabled(false);
    pass->setDepthWriteEnabled(false);
    pass->setCullingMode(Ogre::CULL_NONE);
    pass->setTransparentSortingEnabled(false);
    pass->setVertexProgram("chains");
    pass->setFragmentProgram("ribbons");
    pass->getVertexProgramParameters()->setNamedAutoConstant("to_clip",
                                                             Ogre::GpuProgramParameters::ACT_WORLDVIEWPROJ_MATRIX);
    Ogre::GpuProgramParametersSharedPtr uniforms = pass->getFragmentProgramParameters();
    uniforms->setNamedConstant("first_color", Ogre::Vector4(crowd_colors[0]));
    uniforms->setNamedConstant("last_color", Ogre::Vector4(crowd_colors[1]));
    uniforms->setNamedConstant("half_width", 0.5F * CROWD_WIDTH);
    uniforms->setNamedConstant("reach", REACH);
    uniforms->setNamedConstant("focal_length", CROWD_EYE_DISTANCE);
    uniforms->setNamedConstant("intensity", CROWD_INTENSITY);
}

class Crowd
{
  public:
    // All chains of one object have the same room, so beams of one length go together.
    Crowd(Ogre::SceneManager &manager, const crowd &paths, uint32_t segments_a_turn, size_t spare_segments)
    {
        helix_phases_at(&phases, segments_a_turn, 0);
        const float *xyz = paths.xyz;
        for (uint32_t i = 0; i < paths.count; xyz += 3 * size_t{paths.point_counts[i++]}) {
            helix_build(&built, &phases, xyz, paths.point_counts[i]);
            beams.push_back({xyz, paths.point_counts[i], built.segments, nullptr, 0});
        }
        std::stable_sort(beams.begin(), beams.end(),
                         [](const Beam &a, const Beam &b) { return a.segments > b.segments; });
        for (size_t first = 0; first < beams.size();) {
            size_t elements = beams[first].segments + spare_segments + EXTRA_ELEMENTS;
            size_t count = std::min(MOST_ELEMENTS / elements / CROWD_STRANDS, beams.size() - first);
            objects.push_back(std::make_unique<Chains>(objects.size(), elements, count * CROWD_STRANDS));
            manager.getRootSceneNode()->attachObject(objects.back().get());
            for (size_t i = 0; i < count; i++, first++) {
                beams[first].chains = objects.back().get();
                beams[first].first_chain = i * CROWD_STRANDS;
            }
        }
    }

    void update(double time)
    {
        helix_phases_at(&phases, phases.segments_a_turn, time);
        for (const Beam &beam : beams) {
            helix_build(&built, &phases, beam.xyz, beam.point_count);
            for (size_t strand = 0; strand < CROWD_STRANDS; strand++) {
                update_chain(*beam.chains, beam.first_chain + strand, strand == 0 ? 1 : -1);
            }
        }
    }

  private:
    static Ogre::Vector3 column(const float rows[3][HELIX_MOST_POINTS], size_t index)
    {
        return {rows[0][index], rows[1][index], rows[2][index]};
    }

    // Updating elements in place leaves the index buffer as it is.
    void update_chain(Chains &chains, size_t chain, float sign)
    {
        size_t count = built.segments + EXTRA_ELEMENTS;
        Chains::Element element(Ogre::Vector3::ZERO, 2 * REACH, 0, Ogre::ColourValue::White,
                                Ogre::Quaternion::IDENTITY);
        if (chains.getNumChainElements(chain) != count) {
            chains.clearChain(chain);
            for (size_t i = 0; i < count; i++) {
                chains.addChainElement(chain, element);
            }
        }
        float step = 1.0F / float(built.segments);
        for (size_t i = 0; i < count; i++) {
            size_t point = std::min(std::max(i, size_t{1}) - 1, size_t{built.segments});
            element.position = column(built.center, point) + column(built.offset, point) * sign;
            element.texCoord = float(point) * step;
            if (i == 0 || i == count - 1) {
                float outward = i == 0 ? -1 : 1;
                Ogre::Vector3 tangent = column(built.heading, point) + column(built.drift, point) * sign;
                element.position += tangent.normalisedCopy() * (outward * REACH);
                element.texCoord += outward;
            }
            chains.updateChainElement(chain, i, element);
        }
    }

    helix_phases phases{};
    helix built{};
    std::vector<Beam> beams;
    std::vector<std::unique_ptr<Chains>> objects;
};

bool run(crowd &paths, bool navmesh, uint32_t segments_a_turn, char **shaders)
{
    OgreHost host(false);
    host.camera->setFOVy(2 * Ogre::Math::ATan(0.5F * PEER_HEIGHT / CROWD_EYE_DISTANCE));
    host.eye->setPosition(0, 0, CROWD_EYE_DISTANCE);
    if (!OgreHost::open_peer()) {
        return false;
    }
    add_material(shaders[0], shaders[1]);
    // A path on the navmesh may gain a turn as it sways.
    Crowd drawn(*host.manager, paths, segments_a_turn, navmesh ? segments_a_turn : 0);
    for (uint32_t step = 0; peer_next(&step);) {
        crowd_advance(&paths, step);
        peer_start();
        drawn.update(paths.time);
        host.draw(paths.count);
    }
    return true;
}
} // namespace

int main(int count, char **words)
{
    if (count != 5) {
        std::fputs("This program is a part of tsuzura-bench, which starts it.\n", stderr);
        return 2;
    }
    bool navmesh = std::string(words[1]) == "navmesh";
    crowd paths{};
    bool done = false;
    try {
        done = crowd_open(&paths, CROWD_BEAMS, navmesh, 1) &&
               run(paths, navmesh, uint32_t(std::stoul(words[2])), words + 3);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "ogre-peer: %s\n", error.what());
    }
    crowd_close(&paths);
    return done ? 0 : 1;
}
