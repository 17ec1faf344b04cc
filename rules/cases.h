#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "advisor/options.h"
#include "analysis/script.h"

// Reads the files that testdata/rules/README.md describes. Anything that it does not understand throws.
namespace advisor::rules::cases {

struct Section {
  std::string kind;      ///< The first word after `---`.
  std::string argument;  ///< The rest of that line.
  std::string text;
};

struct Case {
  std::string name;
  std::vector<std::string> setup;
  std::string script;
  std::vector<Section> sections;

  const Section* section(std::string_view kind) const;
};

/// The path is from the project's root.
std::string read_file(const std::string& path);

/// Each case but `page` comes with the setup that the file starts with.
std::vector<Case> parse(std::string_view text);

/// What a case's script runs against.
struct World {
  Options options;
  analysis::State state;
};

World world_of(const Case& test);

}  // namespace advisor::rules::cases
