#include "project/hive_site.h"

#include <pugixml.hpp>

#include "system/failure.h"
#include "system/files.h"

namespace advisor::cli {

std::vector<Setting> read_hive_site(const std::string& path) {
  const std::string bytes = read_file(path);
  pugi::xml_document document;
  const auto parsed = document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!parsed)
    throw Failure(path, "not valid XML at byte " + std::to_string(parsed.offset) + ": " + parsed.description());
  const pugi::xml_node root = document.child("configuration");
  if (!root) throw Failure(path, "not a hive-site.xml: it has no <configuration> element");
  std::vector<Setting> settings;
  for (const pugi::xml_node property : root.children("property")) {
    const auto field = [&](const char* name) -> std::string {
      return property.child(name) ? property.child_value(name) : property.attribute(name).value();
    };
    // Hadoop treats an empty value as no value.
    if (!field("value").empty()) settings.push_back({field("name"), field("value"), Origin::HiveSite});
  }
  return settings;
}

}  // namespace advisor::cli
