target_link_libraries(advisor-report PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/ci_formats.cpp
  PROPERTIES COMPILE_DEFINITIONS ADVISOR_VERSION="${PROJECT_VERSION}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page.css)
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.css page_css)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/report/page_css.inc CONTENT "R\"css(@page_css@)css\"\n" @ONLY)
