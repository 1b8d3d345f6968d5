-- Views from LÖVE's state: the Canvas or the screen, the gamma mode and the current transform.
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local views = {}

-- What is being drawn to: its size in pixels and in LÖVE's units, and whether it is a Canvas.
function views.measure_target()
    local canvas, mipmap = love.graphics.getCanvas(), 1
    if type(canvas) == "table" then
        local first = canvas[1] or {canvas.depthstencil[1], mipmap = canvas.depthstencil.mipmap}
        canvas, mipmap = first[1], first.mipmap
    end
    if canvas then
        local pixel_width, pixel_height = canvas:getPixelDimensions(mipmap)
        local width, height = canvas:getDimensions(mipmap)
        return pixel_width, pixel_height, width, height, true
    end
    local pixel_width, pixel_height = love.graphics.getPixelDimensions()
    local width, height = love.graphics.getDimensions()
    return pixel_width, pixel_height, width, height, false
end

local view = structs.new("tsz_view")
local LOWEST_ORDER, HIGHEST_ORDER = view.first_order, view.last_order

-- Starts the one view that all draws use. It has no camera yet.
function views.start(scene, first_order, last_order)
    local width, height, _, _, is_canvas = views.measure_target()
    view.flags = (is_canvas and C.TSZ_VIEW_FLIP_Y or 0) + (love.graphics.isGammaCorrect() and C.TSZ_VIEW_LINEAR or 0)
        + scene._view_flags
    view.viewport[2], view.viewport[3] = width, height
    view.time, view.shader = scene._time, scene._view_shader
    view.first_order = errors.expect_int32(first_order or LOWEST_ORDER, "the first order")
    view.last_order = errors.expect_int32(last_order or HIGHEST_ORDER, "the last order")
    view.first_y, view.last_y = -math.huge, math.huge
    return view
end

-- LÖVE has no call that gives the current transform. A point this far out leaves nothing of the translation in a
-- float, and so gives a column of the matrix exactly.
local FAR = 2 ^ 80

local function read_transform()
    local a, b = love.graphics.transformPoint(FAR, 0)
    local c, d = love.graphics.transformPoint(0, FAR)
    return a / FAR, b / FAR, c / FAR, d / FAR, love.graphics.transformPoint(0, 0)
end

local camera = structs.new("tsz_camera")
camera.type = C.TSZ_CAMERA_2D

-- The library's own 2D camera chooses the origin and the depths, and the transform then replaces its x and y.
-- `y_sign` is -1 for a scene whose y points up. Gives false if the transform leaves nothing to see.
function views.aim_by_transform(scene, y_sign)
    local _, _, width, height = views.measure_target()
    local a, b, c, d, x, y = read_transform()
    c, d = c * y_sign, d * y_sign
    local determinant = a * d - b * c
    if math.abs(determinant) < 2 ^ -64 then
        return false
    end
    x, y = width / 2 - x, height / 2 - y
    camera.center[0], camera.center[1] = (d * x - c * y) / determinant, (a * y - b * x) / determinant
    scene:_check(C.tsz_scene_aim_view(scene._pointer, camera, view))
    view.projection[0], view.projection[4] = 2 * a / width, 2 * c / width
    view.projection[1], view.projection[5] = -2 * b / height, -2 * d / height
    return true
end

local function write_matrix(rows, matrix, what)
    if #errors.expect(rows, "table", what) ~= 16 then
        errors.raise("%s: expected 16 numbers, got %d", what, #rows)
    end
    for index = 0, 15 do
        matrix[index % 4 * 4 + math.floor(index / 4)] = errors.expect(rows[index + 1], "number", what)
    end
end

function views.aim_by_matrices(view_rows, projection_rows)
    view.origin[0], view.origin[1], view.origin[2] = 0, 0, 0
    write_matrix(view_rows, view.view, "the view matrix")
    write_matrix(projection_rows, view.projection, "the projection matrix")
end

return views
