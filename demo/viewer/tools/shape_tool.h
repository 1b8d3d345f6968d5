// What the files of the shape tool share.
#ifndef VIEWER_TOOLS_SHAPE_TOOL_H
#define VIEWER_TOOLS_SHAPE_TOOL_H

#include "viewer/tools/tool.h"

enum { SHAPE_SELECT, SHAPE_RING, SHAPE_CUT, SHAPE_ROAD, SHAPE_PROP };
// `focus.handle` is a node for the first three, a prop for PART_PROP, and otherwise nothing.
enum { PART_NODE, PART_IN, PART_OUT, PART_COUNT, PART_WHOLE_SHAPE, PART_OUTLINE, PART_PROP };
enum { OUTLINE_SLOT = 4, PROP_SLOT }; // After those of the design's lists.
enum { CURVE_STEPS = 16 };

// ---- shape_drawing.c ----

typedef struct drawing {
    tsz_shape_node *nodes; // With room for PEN_NODE_LIMIT more.
    uint32_t count;
    tsz_shape_outline *outlines; // With room for one more.
    uint32_t outline_count;
    uint32_t *operations; // For each outline.
    uint32_t *next;       // For each node, the one that its curve leads to; its own index at the end of an open path.
    double matrix[16];
} drawing;

drawing read_drawing(workbench *bench, tsz_shape shape);
bool write_drawing(workbench *bench, tsz_shape shape, const drawing *d);
void free_drawing(drawing *d);
// Works out `next` from the outlines.
void link_nodes(drawing *d);
tsz_shape_outline *outline_of(const drawing *d, uint32_t node);
uint32_t first_node_of(const drawing *d, uint32_t outline);
vector flat(const float xy[2]);
void store_flat(vector v, float xy[2]);
void store_tidy(vector v, double precision, float xy[2]);
// Stores a place in the world as tidy coordinates of the shape.
void store_place(workbench *bench, const double *matrix, vector world, float xy[2]);
vector local_part(const tsz_shape_node *node, int part);
vector world_part(const drawing *d, uint32_t node, int part);
vector drawing_normal(const drawing *d);
bool pointer_on_drawing(workbench *bench, const drawing *d, vector *place);
// De Casteljau's construction on the curve that leaves a node: the five new control points that cut it at `t`.
void cut_curve(const drawing *d, uint32_t node, double t, vector cut[5]);
bool is_straight(const drawing *d, uint32_t node);
// A curve as a polyline in the world. Returns the number of steps.
int trace_curve(const drawing *d, uint32_t node, vector points[CURVE_STEPS + 1]);
void sketch_curves(workbench *bench, const drawing *d, uint32_t first, uint32_t count, color color);

// ---- shape_outlines.c: whole rings and roads, and the pen that draws them ----

void outline_section(workbench *bench, tsz_shape shape);
// Delete, when an outline is chosen and no node is.
void delete_outline(workbench *bench, tsz_shape shape);
// Moves the chosen outline so that its first node lies at `world`.
void move_outline(workbench *bench, tsz_shape shape, vector world);
bool press_pen(workbench *bench, tsz_shape shape);
void drag_pen(workbench *bench, tsz_shape shape);
void key_pen(workbench *bench, tsz_shape shape);
void sketch_pen(workbench *bench, tsz_shape shape);

// ---- shape_props.c ----

void next_prop_section(workbench *bench, tsz_shape shape);
void prop_section(workbench *bench, tsz_shape shape);
// `distance` is the least so far, in points.
int prop_under_pointer(workbench *bench, tsz_shape shape, float distance);
// Chooses a prop, and starts to drag it.
void grab_prop(workbench *bench, tsz_shape shape, int index);
bool place_prop(workbench *bench, tsz_shape shape);
void move_prop(workbench *bench, tsz_shape shape, vector world);
void delete_prop(workbench *bench, tsz_shape shape);
void sketch_props(workbench *bench, tsz_shape shape);
// Keeps the props of all shapes with a design on their details, after an edit of that list.
void follow_details(workbench *bench, tsz_shape_design design, list_edit edit);

// ---- shape_panel.c ----

void shape_panel(workbench *bench, tsz_shape shape);
tsz_shape_desc shape_desc_of(workbench *bench, tsz_shape shape);
// Gives the next of the scene's designs to every shape that has this one's.
void switch_design(workbench *bench, tsz_shape shape);

// ---- shape_overlay.c ----

void sketch_shape_overlay(workbench *bench, tsz_shape shape);

#endif
