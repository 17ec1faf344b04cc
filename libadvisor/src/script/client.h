#pragma once

#include <cstdint>

#include "source/distributions.h"

namespace advisor::script {

/// How a client cuts a script (CliDriver.processReader and splitSemiColon; Beeline's Commands.getCmdList).
struct ClientTraits {
  /// Which `--` comments never reach the splitter.
  enum class Drops : std::uint8_t { FirstColumn, WholeLines, All };
  /// Which quotes keep a `;` from cutting. `Independent` counts each kind on its own, even inside the other.
  enum class Quotes : std::uint8_t { None, Independent, Paired, PairedAndBackticks };

  Drops drops = Drops::FirstColumn;
  Quotes quotes = Quotes::None;
  bool strips_commands = false;       ///< `--` comments are removed before a command is recognised and run.
  bool drops_inside_strings = false;  ///< The lines that it drops go even from the middle of a string.
  bool knows_block_comments = false;
  bool knows_escaped_semicolons = true;  ///< `\;` does not cut.
  bool skips_after_comment = false;      ///< What follows a `;` and starts with a comment is taken for one as a whole.
};

inline ClientTraits client_traits(const Target& target) {
  using enum ClientTraits::Drops;
  using enum ClientTraits::Quotes;
  using enum Release;
  constexpr Revision<ClientTraits> kCli[] = {
      {kAlways, {FirstColumn, None, false, true, false}},
      {since(V2_3), {FirstColumn, Independent, false, true, false}},
      {since(V3_1), {FirstColumn, Independent, true, true, false}},
      {since(V4_0), {FirstColumn, PairedAndBackticks, true, true, false}},
  };
  constexpr Revision<ClientTraits> kBeeline[] = {
      {kAlways, {WholeLines, None, false, true, false, false, true}},
      {since(V2_1), {WholeLines, None, false, true, false, true, true}},
      {since(V2_3), {All, Paired, true, false, false}},
      {since(V4_0), {All, Paired, true, true, true}},
  };
  const Release release = language_release(target);
  ClientTraits traits = target.client == Client::Cli ? value_in(kCli, release) : value_in(kBeeline, release);
  if (target.distribution == Distribution::Cdh5) traits.knows_escaped_semicolons = true;
  if (target.distribution == Distribution::Cdh6 && target.client == Client::Cli) {
    traits.quotes = Paired;
    traits.strips_commands = true;
  }
  return traits;
}

}  // namespace advisor::script
