# In the order of the data flow: a folder includes only folders above it.
basins_library(kernel)

basins_library(formulas/syntax basins_base)
basins_library(formulas/algebra basins_base)
basins_library(formulas/formula basins_syntax basins_algebra)
basins_library(formulas/method basins_formula)
basins_library(formulas/tape basins_method)
basins_library(formulas/limit basins_tape)

find_package(tomlplusplus REQUIRED)
basins_library(scenes/scene basins_tape tomlplusplus::tomlplusplus)
basins_library(scenes/colour basins_scene)
basins_library(scenes/variation basins_colour)
basins_library(scenes/film basins_colour)

basins_library(plans/program basins_colour basins_limit)
basins_library(plans/roots basins_program)
basins_library(plans/series basins_tape)
basins_library(plans/deep basins_roots basins_series)
basins_library(plans/perturbation basins_deep)
basins_library(plans/scalar basins_deep)
basins_library(plans/survey basins_scalar)
basins_library(plans/shading basins_scalar)
basins_library(plans/planner basins_perturbation basins_survey basins_shading)
basins_library(plans/dive basins_planner)

basins_library(backends/passes basins_program)
basins_library(backends/cpu basins_passes basins_scalar hwy::hwy)
basins_library(backends/cuda basins_passes basins_platform ${cuda_runtime})
basins_library(backends/shader basins_scalar)
find_package(glad REQUIRED)
basins_library(backends/gl basins_shader basins_cpu basins_platform glad::glad)
basins_library(backends/device basins_gl basins_cuda basins_planner)

basins_library(measures/analysis basins_scene basins_limit)
basins_library(measures/statistics basins_device basins_analysis)

target_compile_options(basins_algebra PRIVATE -fopenmp-simd)
basins_optimise_lightly(syntax formula method tape limit scene variation film series survey dive cuda shader gl device
  analysis)
# Its settings for toml++ must not reach other files.
set_source_files_properties(scenes/scene/scene_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The kernel's control flow has another meaning there.
set_source_files_properties(backends/shader/shader_source.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
# EGL's headers define macros with common names.
set_source_files_properties(backends/gl/egl_devices.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# What the compiler inlines into these loops must not depend on their neighbours in a batch.
set_source_files_properties(plans/scalar/host_sample.cpp plans/scalar/host_tape.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Subnormal floats would cost the GPU's reciprocals and logarithms extra instructions.
target_compile_options(basins_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-ftz=true;--threads=0>")

# Compiles the pixel loops for one instruction set; simd_target.cpp chooses at run time.
function(simd_target variable name bits)
  add_library(simd_${variable} OBJECT backends/cpu/simd/loops.cpp)
  set_target_properties(simd_${variable} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(simd_${variable} PRIVATE hwy::hwy PkgConfig::flint)
  target_compile_options(simd_${variable} PRIVATE -O3 -fno-math-errno -fno-stack-protector ${ARGN}
    # GCC would else keep a group of vectors in memory, not in registers.
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192>
    # A call of memmove takes longer than to copy a tape's few values.
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>
    # A number that is copied in halves stalls the load that follows.
    $<$<CXX_COMPILER_ID:GNU>:-mmove-max=${bits}> $<$<CXX_COMPILER_ID:GNU>:-mstore-max=${bits}>)
  if(BASINS_SANITIZERS)
    # With a check on each lane's arithmetic, these are too slow to compile.
    target_compile_options(simd_${variable} PRIVATE -O1 -fno-sanitize=undefined
      -fno-sanitize-address-use-after-scope)
  endif()
  target_compile_definitions(simd_${variable} PRIVATE HWY_COMPILE_ONLY_STATIC
    BASINS_TARGET=${variable} BASINS_TARGET_NAME="${name}")
  target_sources(basins_cpu PRIVATE $<TARGET_OBJECTS:simd_${variable}>)
endfunction()
# Few processors lack AVX2, so their loops get less of the build time.
simd_target(kBaselineTarget SSE2 128 -march=x86-64 -O1)
simd_target(kAvx2Target AVX2 256 -march=x86-64-v3 -maes -mpclmul)
simd_target(kAvx512Target AVX-512 512 -march=x86-64-v4 -maes -mpclmul)
if(BASINS_SANITIZERS MATCHES address)
  # GCC's aligned moves of 64 bytes fault in the frames that ASan keeps off the stack.
  target_compile_options(simd_kAvx512Target PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=asan-use-after-return=0>)
endif()
# To check the same source three times would only cost time.
set_target_properties(simd_kBaselineTarget simd_kAvx512Target PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
