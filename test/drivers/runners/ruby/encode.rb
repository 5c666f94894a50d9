# Encodes the snippets whose ids it reads, which all have the imports in imports.rb.
# The host requires nothing of its own until they are evaluated, so a missing import shows.

def fresh_binding = binding

def attempt
  [:hex, yield]
rescue Exception => e # a syntax error and `exit` are no StandardError
  [:error, "#{e.class}: #{e.message}"]
end

imported = attempt { load './imports.rb' }
values = $stdin.read.split.to_h do |id|
  next [id, imported] if imported.first == :error

  file = "job#{id}.rb"
  [id, attempt { fresh_binding.eval(File.read(file, encoding: 'UTF-8'), file) }]
end

# The part of the driver that changes how values are encoded; the whole is slow to load.
require 'bson'
require 'mongo/bson'

values.each do |id, (kind, content)|
  kind, content = attempt { { 'v' => content }.to_bson.to_s } if kind == :hex
  puts "@@ #{id} #{kind} #{content.unpack1('H*')}"
end
