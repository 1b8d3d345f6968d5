// The edges that the line cuts are kept in order in a treap (Seidel and Aragon, "Randomized search trees", 1996), and
// in a linked list beside it. Most vertices just hand a node on from one edge to the next. Only a vertex with no edge
// below it has to search. Vertices of equal y count from left to right, so no edge is level with the line.
#include "base/sweep_line.h"

#include <stdlib.h>

#include "base/noding.h"

#define NONE UINT32_MAX

enum { LEFT, RIGHT };

typedef struct sweep_link {
    uint32_t previous; // in the ring
    uint32_t next;
    uint32_t node; // of the edge that starts here, while the line cuts it
} sweep_link;

// A node has the index of the first edge that it held. One more, left of all and the root, stands for no edge.
typedef struct sweep_node {
    uint32_t edge;
    uint32_t parent;
    uint32_t children[2];
    uint32_t neighbours[2];
} sweep_node;

static uint32_t root_of(const sweep_line *line)
{
    return (uint32_t)line->events.count;
}

static uint32_t priority(uint32_t node)
{
    uint32_t bits = (node + 1) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return bits ^ bits >> 13;
}

static void adopt(sweep_node *nodes, uint32_t parent, int side, uint32_t child)
{
    nodes[parent].children[side] = child;
    if (child != NONE) {
        nodes[child].parent = parent;
    }
}

static int side_of(const sweep_node *nodes, uint32_t node)
{
    return nodes[nodes[node].parent].children[RIGHT] == node;
}

static void rotate_up(sweep_node *nodes, uint32_t node)
{
    uint32_t parent = nodes[node].parent;
    int side = side_of(nodes, node);
    adopt(nodes, nodes[parent].parent, side_of(nodes, parent), node);
    adopt(nodes, parent, side, nodes[node].children[!side]);
    adopt(nodes, node, !side, parent);
}

static void insert_after(sweep_line *line, uint32_t left, uint32_t edge)
{
    sweep_node *nodes = line->nodes;
    uint32_t right = nodes[left].neighbours[RIGHT];
    nodes[edge] = (sweep_node){edge, NONE, {NONE, NONE}, {left, right}};
    line->links[edge].node = nodes[left].neighbours[RIGHT] = nodes[right].neighbours[LEFT] = edge;
    if (nodes[left].children[RIGHT] == NONE) {
        adopt(nodes, left, RIGHT, edge);
    } else {
        adopt(nodes, right, LEFT, edge);
    }
    while (nodes[edge].parent != root_of(line) && priority(edge) > priority(nodes[edge].parent)) {
        rotate_up(nodes, edge);
    }
}

static void remove_node(sweep_node *nodes, uint32_t node)
{
    const uint32_t *children = nodes[node].children;
    while (children[LEFT] != NONE && children[RIGHT] != NONE) {
        rotate_up(nodes, children[priority(children[RIGHT]) > priority(children[LEFT])]);
    }
    adopt(nodes, nodes[node].parent, side_of(nodes, node), children[children[LEFT] == NONE]);
    const uint32_t *neighbours = nodes[node].neighbours;
    nodes[neighbours[LEFT]].neighbours[RIGHT] = neighbours[RIGHT];
    nodes[neighbours[RIGHT]].neighbours[LEFT] = neighbours[LEFT];
}

static uint32_t find_left(const sweep_line *line, xy at)
{
    uint32_t left = root_of(line);
    for (uint32_t node = line->nodes[left].children[RIGHT]; node != NONE;) {
        uint32_t edge = line->nodes[node].edge;
        xy from = line->points[edge].at;
        xy to = line->points[line->links[edge].next].at;
        bool right_of_it = (grid_orientation(from, to, at) < 0) == xy_precedes(from, to);
        left = right_of_it ? node : left;
        node = line->nodes[node].children[right_of_it];
    }
    return left;
}

// The edge as one of those below a vertex. False if it does not end there.
static bool ends_at(const sweep_line *line, uint32_t node, xy at, sweep_edge *found)
{
    if (node == root_of(line)) {
        return false;
    }
    uint32_t edge = line->nodes[node].edge;
    xy from = line->points[edge].at;
    xy to = line->points[line->links[edge].next].at;
    bool rises = xy_equal(to, at);
    *found = (sweep_edge){xy_subtract(rises ? from : to, at), edge, rises};
    return rises || xy_equal(from, at);
}

