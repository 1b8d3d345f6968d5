-- Shapes and their designs.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local buffers = require(here .. "buffers")
local errors = require(here .. "errors")
local files = require(here .. "files")
local structs = require(here .. "structs")

-- A property for a list of structs that is read and replaced as a whole.
local function list_property(name, getter, setter)
    return {
        get = function(object)
            local array, count = buffers.fetch(name, 1, function(elements, capacity, counter)
                if capacity > 0 then
                    elements[0] = structs.new(name)
                end
                object:_call(getter, elements, capacity, counter)
            end)
            return structs.to_tables(object._scene, name, array, count)
        end,
        set = function(object, list)
            object:_call(setter, structs.from_tables(object._scene, name, list))
        end,
    }
end

local ShapeDesign = require(here .. "object").Object:_extend("ShapeDesign", C.TSZ_KIND_SHAPE_DESIGN)
ShapeDesign:_expose_calls("tsz_shape_design_desc", C.tsz_shape_design_get_desc, C.tsz_shape_design_set_desc)
for _, list in ipairs({"layer", "edge", "corner", "detail"}) do
    ShapeDesign._properties[list .. "s"] = list_property("tsz_shape_" .. list,
        C["tsz_shape_design_get_" .. list .. "s"], C["tsz_shape_design_set_" .. list .. "s"])
end

function ShapeDesign._new(scene, source)
    if type(source) == "string" then
        local status, handle = files.load(C.tsz_shape_design_load, scene._pointer, source, 0)
        scene:_check(status)
        return scene:_wrap(handle)
    end
    local description = {}
    for key, value in pairs(errors.expect(source or {}, "table", "the design")) do
        description[key] = key ~= "name" and value or nil
    end
    return scene:_load_table(C.tsz_shape_design_load, description):_describe({name = source and source.name})
end

function ShapeDesign:replace(replacement)
    self:_call(C.tsz_shape_design_replace, self._scene:_resolve(C.TSZ_KIND_SHAPE_DESIGN, replacement, "the design"))
end

local Shape = require(here .. "item"):_extend("Shape", C.TSZ_KIND_SHAPE)
Shape:_expose_calls("tsz_shape_desc", C.tsz_shape_get_desc, C.tsz_shape_set_desc)
Shape._properties.props = list_property("tsz_shape_prop", C.tsz_shape_get_props, C.tsz_shape_set_props)

-- A design that is described in place belongs to the shape, and goes when the shape does.
Shape._properties.design = {
    get = function(shape) return shape:_get_table("tsz_shape_desc", C.tsz_shape_get_desc).design end,
    set = function(shape, design)
        local scene, desc = shape._scene, structs.new("tsz_shape_desc")
        local in_place = type(design) == "table" and not design._handle
        shape:_call(C.tsz_shape_get_desc, desc)
        desc.design = scene:_resolve(C.TSZ_KIND_SHAPE_DESIGN, in_place and ShapeDesign._new(scene, design) or design,
            "design")
        shape:_call(C.tsz_shape_set_desc, desc)
        if in_place then
            scene:_own(shape._handle, desc.design)
        end
    end,
}

function Shape._new(scene, description)
    return scene:_create(C.tsz_shape_create):_describe(description)
end

-- ---- Outlines ----

local NODE_TYPES = {
    broken = C.TSZ_SHAPE_NODE_BROKEN, linear = C.TSZ_SHAPE_NODE_LINEAR,
    smooth = C.TSZ_SHAPE_NODE_SMOOTH, automatic = C.TSZ_SHAPE_NODE_AUTOMATIC,
}
local NODE_KEYS = {at = true, handle_in = true, handle_out = true, ["in"] = true, out = true, type = true,
    variant = true}

local function write_pair(pair, array, key)
    if pair then
        buffers.write_points({errors.expect(pair, "table", key)}, 1, 2, array, 0)
    end
end

-- `in`, as scene files have it, is a keyword of Lua, so the handles also go by their names in C.
local function write_node(values, node, is_new)
    if errors.expect(values, "table", "a node")[1] then
        values = {at = values}
    end
    for key in pairs(values) do
        if not NODE_KEYS[key] then
            errors.unknown("key", key, NODE_KEYS)
        end
    end
    local handle_in, handle_out = values.handle_in or values["in"], values.handle_out or values.out
    write_pair(values.at or is_new and errors.raise("a node needs `at`"), node.at, "at")
    write_pair(handle_in, node.handle_in, "handle_in")
    write_pair(handle_out, node.handle_out, "handle_out")
    node.variant = errors.expect_uint32(values.variant or node.variant, "variant")
    if values.type then
        node.type = NODE_TYPES[values.type] or errors.unknown("type", values.type, NODE_TYPES)
    elseif (handle_in or handle_out) and node.type ~= NODE_TYPES.smooth then
        node.type = NODE_TYPES.broken -- or the handles would be worked out again
    end
    -- As in scene files, a smooth node with one handle gets its mirror image as the other.
    for axis = 0, is_new and node.type == NODE_TYPES.smooth and 1 or -1 do
        node.handle_in[axis] = handle_in and node.handle_in[axis] or -node.handle_out[axis]
        node.handle_out[axis] = handle_out and node.handle_out[axis] or -node.handle_in[axis]
    end
end

