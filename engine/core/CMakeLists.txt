# The plain types that every other module uses. A Schema declares each Setting of a trainer, and resolves what a Recipe
# (a TOML file) or the user gives into Settings, a map from dotted keys to values. Failures are thrown as Error, whose
# message i18n() builds for the user. Id, Hash, ByteWriter and ByteReader make up stored records, and RandomStream gives
# random numbers that need no saved state. An Estimator gives the statistics of a group of runs.
# Any thread may call this module, and it starts none. Its const objects are safe to share. The only mutable global is
# the translator, which is atomic.

# The built-in recipes are compiled in, so that a copied program still has them.
file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/recipes/*.toml)
espalier_embed(builtin_recipes.inc ${recipes})

espalier_library(core PRIVATE Iconv::Iconv nlohmann_json::nlohmann_json ${PCRE2_LIBRARY} ${XXHASH_LIBRARY})
set_source_files_properties(pattern.cpp PROPERTIES COMPILE_DEFINITIONS PCRE2_CODE_UNIT_WIDTH=8)
target_include_directories(espalier_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS ESPALIER_VERSION="${PROJECT_VERSION}")
