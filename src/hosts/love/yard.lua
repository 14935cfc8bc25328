-- The level, in metres: x to the right, y down the screen.
local yard = {
    places = {
        { name = "Gate", position = { 2, 10, 0 } },
        { name = "Crates", position = { 8, 3, 0 } },
        { name = "Well", position = { 10, 17, 0 } },
        { name = "Cart", position = { 19, 3, 0 } },
        { name = "Shed", position = { 20, 17, 0 } },
        { name = "Vault", position = { 26, 10, 0 } },
    },
    hedge = { position = { 14, 10, 0 }, radius = 3 },
}

--- @return number
function yard.distance(a, b)
    return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

--- Whether the hedge is in the way.
--- @return boolean
function yard.hides(from, to)
    local centre, dx, dy = yard.hedge.position, to[1] - from[1], to[2] - from[2]
    local along = (centre[1] - from[1]) * dx + (centre[2] - from[2]) * dy
    local part = math.max(0, math.min(1, along / math.max(dx * dx + dy * dy, 1e-9)))
    return yard.distance({ from[1] + part * dx, from[2] + part * dy }, centre) < yard.hedge.radius
end

--- Moves a body's `position`, and turns its `forward`.
--- @return boolean arrived
function yard.walk(body, goal, length)
    local at, left = body.position, yard.distance(body.position, goal)
    if left <= length then
        body.position = { goal[1], goal[2], 0 }
        return true
    end
    body.forward = { (goal[1] - at[1]) / left, (goal[2] - at[2]) / left, 0 }
    body.position = { at[1] + body.forward[1] * length, at[2] + body.forward[2] * length, 0 }
    return false
end

return yard
