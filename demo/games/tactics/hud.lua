-- What LÖVE draws over the scene, in pixels: health, the cursor and text.
local stage = require("stage")
local units = require("units")
local actions = require("actions")
local battle = require("battle")

local hud = {ZOOM = 3}

local graphics, ZOOM = love.graphics, hud.ZOOM
local small, large, huge = graphics.newFont(14), graphics.newFont(20), graphics.newFont(64)
local GOAL = "Defeat every foe, and lose no hero. Click on a coloured cell."
local KEYS = "Space: wait     S: save     L: load     N: new battle"
local HINTS = {
    walk = "Walk here.", attack = "Attack.", loot = "Open the chest.",
    dash = "Dash along the beam, and strike every foe on it.",
}

local function write(font, text, x, y, width, align, alpha)
    graphics.setColor(0.04, 0.06, 0.13, alpha)
    graphics.printf(text, font, x + 1, y + 2, width, align)
    graphics.setColor(1, 0.96, 0.85, alpha)
    graphics.printf(text, font, x, y, width, align)
end

local function draw_health(unit)
    local x, y = ZOOM * unit.x - 18, ZOOM * (unit.y + 6)
    graphics.setColor(0.04, 0.06, 0.13)
    graphics.rectangle("fill", x - 2, y - 2, 40, 8)
    graphics.setColor(unit.Side == "hero" and {0.4, 0.9, 0.4} or {1, 0.3, 0.25})
    graphics.rectangle("fill", x, y, 36 * unit.HP / unit.FullHP, 4)
end

local function draw_pointer(hero)
    local x, y = ZOOM * hero.x, ZOOM * (hero.y - 16) + 3 * math.sin(6 * stage.scene:getTime())
    graphics.setColor(1, 0.85, 0.3)
    graphics.polygon("fill", x - 8, y - 10, x + 8, y - 10, x, y)
end

local function draw_bar(cell, width, top)
    local unit = units.at(cell)
    unit = unit and unit.sprite:get("visible") and unit or battle.hero
    local choice = battle.choices and battle.choices[cell]
    local hint = battle.outcome and "Press N for a new battle." or choice and HINTS[choice.action] or GOAL
    write(large, battle.status, 12, top + 12, width, "left")
    write(small, hud.notice or hint, 220, top + 6, width - 232, "left")
    write(small, ("%s:  HP %d/%d,  attack %d,  dashes %d"):format(unit.Name, unit.HP, unit.FullHP, unit.Attack,
        unit.Dashes), 220, top + 25, width, "left", 0.7)
    write(small, KEYS, 0, top + 25, width - 12, "right", 0.7)
end

function hud.draw(cell)
    local width, height = graphics.getDimensions()
    for _, unit in ipairs(units.living()) do
        if unit.sprite:get("visible") then
            draw_health(unit)
        end
    end
    if battle.choices then
        draw_pointer(battle.hero)
    end
    if battle.choices and battle.choices[cell] then
        graphics.setColor(1, 1, 1)
        graphics.rectangle("line", ZOOM * (cell.x - 8), ZOOM * (cell.y - 8), 16 * ZOOM, 16 * ZOOM, 6)
    end
    local popup = actions.popup
    local age = popup and stage.scene:getTime() - popup.time or 1
    if age < 1 then
        write(large, popup.text, ZOOM * popup.cell.x - 100, ZOOM * (popup.cell.y - 22 - 8 * age), 200, "center",
            1 - age ^ 3)
    end
    draw_bar(cell, width, height - 48)
    if battle.outcome then
        graphics.setColor(0.04, 0.06, 0.13, 0.8)
        graphics.rectangle("fill", 0, 60, width, 110)
        write(huge, battle.outcome, 0, 76, width, "center")
    end
end

return hud
