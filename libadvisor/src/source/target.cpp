#include "advisor/target.h"

#include <algorithm>
#include <array>

#include "source/ascii.h"
#include "source/distributions.h"
#include "source/versions.h"

namespace advisor {
namespace {

struct Profile {
  HiveVersion version;
  Release release;
  std::pair<std::int64_t, std::int64_t> first_release;  // The profile covers all up to the next one's.
  Engine engine;
  Client client;
};

// Hive's own default engine is MapReduce throughout, but distributions ship Tez from 3.1 on.
constexpr std::array kProfiles = {
    Profile{HiveVersion::V0_9, Release::V0_9, {0, 1}, Engine::MapReduce, Client::Cli},
    Profile{HiveVersion::V1_2, Release::V1_2, {0, 11}, Engine::MapReduce, Client::Cli},
    Profile{HiveVersion::V2_3, Release::V2_3, {2, 0}, Engine::MapReduce, Client::Cli},
    Profile{HiveVersion::V3_1, Release::V3_1, {3, 0}, Engine::Tez, Client::Beeline},
    Profile{HiveVersion::V4_0, Release::V4_0, {4, 0}, Engine::Tez, Client::Beeline},
    Profile{HiveVersion::V4_1, Release::V4_1, {4, 1}, Engine::Tez, Client::Beeline},
    Profile{HiveVersion::V4_2, Release::V4_2, {4, 2}, Engine::Tez, Client::Beeline},
};
static_assert(kProfiles.back().release == kLatestRelease);

constexpr std::array kReleaseNames{"0.9", "1.2", "2.1", "2.3", "3.1", "4.0", "4.1", "4.2"};
static_assert(kReleaseNames.size() == kReleases.size());

constexpr Versions kRunsOnTez = since(Release::V1_2);

const Profile& profile(HiveVersion version) { return kProfiles.at(static_cast<std::size_t>(version)); }

template <typename Enum>
std::optional<Enum> find_named(std::string_view name, std::initializer_list<Enum> values) {
  const auto* found = std::ranges::find_if(values, [&](Enum value) { return source::iequals(to_string(value), name); });
  return found == values.end() ? std::nullopt : std::optional(*found);
}

/// Cloudera and Amazon add a suffix. Hortonworks, and Cloudera after it, add the platform's own four numbers.
Distribution distribution_in(std::string_view release, HiveVersion version) {
  using enum Distribution;
  const std::string text = source::lower(release);
  if (text.find("cdh5") != std::string::npos) return Cdh5;
  if (text.find("cdh6") != std::string::npos) return Cdh6;
  if (text.find("-amzn") != std::string::npos) {
    return version == vendor_of(Emr5).nearest ? Emr5 : version == vendor_of(Emr6).nearest ? Emr6 : Apache;
  }
  const auto parts = source::split(text, '.');
  const std::string_view platform = parts.size() >= 6 ? parts[3] : "";
  return platform == "2" ? Hdp2 : platform == "3" ? Hdp3 : platform == "7" ? Cdp7 : Apache;
}

}  // namespace

Target default_target(HiveVersion version) { return {version, profile(version).engine, profile(version).client}; }

Target default_target(Distribution distribution) {
  const Vendor& vendor = vendor_of(distribution);
  return {vendor.nearest, vendor.engine, vendor.client, distribution, vendor.approximate, vendor.old_queries};
}

std::optional<Target> parse_target(std::string_view release) {
  const auto version = parse_hive_version(release);
  if (!version) return std::nullopt;
  const Distribution distribution = distribution_in(release, *version);
  Target target = distribution == Distribution::Apache ? default_target(*version) : default_target(distribution);
  target.version = *version;
  if (!has_engine(target.version, target.engine)) target.engine = Engine::MapReduce;
  const auto parts = source::split(release, '.');
  // HDP 2 ships a second Hive for LLAP, which calls itself 2.1 and has much of 2.3.
  target.old_queries = distribution == Distribution::Apache
                           ? parts.size() > 1 && parts[0] == "2" && source::is_one_of(parts[1], {"0", "1"})
                           : target.old_queries && *version == vendor_of(distribution).nearest;
  target.approximate =
      parts.size() > 1 &&
      !(std::string(release) + ".").starts_with(std::string(to_string(language_release(target))) + ".");
  return target;
}

Release release_of(HiveVersion version) { return profile(version).release; }

Release release_of(const Target& target) {
  const bool own =
      target.distribution == Distribution::Apache || target.version == vendor_of(target.distribution).nearest;
  return own ? query_release(target) : release_of(target.version);
}

Target default_target(Release release) { return parse_target(to_string(release)).value_or(Target{}); }

bool has_engine(Distribution distribution, Engine engine) {
  return engine == Engine::Tez || !vendor_of(distribution).tez_only;
}

bool has_engine(HiveVersion version, Engine engine) {
  return engine != Engine::Tez || kRunsOnTez.has(release_of(version));
}

std::optional<HiveVersion> parse_hive_version(std::string_view release) {
  const auto parts = source::split(release, '.');
  const auto major = source::parse_integer(parts[0]);
  const auto minor = parts.size() > 1 ? source::parse_integer(parts[1]) : 0;
  if (!major || !minor || *major > kProfiles.back().first_release.first) return std::nullopt;
  std::optional<HiveVersion> version;
  for (const Profile& candidate : kProfiles) {
    if (candidate.first_release <= std::pair(*major, *minor)) version = candidate.version;
  }
  return version;
}

std::optional<Engine> parse_engine(std::string_view name) {
  return find_named(name, {Engine::MapReduce, Engine::Tez, Engine::Spark});
}

std::optional<Client> parse_client(std::string_view name) { return find_named(name, {Client::Cli, Client::Beeline}); }

std::optional<Distribution> parse_distribution(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kVendors, [&](const Vendor& each) { return source::iequals(each.name, name); });
  return found == kVendors.end() ? std::nullopt : std::optional(static_cast<Distribution>(found - kVendors.begin()));
}

std::string_view to_string(Distribution distribution) { return vendor_of(distribution).name; }

std::string_view to_string(Release release) { return kReleaseNames.at(static_cast<std::size_t>(release)); }

std::string_view to_string(HiveVersion version) { return to_string(release_of(version)); }

std::string_view to_string(Engine engine) {
  return std::array{"mr", "tez", "spark"}.at(static_cast<std::size_t>(engine));
}

std::string_view to_string(Client client) { return client == Client::Cli ? "cli" : "beeline"; }

std::string to_string(const Target& target) {
  const char* engine = std::array{"MapReduce", "Tez", "Spark"}.at(static_cast<std::size_t>(target.engine));
  const std::string vendor(vendor_of(target.distribution).title);
  return "Hive " + std::string(to_string(release_of(target))) +
         (target.distribution == Distribution::Apache ? "" : " (" + vendor + ")") + " on " + engine;
}

}  // namespace advisor
