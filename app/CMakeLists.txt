find_package(Freetype REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# In the order of the data flow: a folder includes only folders above it.
basins_library(io basins_colour basins_platform nlohmann_json::nlohmann_json ZLIB::ZLIB)
basins_library(export basins_io basins_statistics basins_film nlohmann_json::nlohmann_json
  Freetype::Freetype)
basins_library(session basins_export basins_dive basins_variation)
find_package(glfw3 REQUIRED)
# ImGui's own CMake package would ask for SDL and Vulkan, which are not needed to link with it.
find_library(BASINS_IMGUI imgui REQUIRED)
find_library(BASINS_IMPLOT implot REQUIRED)
basins_library(ui/toolkit basins_session basins_render glfw ${BASINS_IMPLOT} ${BASINS_IMGUI})
target_compile_definitions(basins_toolkit PUBLIC GLFW_INCLUDE_NONE)
basins_library(ui/picture basins_toolkit)
basins_library(ui/windows basins_picture)
basins_library(ui/panels basins_windows)
basins_library(ui/explorer basins_panels)

basins_library(bench basins_explorer nlohmann_json::nlohmann_json)
# The baselines get the compiler's best.
target_compile_options(basins_bench PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O3>")

find_package(CLI11 REQUIRED)
basins_library(cli basins_io basins_analysis basins_device basins_bench CLI11::CLI11)
set_source_files_properties(cli/parser.cpp PROPERTIES
  COMPILE_DEFINITIONS BASINS_VERSION="${PROJECT_VERSION}"
  # CLI11 runs once, on a few words, and takes twice as long to compile with optimisation.
  COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

basins_optimise_lightly(io export session toolkit picture windows panels explorer cli)
# A file with options of its own is in no batch.
set_source_files_properties(io/png.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_executable(basins main.cpp)
target_link_libraries(basins PRIVATE basins_cli)
