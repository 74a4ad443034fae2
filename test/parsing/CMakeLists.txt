# Built on request, by Clang: ninja -C build cuda-tidy-fuzz-dialect
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(parse ${PROJECT_SOURCE_DIR}/tool/frontend/parse)
  add_executable(cuda-tidy-fuzz-dialect EXCLUDE_FROM_ALL
    fuzz/DialectFuzzer.cpp ${parse}/Dialect.cpp ${parse}/RawTokens.cpp)
  target_include_directories(cuda-tidy-fuzz-dialect PRIVATE
    ${PROJECT_SOURCE_DIR}/tool)
  target_link_libraries(cuda-tidy-fuzz-dialect PRIVATE cudaTidyText clangLex)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr)
  target_compile_options(cuda-tidy-fuzz-dialect PRIVATE ${sanitizers})
  target_link_options(cuda-tidy-fuzz-dialect PRIVATE ${sanitizers})
endif()
