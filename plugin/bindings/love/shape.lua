-- What shapes and their designs have beside their generated calls.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local json = require(here .. "json")
local keys = require(here .. "keys")
local marshal = require(here .. "marshal")
local values = require(here .. "values")

require(here .. "fixtures")

local classes = require(here .. "object")
local Shape = classes.Shape
classes.ShapeDesign._create = nil -- a new design's edges stand in its layers, as they do in a file

-- ---- Outlines ----

-- `in`, as scene files have it, is a keyword of Lua, so the handles also go by their names in C.
local function to_file_node(given)
    if errors.expect(given, "table", "a node")[1] then
        return given
    end
    local node = values.merged(given, {["in"] = given.handle_in, out = given.handle_out})
    node.handle_in, node.handle_out = nil, nil
    return node
end

local function from_file_node(node)
    node.handle_in, node.handle_out, node["in"], node.out = node["in"], node.out, nil, nil
    return node
end

-- An outline's nodes are its own elements or its `nodes`, and its other keys are those of scene files.
local function to_file_outline(given)
    local nodes = errors.expect(given, "table", "an outline").nodes or given
    local outline, count, flat = {}, marshal.count_points(nodes), type(nodes[1]) == "number"
    if count == 1 and flat then
        errors.raise("outlines: expected a list of outlines, but got a list of points; put it in one more {}")
    end
    for key, value in pairs(given) do
        if type(key) == "string" then
            outline[key] = value
        end
    end
    outline.nodes = count > 0 and {} or json.EMPTY_LIST
    for index = 1, count do
        outline.nodes[index] = flat and {nodes[2 * index - 1], nodes[2 * index]} or to_file_node(nodes[index])
    end
    return outline
end

function Shape:setOutlines(given)
    local outlines = {}
    for index, outline in ipairs(errors.expect(given, "table", "outlines")) do
        outlines[index] = to_file_outline(outline)
    end
    keys.set(self, "", {outlines = outlines})
end

-- Shares out `elements` among runs that each have a `count`.
local function fill_runs(runs, elements, add)
    local at = 0
    for _, run in ipairs(runs) do
        for index = 1, run.count do
            add(run, elements[at + index])
        end
        at, run.count, run.open = at + run.count, nil, run.open ~= 0
    end
    return runs
end

function Shape:getNodes()
    local nodes = calls.shape_get_nodes(self)
    for _, node in ipairs(nodes) do
        from_file_node(node)
    end
    return nodes
end

local FILL_RULES = {[C.TSZ_SHAPE_OPERATION_NONZERO] = "nonzero", [C.TSZ_SHAPE_OPERATION_EVEN_ODD] = "evenodd"}

function Shape:getOutlines()
    local outlines = fill_runs(calls.shape_get_outlines(self), self:getNodes(), table.insert)
    for index, operation in ipairs(calls.shape_get_operations(self)) do
        outlines[index].subtract = operation == C.TSZ_SHAPE_OPERATION_SUBTRACT or nil
        outlines[index].fill_rule = FILL_RULES[operation]
    end
    return outlines
end

table.insert(Shape._lists, {key = "outlines", get = Shape.getOutlines, set = Shape.setOutlines})

function Shape:getNode(index)
    return from_file_node(calls.shape_get_node(self, index))
end

function Shape:setNode(index, given)
    local node = calls.shape_get_node(self, index)
    local changes = errors.expect(given, "table", "a node")[1] and {at = given} or to_file_node(given)
    if (changes["in"] or changes.out) and node.type ~= "smooth" then
        node.type = "broken" -- or the handles would be worked out again
    end
    calls.shape_set_node(self, index, values.merged(node, changes))
end

-- ---- Carving ----

local function to_ring(given)
    local nodes = {}
    for index, node in ipairs(to_file_outline(given).nodes) do
        nodes[index] = node[1] and {at = node} or node
    end
    return nodes
end

function Shape:subtractRing(ring)
    calls.shape_subtract_ring(self, to_ring(ring))
end

function Shape:addRing(ring)
    calls.shape_add_ring(self, to_ring(ring))
end

-- The length of a handle in a unit circle of four nodes.
local CIRCLE_HANDLE = 0.5523

-- The nodes, in the shape's own coordinates, of a circle in the world.
local function to_circle(shape, x, y, radius)
    local matrix, nodes = {calls.item_get_matrix(shape)}, {}
    local determinant = matrix[1] * matrix[6] - matrix[2] * matrix[5]
    local function to_own(right, up)
        return {(right * matrix[6] - up * matrix[5]) / determinant, (up * matrix[1] - right * matrix[2]) / determinant}
    end
    x, y = errors.expect(x, "number", "x") - matrix[13], errors.expect(y, "number", "y") - matrix[14]
    local right, up = errors.expect(radius, "number", "the radius"), 0
    for index = 1, 4 do
        local out = to_own(-up * CIRCLE_HANDLE, right * CIRCLE_HANDLE)
        nodes[index] = {at = to_own(x + right, y + up), ["in"] = {-out[1], -out[2]}, out = out}
        right, up = -up, right
    end
    return nodes
end

function Shape:subtractCircle(x, y, radius)
    calls.shape_subtract_ring(self, to_circle(self, x, y, radius))
end

function Shape:addCircle(x, y, radius)
    calls.shape_add_ring(self, to_circle(self, x, y, radius))
end

-- ---- Queries, about a layer from 1, or with none, about the outlines themselves ----

function Shape._parameters.layer(shape, layer)
    return layer and errors.expect_integer(layer, 1, shape:getLayerCount(), "the layer") - 1 or C.TSZ_SHAPE_COLLIDER
end

local function append_point(polygon, xyz)
    polygon[#polygon + 1] = xyz[1]
    polygon[#polygon + 1] = xyz[2]
end

function Shape:getContours(layer)
    return fill_runs(calls.shape_get_contours(self, layer), self:getPoints(layer), append_point)
end

function Shape:getTriangles(layer)
    local points, triangles = self:getPoints(layer), {}
    for index, corners in ipairs(calls.shape_get_triangles(self, layer)) do
        triangles[index] = {}
        for _, corner in ipairs(corners) do
            append_point(triangles[index], points[corner + 1])
        end
    end
    return triangles
end

function Shape:testPoints(points, layer)
    local inside = calls.shape_test_points(self, layer, points)
    for index = 1, #inside do
        inside[index] = inside[index] ~= 0
    end
    return inside
end

function Shape:findRimPoint(x, y, layer)
    return calls.shape_find_rim_point(self, layer, {x, y})
end

function Shape:findDetails(x, y, radius)
    return calls.shape_find_details(self, {x, y}, radius)
end

local point, is_inside = ffi.new("double[3]"), ffi.new("uint32_t[1]")

-- Games call this for each unit in each frame, so it makes no tables.
function Shape:testPoint(x, y, layer)
    point[0], point[1] = errors.expect(x, "number", "x"), errors.expect(y, "number", "y")
    layer = Shape._parameters.layer(self, layer)
    self._scene:_check(C.tsz_shape_test_points(self._scene._pointer, self._handle, layer, point, 1, is_inside))
    return is_inside[0] ~= 0
end
