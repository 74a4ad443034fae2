# One GoogleTest program for all sources in this folder and those below it.
find_package(GTest REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  get_property(libraries GLOBAL PROPERTY CUDA_TIDY_LIBRARIES)
  add_executable(cuda-tidy-unit-tests ${sources})
  target_link_libraries(cuda-tidy-unit-tests PRIVATE ${libraries}
    GTest::gmock GTest::gtest_main)
  add_test(NAME unit COMMAND cuda-tidy-unit-tests --gtest_brief=1)
endif()
