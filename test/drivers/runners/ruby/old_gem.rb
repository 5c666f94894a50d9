# Lets Debian's mongo 2.5 connect with an appName, and report the options that it drops.
# Nothing here changes the commands that a program sends.

# It logs every command to the standard output.
Mongo::Logger.logger.level = Logger::FATAL

# It reads a URI's options with a method that Ruby 3 dropped.
def URI.decode(text) = URI::DEFAULT_PARSER.unescape(text)

# It reads the name as a symbol, which the server refuses, or as a number if it holds a digit.
Mongo::URI::URI_OPTION_MAP['appname'] = { name: :app_name, type: :decode }

# It pings a router before each command, which is no part of what a program sends.
Mongo::Server.prepend(Module.new { def connectable? = true })

# The options that the current gem sends, and this one drops in silence.
module DroppedOptions
  WRITE = %w[comment hint let write_concern].freeze
  BY_METHOD = {
    # method => [position of its options, the dropped ones]
    find: [1, %w[allow_disk_use let read_concern]],
    aggregate: [1, %w[let read write_concern]],
    drop: [0, %w[write_concern]],
    distinct: [2, %w[comment]],
    insert_one: [1, WRITE],
    insert_many: [1, WRITE],
    bulk_write: [1, WRITE],
    delete_one: [1, WRITE],
    delete_many: [1, WRITE],
    update_one: [2, WRITE + %w[sort]],
    update_many: [2, WRITE],
    replace_one: [2, WRITE + %w[sort]],
    find_one_and_delete: [1, WRITE],
    find_one_and_replace: [2, WRITE],
    find_one_and_update: [2, WRITE]
  }.freeze
  OF_A_STREAM = %w[full_document_before_change max_await_time_ms show_expanded_events start_after
                   start_at_operation_time].freeze
  OF_A_BULK_REQUEST = %w[hint sort].freeze
  OF_AN_INDEX = %w[comment commit_quorum hidden wildcard_projection].freeze

  @seen = []

  def self.note(options, dropped)
    @seen |= options.keys.map(&:to_s) & dropped if options.is_a?(Hash)
  end

  # Only a program that otherwise succeeds is excused, so that a real error still shows.
  at_exit { abort "dropped options: #{@seen.join(', ')}" if $!.nil? && @seen.any? }

  Mongo::Collection.prepend(Module.new do
    BY_METHOD.each do |name, (position, dropped)|
      define_method(name) do |*arguments, &block|
        DroppedOptions.note(arguments[position], dropped)
        if name == :bulk_write
          arguments.first.each do |request|
            request.each { |kind, body| DroppedOptions.note(body, OF_A_BULK_REQUEST) if kind != :insert_one }
          end
        end
        super(*arguments, &block)
      end
    end

    # It sends only the options that the collection itself was given.
    def create(options = {})
      DroppedOptions.note(options, options.keys.map(&:to_s))
      super
    end

    # A stream never ends well, so this cannot wait for the program's exit.
    def watch(pipeline = [], options = {})
      dropped = options.keys.map(&:to_s) & OF_A_STREAM
      dropped.empty? ? super : abort("dropped options: #{dropped.join(', ')}")
    end
  end)

  Mongo::Index::View.prepend(Module.new do
    def create_many(*models)
      models.flatten.each { |model| DroppedOptions.note(model, OF_AN_INDEX) }
      super
    end
  end)
end
