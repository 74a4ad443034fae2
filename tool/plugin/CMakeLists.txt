# The module for `clang-tidy -load`. It takes LLVM and Clang from the process
# that loads it, so it names our archives' files and not their targets, which
# would bring a second LLVM along.
add_library(cuda-tidy-module MODULE Module.cpp Command.cpp)
target_include_directories(cuda-tidy-module PRIVATE
  ${PROJECT_SOURCE_DIR}/tool ${PROJECT_SOURCE_DIR})
target_include_directories(cuda-tidy-module SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(cuda-tidy-module PRIVATE $<TARGET_FILE:cudaTidyReport>
  $<TARGET_FILE:cudaTidyProject> $<TARGET_FILE:cudaTidyText> ${CMAKE_DL_LIBS})
add_dependencies(cuda-tidy-module cuda-tidy)
set_target_properties(cuda-tidy-module PROPERTIES PREFIX ""
  CXX_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS cuda-tidy-module DESTINATION lib COMPONENT module)
