# End-to-end tests, and the helpers that all tests share.
if(BASINS_TESTS)
  find_package(PNG REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  basins_batch(basins_tests tests ${sources})
  # X11 defines macros with common names.
  set_source_files_properties(window_display.cpp TARGET_DIRECTORY basins_tests
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(basins_tests PRIVATE PNG::PNG X11)
  set_source_files_properties(include_order_test.cpp stored_formats_test.cpp
    TARGET_DIRECTORY basins_tests
    PROPERTIES COMPILE_DEFINITIONS BASINS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(BASINS_BUNDLE AND NOT BASINS_SANITIZERS)
    set(cpack "${CMAKE_CPACK_COMMAND}")
  endif()
  set_source_files_properties(package_test.cpp TARGET_DIRECTORY basins_tests
    PROPERTIES COMPILE_DEFINITIONS BASINS_CPACK="${cpack}")
endif()

if(BASINS_TESTS AND BASINS_SANITIZERS MATCHES address)
  target_sources(basins PRIVATE sanitizers/leaks.cpp)
  target_sources(basins_tests PRIVATE sanitizers/leaks.cpp)
endif()

# See docs/testing.md.
if(BASINS_SANITIZERS MATCHES fuzzer-no-link)
  add_executable(fuzz_readers fuzz/readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE basins_io)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
