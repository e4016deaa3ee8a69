find_package(ZLIB REQUIRED)

# In the order of the data flow: a folder includes only folders above it.
basins_library(io basins_scene ZLIB::ZLIB)
