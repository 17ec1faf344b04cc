#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "advisor/export.h"

namespace advisor {

/// The releases whose planner is modelled, oldest first.
enum class HiveVersion { V0_9, V1_2, V2_3, V3_1, V4_0, V4_1, V4_2 };

/// Under Spark there is no stage graph, and only rules that need none run.
enum class Engine { MapReduce, Tez, Spark };

/// The program that cuts a script into statements.
enum class Client { Cli, Beeline };

/// Whose build of Hive it is. A vendor's is modelled as its differences from the nearest of Apache's releases.
enum class Distribution { Apache, Cdh5, Cdh6, Hdp2, Hdp3, Cdp7, Emr5, Emr6 };

/// The Hive installation that scripts are checked for.
struct Target {
  HiveVersion version = HiveVersion::V3_1;
  Engine engine = Engine::Tez;
  Client client = Client::Beeline;
  Distribution distribution = Distribution::Apache;
  bool approximate = false;  ///< `version` stands in for another release, as 2.3 does for 2.2.
  /// It is older than 2.2, or a vendor's build that has taken no joins or subqueries from that or a later release.
  bool old_queries = false;

  bool operator==(const Target&) const = default;
};

/// `version` with the engine and client that are usual for it.
ADVISOR_API Target default_target(HiveVersion version);
/// The same for a distribution, on its nearest release.
ADVISOR_API Target default_target(Distribution distribution);
/// The same for a version string, such as "2.1.1" or "2.1.1-cdh6.3.2"; nothing if it is no known release.
ADVISOR_API std::optional<Target> parse_target(std::string_view release);

/// Whether that release can run on that engine.
ADVISOR_API bool has_engine(HiveVersion version, Engine engine);
ADVISOR_API bool has_engine(Distribution distribution, Engine engine);

/// The profile that models a release such as "2.1.1"; nothing if the text is no known release.
ADVISOR_API std::optional<HiveVersion> parse_hive_version(std::string_view release);
ADVISOR_API std::optional<Engine> parse_engine(std::string_view name);
ADVISOR_API std::optional<Client> parse_client(std::string_view name);
ADVISOR_API std::optional<Distribution> parse_distribution(std::string_view name);

ADVISOR_API std::string_view to_string(HiveVersion version);        ///< "2.3"
ADVISOR_API std::string_view to_string(Engine engine);              ///< "mr", "tez" or "spark"
ADVISOR_API std::string_view to_string(Client client);              ///< "cli" or "beeline"
ADVISOR_API std::string_view to_string(Distribution distribution);  ///< "apache", "cdh5" and so on
ADVISOR_API std::string to_string(const Target& target);            ///< "Hive 2.3 on MapReduce"

}  // namespace advisor
