// A helix that leans toward the eye by an angle is a trochoid on the screen. It is tightest at its tips, where it moves
// at cos(lean) - slope * sin(lean) for each unit of the line, and its radius of curvature is that speed squared over
// its acceleration. A corner adds to the acceleration, and slows the strand on its inside.
#include "beam/draw/folds.h"

#include <math.h>

#include <cglm/vec3.h>

// A section with more corners is not worth the search.
enum { CORNER_LIMIT = 128 };
// A fold is let pass if it is no deeper than a pixel, nor than this share of the strand's radius.
#define FOLD_SHARE 0.25f

typedef struct fold_test {
    vec3 view;    // toward the eye from the section's centre
    float spread; // the sine of how far that may turn within the section
    float helix_radius;
    float slope;
    float acceleration;
    float min_radius; // of curvature
} fold_test;

// `lean` is a sine, and `curvature` is the line's.
static bool folds_at(const fold_test *test, float lean, float curvature)
{
    float sine = fminf(lean + test->spread, 1.0f);
    float cosine = sqrtf(1.0f - sine * sine);
    float speed = cosine - test->slope * sine;
    float inner_speed = speed - cosine * test->helix_radius * curvature;
    // On the inside of a corner the two turn against each other.
    float inner_acceleration = fmaxf(fabsf(test->acceleration - curvature), 0.7f * test->acceleration);
    return inner_speed <= 0.1f || speed * speed < test->min_radius * (test->acceleration + curvature) ||
           inner_speed * inner_speed < test->min_radius * inner_acceleration;
}

static fold_test make_test(const lod_rules *rules, const lod_block *block, int i)
{
    const float *eye = rules->view->eye;
    float thickness = block->thickness[i];
    float turn_rate = rules->turn_rate;
    if (rules->snaps) {
        turn_rate = fmaxf(roundf(block->length[i] * turn_rate), 1.0f) / block->length[i];
    }
    float winding = 2.0f * (float)PI * turn_rate;
    float strand_radius = rules->strand_radius * thickness;
    fold_test test = {.helix_radius = rules->helix_radius * thickness,
                      .min_radius = strand_radius - fminf(FOLD_SHARE * strand_radius, 1.0f / block->pixels[i])};
    test.slope = test.helix_radius * winding;
    test.acceleration = test.helix_radius * fmaxf(winding * winding, 2.0f * rules->taper_rate * rules->taper_rate);
    for (int axis = 0; axis < 3; axis++) {
        test.view[axis] = eye[axis] - block->center[axis][i] * eye[3];
    }
    float distance = fmaxf(glm_vec3_norm(test.view), FLT_MIN);
    glm_vec3_divs(test.view, distance, test.view);
    test.spread = eye[3] * 0.5f * (block->distances[1][i] - block->distances[0][i]) / distance;
    return test;
}

bool section_may_fold(const lod_rules *rules, const lod_block *block, int i, const line_corner *corners, uint32_t count)
{
    fold_test test = make_test(rules, block, i);
    float reach_pixels = (test.helix_radius + test.min_radius) * block->pixels[i];
    bool folds = count > CORNER_LIMIT;
    for (const line_corner *corner = corners; !folds && corner < corners + count; corner++) {
        // The lean is ahead * cos(angle) + inward * sin(angle) through the arc.
        float ahead = glm_vec3_dot(test.view, (float *)corner->heading);
        float inward = glm_vec3_dot(test.view, (float *)corner->bend);
        float cosine = cosf(corner->turn);
        float sine = sinf(corner->turn);
        float after = ahead * cosine + inward * sine;
        bool has_arc = block->distances[0][i] <= corner->distance + corner->radius * corner->turn &&
                       corner->distance <= block->distances[1][i];
        if (!has_arc) {
            folds = folds_at(&test, fabsf(corner->distance > block->distances[1][i] ? ahead : after), 0.0f);
            continue;
        }
        bool peaks = inward * (inward * cosine - ahead * sine) < 0.0f;
        float lean = peaks ? hypotf(ahead, inward) : fmaxf(fabsf(ahead), fabsf(after));
        // A turn that moves no edge by a pixel is as good as none, whatever its radius.
        folds = folds_at(&test, lean, corner->turn * reach_pixels < 1.0f ? 0.0f : 1.0f / fmaxf(corner->radius, 1e-20f));
    }
    return folds;
}
