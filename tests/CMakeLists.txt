# End-to-end tests, and the helpers that all tests share.
if(BASINS_TESTS)
  find_package(PNG REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  target_sources(basins_tests PRIVATE ${sources})
  target_link_libraries(basins_tests PRIVATE PNG::PNG X11)
  set_source_files_properties(include_order_test.cpp TARGET_DIRECTORY basins_tests
    PROPERTIES COMPILE_DEFINITIONS BASINS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
