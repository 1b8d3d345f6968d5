-- Images: pixels from a file or an ImageData, or a Texture of LÖVE's that is sampled in their place.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")

local Image = require(here .. "object").Image

local CLEAR_PIXEL = "\0\0\0\0"

local function is_a(value, type_name)
    return type(value) == "userdata" and value.typeOf and value:typeOf(type_name)
end

local function pixels_of(data)
    if not is_a(data, "ImageData") then
        errors.raise("expected a file's name, an ImageData or a Texture, got %s", tostring(data))
    elseif data:getFormat() ~= "rgba8" then
        errors.raise("expected an ImageData of the format rgba8, got %s", data:getFormat())
    end
    return data:getPointer()
end

local function create(scene, width, height, pixels)
    local handle = ffi.new("tsz_image[1]")
    scene:_check(C.tsz_image_create(scene._pointer, width, height, pixels, handle))
    return scene:_wrap(handle[0])
end

-- The pixels are never seen, but their size is that of the repeats and strips that the image makes.
local function create_for_texture(scene, texture)
    if texture:getTextureType() ~= "2d" or not texture:isReadable() then
        errors.raise("expected a readable 2d Texture")
    end
    local width, height = texture:getPixelDimensions()
    local image = create(scene, width, height, CLEAR_PIXEL:rep(width * height))
    scene._renderer:bind(image._handle, texture)
    return image
end

function Image._new(_, scene, source, options)
    if type(source) == "string" then
        return calls.image_load(scene, source, options)
    elseif is_a(source, "Texture") then
        return create_for_texture(scene, source)
    end
    local pixels = pixels_of(source)
    return create(scene, source:getWidth(), source:getHeight(), pixels)
end

function Image:getDimensions()
    local size = ffi.new("uint32_t[2]")
    self._scene:_check(C.tsz_image_get_pixels(self._scene._pointer, self._handle, size, size + 1, nil))
    return size[0], size[1]
end

function Image:replacePixels(data)
    local pixels = pixels_of(data)
    local width, height = self:getDimensions()
    if data:getWidth() ~= width or data:getHeight() ~= height then
        errors.raise("expected %d x %d pixels, got %d x %d", width, height, data:getDimensions())
    end
    self._scene:_check(C.tsz_image_set_pixels(self._scene._pointer, self._handle, pixels))
end
