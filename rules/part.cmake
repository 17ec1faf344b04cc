# Compiles each rule's page into the library.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.md)
set(embedded ${PROJECT_BINARY_DIR}/generated/rule_pages.inc)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_LIST_DIR}/embed_pages.cmake
  DEPENDS ${pages} ${CMAKE_CURRENT_LIST_DIR}/embed_pages.cmake
  COMMENT "Embedding the rules' pages" VERBATIM)
target_sources(advisor-rules PRIVATE ${embedded})
