#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "embedded/extract.h"
#include "embedded/value.h"

namespace advisor::embedded {

/// Thrown once a file has taken more work than its size accounts for.
struct Exhausted {};

/// Hears what a host program does with its strings, and decides which of them are HiveQL.
class Collector {
 public:
  explicit Collector(std::string_view file, EffectsLoader load_effects = {});

  /// Whether text goes to Hive as it is, or through code that we have not read.
  enum class Route : std::uint8_t { Direct, Wrapped };

  /// Hive runs it. Text that is only the path of a script, or that holds a script's contents, is a launch of that.
  void run(const Value& value, const Invocation& invocation, Route route = Route::Direct);
  /// The cursors from here on start with this.
  void connect(const Invocation& connection);
  /// A cursor runs it, under what earlier calls of this have chosen with USE and SET.
  void execute(const Value& value);
  void launch(const Value& path, const Invocation& invocation);
  /// Launches the scripts whose contents the value holds.
  void launch_contents(const Value& value, const Invocation& invocation);
  /// Another database runs it.
  void run_elsewhere(const Value& value);
  /// The program makes it, and may run it in a way that we do not see.
  void offer(const Value& value);
  /// The same for the first argument of a function, or an item of a list. If one text that the `receiver` gets is
  /// HiveQL, so are the others.
  void offer_to(const std::string& receiver, const Value& value);

  /// As in `EffectsLoader`.
  const Invocation* effects_of(const Value& path);

  /// Counts bytes that were read or built. Throws `Exhausted`.
  void spend(std::size_t bytes);

  /// Counts one level of nesting while it lives. Throws `Exhausted`.
  class Nested {
   public:
    explicit Nested(Collector& collector);
    ~Nested() { --collector_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Collector& collector_;
  };

  /// Replaces each text that may be HiveQL, unless it goes straight to a client or a cursor.
  void rewrite_wrapped(const std::function<Text(const Text&)>& rewrite);

  Extraction finish() &&;

 private:
  void add_launch(std::string script, const Invocation& invocation);
  void take_run(std::vector<Snippet>& snippets);
  void take_offered(std::vector<Snippet>& snippets);

  std::vector<Snippet> run_;
  std::vector<Snippet> offered_;
  std::map<std::string, std::vector<Snippet>> plain_sql_;  // By its receiver.
  std::set<std::string> wrappers_;
  std::vector<Launch> launches_;
  std::map<std::uint32_t, std::uint32_t> taken_;  // What another database runs or a snippet has, by its start.
  std::optional<Invocation> first_connection_;
  Invocation connection_;
  std::string_view file_;
  EffectsLoader load_effects_;
  std::optional<Route> cursor_route_;
  std::size_t budget_;
  int depth_ = 0;
  bool exhausted_ = false;
};

}  // namespace advisor::embedded
