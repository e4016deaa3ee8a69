find_package(ZLIB REQUIRED)

# In the order of the data flow: a folder includes only folders above it.
basins_library(io basins_scene ZLIB::ZLIB)
basins_library(session basins_io basins_device)
find_package(glfw3 REQUIRED)
# ImGui's own CMake package would ask for SDL and Vulkan, which are not needed to link with it.
find_library(BASINS_IMGUI imgui REQUIRED)
basins_library(ui basins_session basins_render glfw ${BASINS_IMGUI})
target_compile_definitions(basins_ui PRIVATE GLFW_INCLUDE_NONE)
