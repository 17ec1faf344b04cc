#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "advisor/advisor.h"
#include "lsp/capabilities.h"
#include "project/baseline.h"
#include "project/workspace.h"

namespace advisor::cli::lsp {

/// A buffer's text with all that the library says of it.
struct Analysis {
  const Project* project = nullptr;
  Catalog catalog;
  Options options;
  Report report;  ///< Its document is the buffer's text.
  ClientCapabilities capabilities;
  bool whole = false;  ///< It has fixes, plans, tables and flows too, which diagnostics do without.
};

/// Thrown once the editor no longer wants a result.
struct Cancelled {};

/// The editor's open files, and the projects that they belong to.
class Buffers {
 public:
  struct Buffer {
    std::string text;
    std::int64_t version = 0;
    std::optional<Analysis> analysis;  ///< Of this text, once it has been asked for.
    bool published = false;            ///< The editor has its diagnostics.
    Cache cache;
    std::optional<std::string> setup;  ///< The state of its project's configuration when it was first read.
  };

  explicit Buffers(Flags flags);

  /// Notes what the editor takes a file for. One in a host's language is never read as plain HiveQL.
  void set_language(const std::string& uri, std::string_view language);

  void set_capabilities(const ClientCapabilities& capabilities) { capabilities_ = capabilities; }
  void put(const std::string& uri, std::string text, std::int64_t version);
  void close(const std::string& uri) { buffers_.erase(uri); }
  std::map<std::string, Buffer>& all() { return buffers_; }

  // Of an open buffer. These throw `Failure` if its project's configuration or statistics are unusable.
  const Analysis& analyze(const std::string& uri, const std::atomic<bool>& cancel, bool whole);
  /// With a report that holds only the text.
  Analysis prepare(const std::string& uri);

  /// Forgets what rests on files that have changed, come or gone, and says whether there are any.
  bool refresh();

 private:
  using Stamps = std::map<std::string, std::string>;

  /// What has been read of a project.
  struct Known {
    std::string setup;
    Stamps files;
    std::optional<Baseline> baseline;
  };

  Known& known(const Project& project);
  bool refresh_scripts(const Project& project, Known& known);
  void forget_all();

  std::map<std::string, Buffer> buffers_;
  std::set<std::string> hosts_;  // By their language, and not by their names.
  std::unique_ptr<Workspace> workspace_;
  std::map<const Project*, Known> projects_;
  ClientCapabilities capabilities_;
};

}  // namespace advisor::cli::lsp
