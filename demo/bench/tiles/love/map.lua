-- A tile map as static SpriteBatches over a padded atlas. ../sprite_file.h describes the files that it is built from.
local ffi = require("ffi")

local ATLAS_SIDE = 4096
local Map = {}
Map.__index = Map

ffi.cdef([[
typedef struct { float background[4], middle_x, middle_y, origin_x, origin_y; } map_row;
typedef struct { float width, height, frames, repeat_x, repeat_y; } picture_row;
typedef struct { float picture, across, down, x, y, top_x, top_y, left_x, left_y, r, g, b, a; } quad_row;
typedef struct { float x, y, quad; } sprite_row;
typedef struct { float sprites, left, top, right, bottom, parallax_x, parallax_y; } batch_row;
]])

-- Returns the rows, which count from 0, and their number.
local function read_table(file, row_type)
    local size = 4 * love.data.unpack("I4", file:read(4))
    local count = size / ffi.sizeof(row_type)
    local rows = ffi.new(row_type .. "[?]", count)
    ffi.copy(rows, file:read(size) or "", size)
    return rows, count
end

local function read_pictures(file, pixel_file)
    local rows, count = read_table(file, "picture_row")
    local durations = read_table(file, "float")
    local pictures, next_frame = {}, 0
    for index = 0, count - 1 do
        local row = rows[index]
        local picture = {
            width = row.width + 2, height = row.height + 2, frames = {}, ends = {}, period = 0, shown = 1,
            repeat_x = row.repeat_x ~= 0, repeat_y = row.repeat_y ~= 0,
        }
        for frame = 1, row.frames do
            local bytes = pixel_file:read(4 * picture.width * picture.height)
            picture.frames[frame] = love.image.newImageData(picture.width, picture.height, "rgba8", bytes)
            picture.period = picture.period + durations[next_frame]
            picture.ends[frame] = picture.period
            next_frame = next_frame + 1
        end
        pictures[index + 1] = picture
    end
    return pictures
end

