# Built on request, by Clang: ninja -C build cuda-tidy-fuzz-flags
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(readers Condition.cpp Flags.cpp Outline.cpp Paths.cpp Patterns.cpp)
  list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/tool/project/)
  add_library(fuzzed-readers STATIC EXCLUDE_FROM_ALL ${readers})
  # clang-tidy sees these files once already.
  set_target_properties(fuzzed-readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(fuzzed-readers PUBLIC cudaTidyText clangLex)
  set(checkers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all)
  target_compile_options(fuzzed-readers PUBLIC ${checkers})
  target_link_options(fuzzed-readers PUBLIC ${checkers})

  add_executable(cuda-tidy-fuzz-flags EXCLUDE_FROM_ALL fuzz/FlagsFuzzer.cpp)
  target_link_libraries(cuda-tidy-fuzz-flags PRIVATE fuzzed-readers)
endif()
