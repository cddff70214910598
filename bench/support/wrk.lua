-- Posts the file named first, with a new delivery id each time. The second argument keeps runs apart.
local before, after
local count = 0

function init(args)
  wrk.method = "POST"
  wrk.body = io.open(args[1], "rb"):read("*a")
  wrk.headers["x-github-delivery"] = args[2] .. "-<count>"
  before, after = wrk.format():match("^(.-)<count>(.*)$")
end

function request()
  count = count + 1
  return before .. count .. after
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status
  print(string.format('{"answered":%d,"failed":%d,"microseconds":%d}', summary.requests, failed, summary.duration))
end
