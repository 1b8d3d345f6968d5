-- Loads through love.filesystem, so that files come from the game's folder, its .love or its save folder.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")
local structs = require(here .. "structs")
local values = require(here .. "values")

local files = {}

local function find_entry(folder, name)
    if love.filesystem.getInfo(folder .. name) then
        return name
    end
    for _, entry in ipairs(love.filesystem.getDirectoryItems(folder)) do
        if C.tsz_file_names_match(entry, name) ~= 0 then
            return entry
        end
    end
end

-- A map that was drawn on Windows may name its files in another letter case, which an archive does not forgive.
local function find(path)
    local found = ""
    for name in path:gmatch("[^/]+") do
        local entry = find_entry(found, name)
        if not entry then
            return nil
        end
        found = found .. entry .. "/"
    end
    return found:sub(1, -2)
end

-- Keeps the bytes of the last file alive while the library reads them.
local held = {}

local function read(path, data, size)
    local found = find(ffi.string(path))
    if not found then
        return C.TSZ_NOT_FOUND
    end
    held.bytes = assert(love.filesystem.read(found))
    data[0], size[0] = ffi.cast("const void *", held.bytes), #held.bytes
    return C.TSZ_OK
end

-- An error must not unwind through the library.
local read_callback = ffi.cast("tsz_read_function", function(_, path, data, size)
    local finished, status = pcall(read, path, data, size)
    return finished and status or C.TSZ_IO_ERROR
end)

local function write(path, data, size)
    if data == nil then
        return love.filesystem.remove(path)
    end
    local folder = path:match("^(.*)/")
    if folder then
        love.filesystem.createDirectory(folder)
    end
    return love.filesystem.write(path, ffi.string(data, size))
end

local write_callback = ffi.cast("tsz_write_function", function(_, path, data, size)
    local finished, written = pcall(write, ffi.string(path), data, size)
    return finished and written and C.TSZ_OK or C.TSZ_IO_ERROR
end)

-- love.filesystem has no absolute paths, so one can only mean the disk.
function files.is_on_disk(path)
    return errors.expect(path, "string", "the file's name"):match("^[/\\]") or path:match("^%a:[/\\]")
end

-- The options of a load of `path`: the scene's own, and `given` over them.
function files.options(scene, path, given)
    local options = structs.from_table(scene, "tsz_load_options", values.merged(scene._load_options, given))
    options.read = not files.is_on_disk(path) and read_callback or nil
    return options
end

-- Lets go of the last file that was read.
function files.release()
    held.bytes = nil
end

-- Saves to the game's save folder, and makes the folders that the path names there. Gives the status.
function files.save(scene, path)
    local options = structs.new("tsz_save_options")
    if not files.is_on_disk(path) then
        options.read, options.write = read_callback, write_callback
    end
    local status = C.tsz_scene_save_with(scene, path, options)
    held.bytes = nil
    return status
end
jit.off(files.save)

return files
