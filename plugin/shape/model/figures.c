// Any run of figures comes to one edit: take a region away, then add another. Two edits in a row are one edit again, so
// the figures are combined in halves. Each point is then filled a logarithmic number of times, and rims that later
// figures hide are gone before they can cross thousands of others.
#include "shape/model/figures.h"

#include "shape/model/resolve.h"

enum {
    // Figures of one kind are filled together in runs of up to so many. Craters overlap far more than drawings do.
    SUBTRACTED_RUN = 16,
    ADDED_RUN = 256,
    // The points that may be filled in all.
    WORK_LIMIT = 24000000,
};

typedef struct edit {
    region removed;
    region added;
} edit;

typedef struct combiner {
    owner *owner;
    const flat_outlines *flat;
    xy_array *crossings;
    contours alone; // the rings of one figure
    contours sum;   // rims whose weights add up to more than 0 where there is land
    ARRAY(int32_t) weights;
    size_t work;
} combiner;

static tsz_status add_to_sum(combiner *work, const region *part, int32_t weight)
{
    for (size_t i = 0; i < part->rim.list.count; i++) {
        const contour ring = part->rim.list.items[i];
        TRY(contours_add(work->owner, &work->sum, part->rim.points.items + ring.first, ring.count, weight < 0));
        TRY(ARRAY_PUSH(work->owner, &work->weights, weight < 0 ? -weight : weight));
    }
    return TSZ_OK;
}

// Empties the sum.
static tsz_status fill_sum(combiner *work, region *filled)
{
    work->work += work->sum.points.count;
    if (work->work > WORK_LIMIT) {
        return FAIL(work->owner, TSZ_OVER_LIMIT, "combining the figures takes more than the limit of %d points",
                    WORK_LIMIT);
    }
    const fill_options options = {.precision = work->flat->space.precision, .weights = work->weights.items};
    const tsz_status status = resolve_by_rule(work->owner, &work->sum, options, filled);
    contours_clear(&work->sum);
    work->weights.count = 0;
    return status;
}

static tsz_status fill_figure(combiner *work, size_t index, region *filled)
{
    const contours *rings = &work->flat->rings;
    const figure given = work->flat->figures.items[index];
    const double precision = work->flat->space.precision;
    contours_clear(&work->alone);
    for (size_t i = given.first_ring; i < figure_end(work->flat, index); i++) {
        const contour ring = rings->list.items[i];
        TRY(contours_add(work->owner, &work->alone, rings->points.items + ring.first, ring.count, false));
    }
    const bool even_odd = given.operation == TSZ_SHAPE_OPERATION_EVEN_ODD;
    if (given.operation == TSZ_SHAPE_OPERATION_PLAIN || (work->alone.list.count <= 1 && !even_odd)) {
        return resolve_rings(work->owner, &work->alone, precision, filled, work->crossings);
    }
    TRY(resolve_crossings(work->owner, &work->alone, precision, work->crossings));
    const fill_options options = {.rule = even_odd ? FILL_EVEN_ODD : FILL_NONZERO, .precision = precision};
    return resolve_by_rule(work->owner, &work->alone, options, filled);
}

static tsz_status unite_figures(combiner *work, size_t first, size_t end, region *filled)
{
    if (end - first == 1) {
        return fill_figure(work, first, filled);
    }
    for (size_t i = first; i < end; i++) {
        region part = {0};
        TRY(fill_figure(work, i, &part));
        const tsz_status status = add_to_sum(work, &part, 1);
        region_free(&part);
        TRY(status);
    }
    TRY(fill_sum(work, filled));
    if (work->flat->figures.items[first].operation == TSZ_SHAPE_OPERATION_SUBTRACT) {
        mark_cut_corners(filled);
    }
    return TSZ_OK;
}

static bool subtracts(const combiner *work, size_t index)
{
    return work->flat->figures.items[index].operation == TSZ_SHAPE_OPERATION_SUBTRACT;
}

// What the first figures remove does not matter, since nothing comes before them.
static tsz_status chain_edits(combiner *work, const edit halves[2], bool are_first, edit *both)
{
    TRY(add_to_sum(work, &halves[0].added, 1));
    if (work->sum.list.count > 0) {
        TRY(add_to_sum(work, &halves[1].removed, -1));
    }
    TRY(add_to_sum(work, &halves[1].added, 2));
    TRY(fill_sum(work, &both->added));
    if (halves[1].removed.rim.list.count > 0) {
        mark_cut_corners(&both->added);
    }
    if (are_first) {
        return TSZ_OK;
    }
    TRY(add_to_sum(work, &halves[0].removed, 1));
    TRY(add_to_sum(work, &halves[1].removed, 1));
    TRY(fill_sum(work, &both->removed));
    mark_cut_corners(&both->removed);
    return TSZ_OK;
}

static void edit_free(edit *freed)
{
    region_free(&freed->removed);
    region_free(&freed->added);
}

static tsz_status combine(combiner *work, size_t first, size_t end, edit *result)
{
    size_t alike = first + 1;
    while (alike < end && subtracts(work, alike) == subtracts(work, first)) {
        alike++;
    }
    if (alike == end && end - first <= (subtracts(work, first) ? SUBTRACTED_RUN : ADDED_RUN)) {
        return unite_figures(work, first, end, subtracts(work, first) ? &result->removed : &result->added);
    }
    // The land that comes first is often far the largest part, so it is kept out of the halving.
    const size_t middle = first == 0 && alike < end ? alike : (first + end) / 2;
    edit halves[2] = {0};
    tsz_status status = combine(work, first, middle, &halves[0]);
    if (status == TSZ_OK) {
        status = combine(work, middle, end, &halves[1]);
    }
    if (status == TSZ_OK) {
        status = chain_edits(work, halves, first == 0, result);
    }
    edit_free(&halves[0]);
    edit_free(&halves[1]);
    return status;
}

tsz_status resolve_figures(owner *owner, const flat_outlines *flat, region *filled, xy_array *crossings)
{
    if (flat->figures.count == 0) {
        return resolve_rings(owner, &flat->rings, flat->space.precision, filled, crossings);
    }
    combiner work = {.owner = owner, .flat = flat, .crossings = crossings};
    edit all = {0};
    const tsz_status status = combine(&work, 0, flat->figures.count, &all);
    *filled = all.added;
    region_free(&all.removed);
    contours_free(&work.alone);
    contours_free(&work.sum);
    ARRAY_FREE(&work.weights);
    if (status != TSZ_OK) {
        region_free(filled);
    }
    return status;
}