// Takes the edges below the vertex out, in the order that they had. Returns the node to their left.
static uint32_t remove_below(sweep_line *line, xy at)
{
    sweep_node *nodes = line->nodes;
    uint32_t left = line->links[line->below.items[0].edge].node;
    for (sweep_edge passed; ends_at(line, left, at, &passed);) {
        left = nodes[left].neighbours[LEFT];
    }
    for (size_t i = 0; i < line->below.count; i++) {
        uint32_t node = nodes[left].neighbours[RIGHT];
        ends_at(line, node, at, &line->below.items[i]);
        remove_node(nodes, node);
    }
    return left;
}

static int compare_above(const void *first, const void *second)
{
    const sweep_edge *a = first;
    const sweep_edge *b = second;
    double cross = grid_cross(a->far_end, b->far_end);
    return cross != 0 ? (cross > 0) - (cross < 0) : (a->edge > b->edge) - (a->edge < b->edge);
}

static tsz_status gather_edges(sweep_line *line, xy at)
{
    line->below.count = line->above.count = 0;
    do {
        TRY(ARRAY_RESERVE(line->owner, &line->below, line->below.count + 2));
        TRY(ARRAY_RESERVE(line->owner, &line->above, line->above.count + 2));
        uint32_t point = line->events.items[line->next_event++].index;
        const sweep_link *link = &line->links[point];
        for (int leaves = 0; leaves < 2; leaves++) {
            xy far_end = line->points[leaves ? link->next : link->previous].at;
            bool above = xy_precedes(at, far_end);
            sweep_edge *listed =
                above ? &line->above.items[line->above.count++] : &line->below.items[line->below.count++];
            *listed = (sweep_edge){xy_subtract(far_end, at), leaves ? point : link->previous, above == leaves};
        }
    } while (!sweep_line_is_done(line) && xy_equal(line->events.items[line->next_event].at, at));
    return TSZ_OK;
}

tsz_status sweep_line_advance(sweep_line *line)
{
    xy at = line->events.items[line->next_event].at;
    line->point = line->events.items[line->next_event].index;
    TRY(gather_edges(line, at));
    sweep_node *nodes = line->nodes;
    sweep_edge *above = line->above.items;
    if (line->below.count == 1 && line->above.count == 1) {
        uint32_t node = line->links[line->below.items[0].edge].node;
        line->links[above->edge].node = node;
        nodes[node].edge = above->edge;
        line->left = nodes[nodes[node].neighbours[LEFT]].edge;
        return TSZ_OK;
    }
    uint32_t left = line->below.count ? remove_below(line, at) : find_left(line, at);
    line->left = nodes[left].edge;
    if (line->above.count > 1) {
        qsort(above, line->above.count, sizeof *above, compare_above);
    }
    for (size_t i = 0; i < line->above.count; left = above[i++].edge) {
        insert_after(line, left, above[i].edge);
    }
    return TSZ_OK;
}

tsz_status sweep_line_start(owner *owner, const contours *rings, sweep_line *line)
{
    uint32_t count = (uint32_t)rings->points.count;
    *line = (sweep_line){.owner = owner, .points = rings->points.items};
    line->links = memory_uninitialized(owner, count, sizeof(sweep_link));
    line->nodes = line->links ? memory_uninitialized(owner, count + 1, sizeof(sweep_node)) : NULL;
    if (!line->nodes) {
        return TSZ_OUT_OF_MEMORY;
    }
    line->nodes[count] = (sweep_node){count, NONE, {NONE, NONE}, {count, count}};
    TRY(ARRAY_RESERVE(owner, &line->events, count));
    line->events.count = count;
    for (size_t index = 0; index < rings->list.count; index++) {
        contour ring = rings->list.items[index];
        for (uint32_t i = 0, point = ring.first; i < ring.count; i++, point++) {
            line->links[point] =
                (sweep_link){ring.first + ring_previous(i, ring.count), ring.first + ring_next(i, ring.count), NONE};
            line->events.items[point] = (indexed_point){line->points[point].at, point};
        }
    }
    return point_sort(owner, &line->events);
}

void sweep_line_free(sweep_line *line)
{
    ARRAY_FREE(&line->below);
    ARRAY_FREE(&line->above);
    ARRAY_FREE(&line->events);
    memory_release(line->links);
    memory_release(line->nodes);
}
