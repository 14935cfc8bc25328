-- usage: love . [--headless] [--record FILE]
-- The arrow keys move the thief, a click throws a stone, and B marks a bug in the recording.
local interest = require("interest")
local Game = require("game")
local yard = require("yard")

local SCALE = 30 -- pixels a metre
local game, file, recorder, steered
local unplayed_ms = 0

-- With no window to show an error in, LÖVE would print it and then exit as if all were well.
if not love.window then
    function love.errorhandler(message)
        io.stderr:write(tostring(message), "\n")
        os.exit(1)
    end
end

local function record_to(path)
    file = assert(io.open(assert(path, "--record needs a file"), "wb"))
    recorder = interest.recorder({
        name = "Guards",
        tags = { "person" },
        write = function(bytes)
            return file:write(bytes)
        end,
    })
end

local function play_alone()
    while game.now_ms < 40000 do
        game:tick()
        if game.now_ms == 15000 then
            game:throw_stone({ 22, 5, 0 })
        end
    end
    love.event.quit()
end

function love.load(arguments)
    for i, argument in ipairs(arguments) do
        if argument == "--record" then
            record_to(arguments[i + 1])
        end
    end
    game = Game.new(recorder)
    if not love.window then
        play_alone()
    end
end

function love.quit()
    if recorder then
        assert(recorder:finish())
        assert(file:close())
    end
end

local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(seconds)
    local dx, dy = axis("left", "right"), axis("up", "down")
    steered = steered or dx ~= 0 or dy ~= 0
    unplayed_ms = unplayed_ms + seconds * 1000
    while unplayed_ms >= Game.TICK_MS do
        unplayed_ms = unplayed_ms - Game.TICK_MS
        local at = game.thief.position
        game:tick(steered and { at[1] + dx, at[2] + dy } or nil)
    end
end

function love.mousepressed(x, y)
    game:throw_stone({ x / SCALE, y / SCALE, 0 })
end

function love.keypressed(key)
    if key == "b" and recorder then
        recorder:mark(game.now_ms, "bug")
    end
end

local function disc(at, radius, colour, label)
    love.graphics.setColor(colour)
    love.graphics.circle("fill", at[1] * SCALE, at[2] * SCALE, radius * SCALE)
    love.graphics.printf(label or "", at[1] * SCALE - 50, (at[2] + radius) * SCALE, 100, "center")
end

function love.draw()
    love.graphics.clear(0.09, 0.1, 0.13)
    disc(yard.hedge.position, yard.hedge.radius, { 0.15, 0.35, 0.2 })
    for _, place in ipairs(yard.places) do
        disc(place.position, 0.7, { 0.55, 0.55, 0.6 }, place.name)
    end
    if game.stone then
        disc(game.stone.position, 0.15, { 1, 1, 1 })
    end
    disc(game.thief.position, 0.35, { 0.4, 0.75, 1 }, "Thief")
    for _, guard in ipairs(game.guards) do
        local at, gaze = guard.position, guard.gaze or guard.position
        disc(at, 0.35, { 1, 0.7, 0.25 }, guard.name)
        love.graphics.line(at[1] * SCALE, at[2] * SCALE, gaze[1] * SCALE, gaze[2] * SCALE)
    end
    love.graphics.setColor(1, 1, 1)
    love.graphics.print("Arrows: sneak    Click: throw a stone    B: mark a bug", 10, 8)
    love.graphics.print(game.news or "", 10, 578)
end
