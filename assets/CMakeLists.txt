# Everything that the program reads at run time is linked into it, so that it runs from anywhere.
set(embedded_data "")
set(embedded_entries "")
set(embedded_paths "")

macro(embed name path)
  string(MAKE_C_IDENTIFIER "basins_${name}" symbol)
  string(APPEND embedded_data "BASINS_EMBED(${symbol}, \"${path}\");\n")
  string(APPEND embedded_entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  list(APPEND embedded_paths "${path}")
endmacro()

file(GLOB project_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/shaders/*
  ${PROJECT_SOURCE_DIR}/compute/kernel/*.h
  ${PROJECT_SOURCE_DIR}/assets/icon.toml
  ${PROJECT_SOURCE_DIR}/assets/gallery/*/*.toml
  ${PROJECT_SOURCE_DIR}/assets/tour/*.toml
  ${PROJECT_SOURCE_DIR}/assets/methods/*.method)
list(APPEND project_files compute/backends/cuda/device_sample.h)
foreach(name IN LISTS project_files)
  embed(${name} "${PROJECT_SOURCE_DIR}/${name}")
endforeach()

find_file(BASINS_FONT DejaVuSans.ttf REQUIRED
  PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)
embed(fonts/DejaVuSans.ttf "${BASINS_FONT}")

configure_file(embedded.cpp.in embedded.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  PROPERTIES OBJECT_DEPENDS "${embedded_paths}")
add_library(basins_assets STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
# ccache does not see the files that the assembler reads.
set_target_properties(basins_assets PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
