set_source_files_properties(${folder}/about.cpp PROPERTIES COMPILE_DEFINITIONS ADVISOR_VERSION="${PROJECT_VERSION}")
