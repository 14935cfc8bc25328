-- Profiles, what there is to see, and those who look.
local ffi = require("ffi")
local library = require("interest.library")
local C, check, fill = library.C, library.check, library.fill

local attention = {}

--- @class interest.Profile
--- @field settings any the ie_profile; only read it
--- @field prepared any
--- @field named any
--- @field kept table what the structs point at

local NOT_IN_CONTEXT = { name = true, affinity = true }
local NOT_IN_PROFILE = { name = true, contexts = true }
local NOT_IN_CANDIDATE = { name = true, hidden = true }

local function context_from(fields)
    local context = fill(C.ie_context_default(), fields, NOT_IN_CONTEXT)
    for tag, affinity in pairs(fields.affinity or {}) do
        check(C.ie_context_set_affinity(context, tag, affinity))
    end
    return context
end

--- @param fields table? those of ie_profile, a `name`, and a list of `contexts`. Each of those has
--- the fields of ie_context and a `name`, with `affinity` as a table by tag number.
--- @return interest.Profile
function attention.profile(fields)
    fields = fields or {}
    local list = fields.contexts or { { name = "default" } }
    local contexts, names = ffi.new("ie_context[?]", #list), {}
    for i, context in ipairs(list) do
        contexts[i - 1], names[i] = context_from(context), context.name or tostring(i - 1)
    end
    local settings = fill(C.ie_profile_default(), fields, NOT_IN_PROFILE)
    settings.contexts, settings.context_count = contexts, #list
    library.refuse(C.ie_profile_problem(settings))

    local prepared, context_names = ffi.new("ie_prepared"), library.strings(names)
    check(C.ie_prepare(settings, prepared))
    local named = { name = fields.name, profile = settings, context_names = context_names }
    return {
        settings = settings,
        prepared = prepared,
        named = fill(ffi.new("ie_named_profile"), named),
        kept = { contexts, named },
    }
end

--- One step's candidates, and the scratch space to step them. Clear and refill it at will.
--- @class interest.Scene
--- @field capacity integer
--- @field count integer
--- @field candidates any
--- @field names any
--- @field hidden any
--- @field workspace any
--- @field bytes ffi.cdata*
--- @field kept table<integer, string?>
local Scene = {}
Scene.__index = Scene

local DEFAULT_CANDIDATE = C.ie_candidate_default()

--- @param capacity integer
--- @return interest.Scene
function attention.scene(capacity)
    local workspace, bytes =
        library.lay(C.ie_workspace_size(capacity), C.ie_workspace_init, capacity)
    return setmetatable({
        capacity = capacity,
        count = 0,
        candidates = ffi.new("ie_candidate[?]", capacity),
        names = ffi.new("const char *[?]", capacity),
        hidden = ffi.new("const char *[?]", capacity),
        workspace = workspace,
        bytes = bytes,
        kept = {},
    }, Scene)
end

function Scene:clear()
    self.count = 0
end

--- @param fields table those of ie_candidate; for a recording, its `name` and why it is `hidden`
function Scene:add(fields)
    local at = self.count
    if at == self.capacity then
        check(C.IE_INSUFFICIENT_CAPACITY)
    end
    self.candidates[at] = DEFAULT_CANDIDATE
    fill(self.candidates[at], fields, NOT_IN_CANDIDATE)
    self.names[at], self.hidden[at] = fields.name, fields.hidden
    self.kept[2 * at + 1], self.kept[2 * at + 2] = fields.name, fields.hidden
    self.count = at + 1
end

--- @class interest.Observer
--- @field profile interest.Profile assign another to retune
--- @field name string?
--- @field recorder interest.Recorder?
--- @field memory any
--- @field before any
--- @field inputs any
--- @field decision any
local Observer = {}
Observer.__index = Observer

local MEMORY_SIZE = assert(ffi.sizeof("ie_memory"))

--- @param fields { profile: interest.Profile, name: string?, recorder: interest.Recorder? }
--- @return interest.Observer
function attention.observer(fields)
    return setmetatable({
        profile = assert(fields.profile, "interest: an observer needs a profile"),
        name = fields.name,
        recorder = fields.recorder,
        memory = ffi.new("ie_memory"),
        before = ffi.new("ie_memory"),
        inputs = ffi.new("ie_inputs"),
        decision = ffi.new("ie_decision"),
    }, Observer)
end

--- @param scene interest.Scene
--- @param now_ms integer
--- @param position interest.Vector
--- @param forward interest.Vector
--- @param context integer? counted from 0, which is the default
--- @return any decision an ie_decision, which this observer's next step overwrites
function Observer:step(scene, now_ms, position, forward, context)
    local inputs = self.inputs
    inputs.prepared, inputs.now_ms = self.profile.prepared, now_ms
    inputs.candidates, inputs.count = scene.candidates, scene.count
    inputs.observer.position, inputs.observer.forward = position, forward
    inputs.observer.context = context or 0
    ffi.copy(self.before, self.memory, MEMORY_SIZE)
    local trace = self.recorder and self.recorder:trace_for(scene)
    local status = C.ie_step(scene.workspace, inputs, self.memory, self.decision, trace)
    if self.recorder then
        self.recorder:step(self, scene, status, trace)
    end
    check(status)
    return self.decision
end

--- Forgets the target and the time, as for a respawn or a new level.
function Observer:reset()
    ffi.fill(self.memory, MEMORY_SIZE)
end

return attention
