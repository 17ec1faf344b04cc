#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "advisor/catalog.h"
#include "advisor/render.h"
#include "project/configuration.h"
#include "system/encoding.h"

namespace advisor::cli {

/// What the command line says about every project.
struct Flags {
  Choices choices;
  std::optional<std::string> configuration;
  std::vector<std::string> statistics;
  bool only_these_statistics = false;  ///< Those of the configuration are left out.
  std::optional<std::string> statistics_encoding;
  std::vector<std::string> schema;
  unsigned jobs = 0;
};

/// How one script is read and judged.
struct Treatment {
  Options options;
  Encoding encoding;
  Severity fail_on = Severity::Warning;
  Run run;  ///< What a report says of its target.
};

/// A root folder with its configuration. Its scripts have names: their paths from the root, which stay the same
/// wherever the command runs, and so can go into fingerprints.
class Project {
 public:
  /// `root` is canonical. Without `searched`, no file is read that nobody named.
  Project(std::string root, bool searched, Configuration configuration, Flags flags);

  const Configuration& configuration() const { return configuration_; }
  std::string name_of(const std::string& absolute_path) const;
  std::string path_of(const std::string& name) const;

  bool includes(const std::string& name) const;
  bool excludes(const std::string& name) const;
  Treatment treatment(const std::string& name) const;

  /// Every file that bears on how its scripts are judged.
  std::vector<std::string> files() const;

  /// Reads the sources. Throws `Failure` for one that is unusable.
  Catalog read_catalog() const;

 private:
  /// The files that the catalog is made from, as absolute paths.
  struct Sources {
    std::vector<std::string> statistics;
    std::vector<std::string> named_schema;
    std::vector<std::string> found_schema;  ///< One of these that cannot be read is passed over.
  };
  Sources sources() const;

  Choices choices_for(const std::string& name) const;
  Encoding encoding_of(const std::string& name) const;
  std::optional<Document> load_source(std::string_view path, std::string_view from) const;

  std::string root_;
  bool searched_;
  Configuration configuration_;
  Flags flags_;
  std::map<std::string, std::vector<Setting>> sites_;
};

}  // namespace advisor::cli
