# Runs the programs whose ids it reads, each in a fork. They all begin with the requires in
# imports.rb, which are slow, and so are loaded only once.

parallel, seconds = ARGV.shift(2).map(&:to_i)
$stdout.sync = true

begin
  load './imports.rb'
rescue LoadError
  # Each program fails on the same line, and reports it.
end

require_relative 'old_gem' if defined?(Mongo) && Mongo::VERSION.start_with?('2.5.')

def start(id, seconds)
  fork do
    $stdout.reopen("job#{id}.out", 'w')
    $stderr.reopen("job#{id}.err", 'w')
    Thread.new do
      sleep seconds
      $stderr.syswrite('timed out')
      exit!(1)
    end
    $PROGRAM_NAME = "./job#{id}.rb"
    load "./job#{id}.rb"
  end
end

def finish(running)
  pid, status = Process.wait2
  id = running.delete(pid)
  kind, extension = status.success? ? %w[output out] : %w[error err]
  content = File.binread("job#{id}.#{extension}")
  content = status.to_s if content.empty? && !status.success?
  puts "@@ #{id} #{kind} #{content.unpack1('H*')}"
end

running = {}
$stdin.read.split.each do |id|
  finish(running) if running.size == parallel
  running[start(id, seconds)] = id
end
finish(running) until running.empty?
