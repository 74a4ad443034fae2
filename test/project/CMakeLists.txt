# Built on request, by Clang: ninja -C build cuda-tidy-fuzz-flags
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(project ${PROJECT_SOURCE_DIR}/tool/project)
  add_executable(cuda-tidy-fuzz-flags EXCLUDE_FROM_ALL fuzz/FlagsFuzzer.cpp
    ${project}/Condition.cpp ${project}/Flags.cpp ${project}/Outline.cpp
    ${project}/Paths.cpp ${project}/Patterns.cpp)
  target_link_libraries(cuda-tidy-fuzz-flags PRIVATE cudaTidyText clangLex)
  set(checkers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all)
  target_compile_options(cuda-tidy-fuzz-flags PRIVATE ${checkers})
  target_link_options(cuda-tidy-fuzz-flags PRIVATE ${checkers})
endif()
