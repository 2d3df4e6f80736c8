# The built-in recipes are compiled in, so that a copied program still has them.
file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/recipes/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipes})
set(entries "")
foreach(recipe IN LISTS recipes)
  cmake_path(GET recipe STEM name)
  file(READ ${recipe} text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_recipes.inc CONTENT "@entries@" @ONLY)

espalier_library(core
  SOURCES bytes.cpp encoding.cpp hash.cpp id.cpp numbers.cpp random.cpp recipe.cpp schema.cpp
          settings.cpp settings_json.cpp text.cpp version.cpp
  PRIVATE nlohmann_json::nlohmann_json ${XXHASH_LIBRARY})
target_include_directories(espalier_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS ESPALIER_VERSION="${PROJECT_VERSION}")