-- Shelves, tallest first, on pages that are about square. A picture that repeats is a page by itself, without its rim.
local function pack(pictures)
    local sorted, area, widest = {}, 0, 0
    for _, picture in ipairs(pictures) do
        if picture.repeat_x or picture.repeat_y then
            picture.x, picture.y = -1, -1
            picture.page = { width = picture.width - 2, height = picture.height - 2 }
        else
            sorted[#sorted + 1] = picture
            area, widest = area + picture.width * picture.height, math.max(widest, picture.width)
        end
    end
    table.sort(sorted, function(a, b) return a.height > b.height end)
    local width = math.max(math.min(math.ceil(1.1 * math.sqrt(area)), ATLAS_SIDE), widest)
    local page, x, y = { width = width, height = 0 }, 0, 0
    for _, picture in ipairs(sorted) do
        if x + picture.width > width then
            x, y = 0, page.height
        end
        if y > 0 and y + picture.height > ATLAS_SIDE then
            page, x, y = { width = width, height = 0 }, 0, 0
        end
        picture.page, picture.x, picture.y = page, x, y
        x, page.height = x + picture.width, math.max(page.height, y + picture.height)
    end
end

local function upload(pictures, filter)
    for _, picture in ipairs(pictures) do
        local page = picture.page
        page.pixels = page.pixels or love.image.newImageData(page.width, page.height)
        page.pixels:paste(picture.frames[1], picture.x, picture.y, 0, 0, picture.width, picture.height)
    end
    for _, picture in ipairs(pictures) do
        local page = picture.page
        page.image = page.image or love.graphics.newImage(page.pixels)
        page.image:setFilter(filter)
        page.image:setWrap(picture.repeat_x and "repeat" or "clamp", picture.repeat_y and "repeat" or "clamp")
    end
end

local function read_quads(file, pictures)
    local rows, count = read_table(file, "quad_row")
    local quads = { rows = rows }
    for index = 0, count - 1 do
        local row = rows[index]
        local picture = pictures[row.picture + 1]
        local image = picture.page.image
        quads[index] = {
            row = row, image = image, tinted = row.r + row.g + row.b + row.a < 4,
            source = love.graphics.newQuad(picture.x + 1, picture.y + 1, row.across, row.down, image),
        }
    end
    return quads
end

local function build_batch(sprites, first, last, quads)
    local batch = love.graphics.newSpriteBatch(quads[sprites[first].quad].image, last - first + 1, "static")
    local transform, tinted = love.math.newTransform(), false
    for index = first, last do
        local sprite = sprites[index]
        local quad = quads[sprite.quad]
        local row = quad.row
        local x, y = sprite.x + row.x, sprite.y + row.y
        tinted = tinted or quad.tinted
        if tinted then
            batch:setColor(row.r, row.g, row.b, row.a)
        end
        if row.top_y == 0 and row.left_x == 0 then
            batch:add(quad.source, x, y, 0, row.top_x / row.across, row.left_y / row.down)
        else
            transform:setMatrix(row.top_x / row.across, row.left_x / row.down, 0, x,
                                row.top_y / row.across, row.left_y / row.down, 0, y, 0, 0, 1, 0, 0, 0, 0, 1)
            batch:add(quad.source, transform)
        end
    end
    batch:flush()
    return batch
end

-- A batch is split where its sprites go on to another page.
local function read_batches(file, quads)
    local sprites = read_table(file, "sprite_row")
    local rows, count = read_table(file, "batch_row")
    local batches, first = { rows = rows }, 0
    for index = 0, count - 1 do
        local last = first + rows[index].sprites - 1
        for sprite = first, last do
            if sprite == last or quads[sprites[sprite + 1].quad].image ~= quads[sprites[first].quad].image then
                batches[#batches + 1] = { row = rows[index], sprites = build_batch(sprites, first, sprite, quads) }
                first = sprite + 1
            end
        end
    end
    return batches
end

function Map.load(name, filter)
    local file, pixel_file = assert(io.open(name .. ".tables", "rb")), assert(io.open(name .. ".rgba", "rb"))
    local map = setmetatable({ rows = read_table(file, "map_row"), animated = {}, filter = filter }, Map)
    map.settings = map.rows[0]
    local pictures = read_pictures(file, pixel_file)
    pack(pictures)
    upload(pictures, filter)
    map.batches = read_batches(file, read_quads(file, pictures))
    for _, picture in ipairs(pictures) do
        if #picture.frames > 1 and picture.period > 0 then
            map.animated[#map.animated + 1] = picture
        end
    end
    file:close()
    pixel_file:close()
    return map
end

-- A new frame replaces its picture in the atlas, so that the batches stay as they are.
function Map:animate(time)
    for _, picture in ipairs(self.animated) do
        local into_period, frame = (time + 1e-6) % picture.period, 1
        while picture.ends[frame] <= into_period do
            frame = frame + 1
        end
        if frame ~= picture.shown then
            picture.page.image:replacePixels(picture.frames[frame], 1, 1, picture.x, picture.y)
            picture.shown = frame
        end
    end
end

-- Clears, and draws the batches within `reach_x` and `reach_y` of the camera at `x` and `y`.
-- With a `whole_zoom`, batches land on whole pixels. Without a filter upright tiles do anyway, but not turned ones.
function Map:draw(x, y, reach_x, reach_y, counts, whole_zoom)
    local settings = self.settings
    local color = settings.background
    love.graphics.clear({ color[0], color[1], color[2], color[3] }, false, false)
    love.graphics.setBlendMode("alpha", "premultiplied")
    counts.draw_calls, counts.triangles = 0, 0
    for index = 1, #self.batches do
        local batch = self.batches[index]
        local row = batch.row
        local shift_x = (1 - row.parallax_x) * (x - settings.origin_x)
        local shift_y = (1 - row.parallax_y) * (y - settings.origin_y)
        if row.left + shift_x < x + reach_x and row.right + shift_x > x - reach_x and
            row.top + shift_y < y + reach_y and row.bottom + shift_y > y - reach_y then
            if whole_zoom then
                shift_x = x + math.floor((shift_x - x) * whole_zoom + 0.5) / whole_zoom
                shift_y = y + math.floor((shift_y - y) * whole_zoom + 0.5) / whole_zoom
            end
            love.graphics.draw(batch.sprites, shift_x, shift_y)
            counts.draw_calls = counts.draw_calls + 1
            counts.triangles = counts.triangles + 2 * batch.sprites:getCount()
        end
    end
end

return Map
