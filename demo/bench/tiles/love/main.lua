-- The world as a static SpriteBatch for each chunk, with all layers in it and one sprite for a cell.
-- ../peer_files.c describes the files.
local ffi = require("ffi")

ffi.cdef([[
typedef struct { double items, draw_calls, triangles, uploaded_bytes, gpu_bytes, result; } peer_counts;
bool peer_open(void *loader, uint32_t flags);
bool peer_next(uint32_t *step);
void peer_start(void);
void peer_stop(const peer_counts *counts);
void *SDL_GL_GetProcAddress(const char *name);
]])

local SHAPES = 47

local function read(name)
    local file = assert(io.open(name, "rb"))
    local content = file:read("*a")
    file:close()
    return content
end

local function read_workload()
    local lines = {}
    for line in io.lines("workload.txt") do
        local numbers = {}
        for word in line:gmatch("%S+") do
            numbers[#numbers + 1] = tonumber(word)
        end
        lines[#lines + 1] = numbers
    end
    local head = lines[1]
    return {
        side = head[1], layers = head[2], kinds = head[3], tile = head[4], chunk = head[5],
        zoom = head[7], items = head[8], cameras = lines[3],
    }
end

local function build_chunk(world, cells, atlas, quads, left, top)
    local sprites = {}
    for layer = 0, world.layers - 1 do
        for row = top, top + world.chunk - 1 do
            for column = left, left + world.chunk - 1 do
                local index = (layer * world.side + row) * world.side + column
                if cells[2 * index] ~= 0 then
                    sprites[#sprites + 1] = index
                end
            end
        end
    end
    local batch = love.graphics.newSpriteBatch(atlas, #sprites, "static")
    for _, index in ipairs(sprites) do
        local column, row = index % world.side, math.floor(index / world.side) % world.side
        batch:add(quads[cells[2 * index]][cells[2 * index + 1]], column * world.tile, row * world.tile)
    end
    batch:flush()
    return batch
end

local function build_chunks(world, bytes)
    local atlas = love.graphics.newImage(love.filesystem.newFileData(read("atlas.png"), "atlas.png"))
    atlas:setFilter("nearest")
    local quads, tile = {}, world.tile
    for kind = 1, world.kinds do
        quads[kind] = {}
        for shape = 0, SHAPES - 1 do
            quads[kind][shape] = love.graphics.newQuad(shape * tile, (kind - 1) * tile, tile, tile, atlas)
        end
    end
    local chunks = {}
    for row = 0, world.side / world.chunk - 1 do
        chunks[row] = {}
        for column = 0, world.side / world.chunk - 1 do
            local cells = ffi.cast("const uint8_t *", bytes)
            chunks[row][column] = build_chunk(world, cells, atlas, quads, column * world.chunk, row * world.chunk)
        end
    end
    return chunks
end

local function chunk_at(world, texel)
    return math.max(0, math.min(math.floor(texel / (world.chunk * world.tile)), world.side / world.chunk - 1))
end

local function draw(world, chunks, step, counts)
    local at = 2 * step % #world.cameras
    local left, top = world.cameras[at + 1], world.cameras[at + 2]
    local width, height = love.graphics.getDimensions()
    love.graphics.clear(0, 0, 0, 1, false, false)
    love.graphics.origin()
    love.graphics.scale(world.zoom)
    love.graphics.translate(-left, -top)
    counts.draw_calls, counts.triangles = 0, 0
    for row = chunk_at(world, top), chunk_at(world, top + (height - 1) / world.zoom) do
        for column = chunk_at(world, left), chunk_at(world, left + (width - 1) / world.zoom) do
            love.graphics.draw(chunks[row][column])
            counts.draw_calls = counts.draw_calls + 1
            counts.triangles = counts.triangles + 2 * chunks[row][column]:getCount()
        end
    end
end

function love.run()
    local peer = ffi.load(arg[2])
    local world, bytes = read_workload(), read("cells.bytes")
    assert(peer.peer_open(ffi.C.SDL_GL_GetProcAddress, 0))
    local chunks = build_chunks(world, bytes)
    local step, counts = ffi.new("uint32_t[1]"), ffi.new("peer_counts", { items = world.items })
    collectgarbage()
    while peer.peer_next(step) do
        peer.peer_start()
        draw(world, chunks, step[0], counts)
        peer.peer_stop(counts)
    end
    os.exit(0)
end
