#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "embedded/client_arguments.h"
#include "embedded/collector.h"

namespace advisor::embedded {

/// What the programs that a shell starts do with their arguments.
class Programs {
 public:
  using Environment = std::function<Invocation::Values()>;

  explicit Programs(Collector& collector, Environment environment = {})
      : collector_(collector), environment_(std::move(environment)) {}

  /// Returns what the command prints, if that is known.
  Value run(std::span<const Value> words, const Value& input);
  /// `always` unless a condition, a loop or a caller decides whether and how often it is written.
  void write_file(const Value& path, const Value& content, bool append, bool always);
  /// What the script has written there, or else `contents_of` that file.
  Value read_file(const Value& path) const;

 private:
  struct File {
    Value content;
    bool always = false;  // As in `write_file`, of each part.
  };

  /// A program may have changed the file, if the script has written one there.
  void note_edited(const Value& path);
  /// A word may be the path of a file that the script has written.
  const Value& written_or_itself(const Value& word) const;
  Invocation invocation_of(const std::string& program, const ClientArguments& arguments);
  void run_client(const std::string& program, std::span<const Value> words, const Value& input);
  void run_other(const std::string& program, std::span<const Value> words, const Value& input);
  void run_unknown(const std::string& program, std::span<const Value> words, const Value& input);

  Collector& collector_;
  Environment environment_;
  std::map<std::string, File> files_;
  std::map<std::string, Runner> wrappers_;  // Programs that have been given text with Hive's words.
};

/// What `printf` prints for these arguments.
Value print_formatted(std::span<const Value> arguments, Collector& collector);

}  // namespace advisor::embedded