local function read_node(node)
    local values = {at = buffers.to_list(node.at, 2), handle_in = buffers.to_list(node.handle_in, 2),
        handle_out = buffers.to_list(node.handle_out, 2), variant = node.variant}
    for name, number in pairs(NODE_TYPES) do
        values.type = number == node.type and name or values.type
    end
    return values
end

function Shape:setOutlines(outlines)
    local runs = ffi.new("tsz_shape_outline[?]", #errors.expect(outlines, "table", "outlines"))
    local total = 0
    for index, outline in ipairs(outlines) do
        runs[index - 1].count = buffers.count_points(errors.expect(outline, "table", "an outline").nodes or outline)
        if runs[index - 1].count == 1 and type(outline[1]) == "number" then
            errors.raise("outlines: expected a list of outlines, but got a list of points; put it in one more {}")
        end
        runs[index - 1].open = errors.expect(outline.open or false, "boolean", "open") and 1 or 0
        total = total + runs[index - 1].count
    end
    local nodes, at = ffi.new("tsz_shape_node[?]", total), 0
    for index, outline in ipairs(outlines) do
        local given = outline.nodes or outline
        local flat = type(given[1]) == "number"
        for node = 1, runs[index - 1].count do
            write_node(flat and {given[2 * node - 1], given[2 * node]} or given[node], nodes[at], true)
            at = at + 1
        end
    end
    self:_call(C.tsz_shape_set_outlines, nodes, total, runs, #outlines)
end

function Shape:getOutlines()
    local runs, count = buffers.fetch("tsz_shape_outline", 1, function(...)
        self:_call(C.tsz_shape_get_outlines, ...)
    end)
    local nodes = buffers.fetch("tsz_shape_node", 1, function(...) self:_call(C.tsz_shape_get_nodes, ...) end)
    local outlines, at = {}, 0
    for index = 1, count do
        outlines[index] = {open = runs[index - 1].open ~= 0}
        for node = 1, runs[index - 1].count do
            outlines[index][node] = read_node(nodes[at])
            at = at + 1
        end
    end
    return outlines
end

Shape._properties.outlines = {get = Shape.getOutlines, set = Shape.setOutlines}

local function fetch_node(shape, index)
    local node = ffi.new("tsz_shape_node")
    if not shape:_try(C.tsz_shape_get_node, errors.expect_integer(index, 1, 2 ^ 31, "the node") - 1, node) then
        errors.raise("the shape has no node %d", index)
    end
    return node
end

function Shape:getNode(index)
    return read_node(fetch_node(self, index))
end

function Shape:setNode(index, values)
    local node = fetch_node(self, index)
    write_node(values, node)
    self:_call(C.tsz_shape_set_node, index - 1, node)
end

-- ---- Queries, about a layer from 1, or with none, about the outlines themselves ----

local function to_layer(shape, layer)
    return layer and errors.expect_integer(layer, 1, shape:getLayerCount(), "the layer") - 1 or C.TSZ_SHAPE_COLLIDER
end

local function fetch_points(shape, layer)
    return buffers.fetch("double", 3, function(...) shape:_call(C.tsz_shape_get_points, layer, ...) end)
end

local function append_point(polygon, xyz, index)
    polygon[#polygon + 1] = xyz[3 * index]
    polygon[#polygon + 1] = xyz[3 * index + 1]
end

function Shape:getLayerCount()
    local count = ffi.new("uint32_t[1]")
    self:_call(C.tsz_shape_get_layer_count, count)
    return count[0]
end

function Shape:getArea(layer)
    local area = ffi.new("double[1]")
    self:_call(C.tsz_shape_get_area, to_layer(self, layer), area)
    return area[0]
end

function Shape:getContours(layer)
    layer = to_layer(self, layer)
    local xyz = fetch_points(self, layer)
    local runs, count = buffers.fetch("tsz_shape_outline", 1, function(...)
        self:_call(C.tsz_shape_get_contours, layer, ...)
    end)
    local contours, at = {}, 0
    for index = 1, count do
        contours[index] = {open = runs[index - 1].open ~= 0}
        for _ = 1, runs[index - 1].count do
            append_point(contours[index], xyz, at)
            at = at + 1
        end
    end
    return contours
end

function Shape:getTriangles(layer)
    layer = to_layer(self, layer)
    local xyz = fetch_points(self, layer)
    local indices, count = buffers.fetch("uint32_t", 3, function(...)
        self:_call(C.tsz_shape_get_triangles, layer, ...)
    end)
    local triangles = {}
    for index = 1, count do
        triangles[index] = {}
        for corner = 3 * index - 3, 3 * index - 1 do
            append_point(triangles[index], xyz, indices[corner])
        end
    end
    return triangles
end

local point, inside = ffi.new("double[3]"), ffi.new("uint32_t[1]")

function Shape:testPoint(x, y, layer)
    point[0], point[1] = errors.expect(x, "number", "x"), errors.expect(y, "number", "y")
    self:_call(C.tsz_shape_test_points, to_layer(self, layer), point, 1, inside)
    return inside[0] ~= 0
end

function Shape:getCrossings()
    return buffers.fetch_list("double", 3, function(...) self:_call(C.tsz_shape_get_crossings, ...) end)
end

return {Shape = Shape, ShapeDesign = ShapeDesign}
