# End-to-end tests, and the helpers that all tests share.
if(BASINS_TESTS)
  find_package(PNG REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  target_sources(basins_tests PRIVATE ${sources})
  target_link_libraries(basins_tests PRIVATE PNG::PNG X11)
  set_source_files_properties(include_order_test.cpp TARGET_DIRECTORY basins_tests
    PROPERTIES COMPILE_DEFINITIONS BASINS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

# Run it as: fuzz_parsers EMPTY_FOLDER assets/methods
option(BASINS_FUZZ "Offer the fuzz_parsers target, which needs Clang" OFF)
if(BASINS_FUZZ)
  file(GLOB parsers CONFIGURE_DEPENDS ../compute/syntax/*.cpp ../compute/method/*.cpp)
  list(FILTER parsers EXCLUDE REGEX "_test\\.cpp$")
  add_executable(fuzz_parsers fuzz/parsers.cpp ${parsers})
  target_link_libraries(fuzz_parsers PRIVATE basins_base)
  target_compile_options(fuzz_parsers PRIVATE -g -fsanitize=fuzzer,address,undefined)
  target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer,address,undefined)
endif()
