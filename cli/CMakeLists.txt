advisor_glob(${CMAKE_CURRENT_SOURCE_DIR} sources tests)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
find_library(PUGIXML_ARCHIVE libpugixml.a)

# The command sees only the library's public headers.
add_library(advisor-cli STATIC ${sources})
target_include_directories(advisor-cli PUBLIC .)
target_link_libraries(advisor-cli PUBLIC advisor::advisor advisor-flags advisor-fmt Threads::Threads)
target_link_libraries(advisor-cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json
                                          $<IF:$<BOOL:${PUGIXML_ARCHIVE}>,${PUGIXML_ARCHIVE},pugixml::pugixml>)
# toml++ is used from its headers, so that the program needs no shared library of it.
target_include_directories(advisor-cli SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
if(BUILD_SHARED_LIBS)
  target_sources(advisor-cli PRIVATE ${advisor_fmt_objects})
endif()

add_executable(hive-advisor main.cpp)
target_link_libraries(hive-advisor PRIVATE advisor-cli)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS)
  # Only the C library stays shared, because iconv loads its converters at run time.
  target_link_options(hive-advisor PRIVATE -static-libstdc++ -static-libgcc)
endif()
