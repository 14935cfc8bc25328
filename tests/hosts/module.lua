-- usage: luajit module.lua CASE [ARGUMENT]...   for lua.sh
local ffi = require("ffi")
local interest = require("interest")

local HERE, AHEAD = { 0, 0, 0 }, { 1, 0, 0 }
local cases = {}

function cases.sizes(...)
    for _, type in ipairs({ ... }) do
        print(type .. " " .. ffi.sizeof(type))
    end
end

function cases.scores()
    local profile = interest.profile({
        full_range = 10,
        contexts = { { affinity = { [3] = 1 } }, { excluded_tags = 8 } },
    })
    local guard, scene = interest.observer({ profile = profile }), interest.scene(1)
    scene:add({ id = 2 ^ 40, position = { x = 5 }, tags = 8, attraction = 1, salience = 0.25 })
    local decision = guard:step(scene, 10, HERE, AHEAD)
    assert(decision.selected == 2 ^ 40 and decision.score == (1 + 0.25 + 1) / 3)
    assert(interest.name("decision_kind", guard:step(scene, 20, HERE, AHEAD, 1).kind) == "Clear")
    guard:reset()
    assert(interest.name("decision_kind", guard:step(scene, 0, HERE, AHEAD).kind) == "Acquire")
    assert(interest.milliseconds(1.9999) == 1999 and interest.milliseconds(-0.0001) == -1)
    assert(interest.arithmetic_problem() == nil)
end

local function raises(words, call, ...)
    local returned, message = pcall(call, ...)
    assert(not returned and message:find(words, 1, true), "expected " .. words)
end

function cases.errors()
    local guard, scene = interest.observer({ profile = interest.profile() }), interest.scene(1)
    raises("release", interest.profile, { release = 0.9 })
    raises("aquire", interest.profile, { aquire = 0.9 })
    raises("context", interest.profile, { contexts = {} })
    raises("too large", interest.scene, 2 ^ 40)
    raises("not finite", interest.milliseconds, 0 / 0)
    raises("InvalidObserver", guard.step, guard, scene, 0, HERE, HERE)
    scene:add({ id = 1 })
    raises("InsufficientCapacity", scene.add, scene, { id = 2 })
    local map = interest.map({ points = { { position = HERE } }, agents = { "Guard" } })
    raises("UnknownId", map.change, map, "bump", 0, { point = 2, amount = 1 })
    assert(map:change("heard", 0, { position = AHEAD, amount = 1 }) == 1)
end

--- Its names are made at run time, so that the collector frees any that the module fails to keep.
local function play(recorder)
    local contexts = { { name = ("calm %d"):format(1) } }
    local profile = interest.profile({ name = ("wary %d"):format(1), contexts = contexts })
    contexts[1] = nil
    local name, scene, chosen = ("Guard %d"):format(1), interest.scene(2), {}
    local guard = interest.observer({ name = name, profile = profile, recorder = recorder })
    for tick = 0, 999 do
        scene:clear()
        for id = 1, 2 do
            local position = { 4 * math.cos(tick / 50 + 3 * id), 1, 0 }
            scene:add({ id = id, name = "Thing " .. id, position = position, attraction = 1 })
        end
        if tick % 250 == 0 then
            collectgarbage()
        end
        chosen[tick + 1] = tonumber(guard:step(scene, tick * 20, HERE, AHEAD).selected)
    end
    return table.concat(chosen)
end

function cases.record(detail)
    local recorder = interest.recorder({ detail = detail, write = io.write })
    play(recorder)
    recorder:mark(20000, "bug")
    assert(recorder:finish())
end

--- Three guards take turns in a recorder that has room for one.
function cases.levels()
    local recorder = interest.recorder({ write = io.write, max_observers = 1 })
    local profile, scene = interest.profile(), interest.scene(1)
    scene:add({ id = 1, name = "Lamp", attraction = 1 })
    local function guard(name)
        return interest.observer({ name = name, profile = profile, recorder = recorder })
    end
    local ann = guard("Ann")
    recorder:part(0, "Yard")
    ann:step(scene, 0, HERE, AHEAD)
    recorder:leave(100, ann)
    guard("Bo"):step(scene, 100, HERE, AHEAD)
    recorder:part(0, "Hall")
    guard("Cy"):step(scene, 0, HERE, AHEAD)
    recorder:rollback(0)
    ann:step(scene, 0, HERE, AHEAD)
    assert(recorder:finish())
end

function cases.failing_sink()
    local sinks = {
        function() return nil, "disk full" end,
        function() error("disk full", 0) end,
    }
    for _, write in ipairs(sinks) do
        local recorder = interest.recorder({ write = write })
        assert(play(recorder) == play(nil))
        local whole, problem = recorder:finish()
        assert(not whole and problem == "disk full")
    end
end

cases[arg[1]](unpack(arg, 2))
