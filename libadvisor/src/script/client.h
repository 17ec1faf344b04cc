#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "advisor/target.h"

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
};

constexpr ClientTraits client_traits(const Target& target) {
  using enum ClientTraits::Drops;
  using enum ClientTraits::Quotes;
  // One row for each `HiveVersion`.
  constexpr std::array<ClientTraits, 5> kCli{{
      {FirstColumn, None, false, true, false},
      {FirstColumn, None, false, true, false},
      {FirstColumn, Independent, false, true, false},
      {FirstColumn, Independent, true, true, false},
      {FirstColumn, PairedAndBackticks, true, true, false},
  }};
  constexpr std::array<ClientTraits, 5> kBeeline{{
      {WholeLines, None, false, true, false},
      {WholeLines, None, false, true, false},
      {All, Paired, true, false, false},
      {All, Paired, true, false, false},
      {All, Paired, true, true, true},
  }};
  return (target.client == Client::Cli ? kCli : kBeeline)[static_cast<std::size_t>(target.version)];
}

}  // namespace advisor::script
