find_program(LIT_PROGRAM lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
function(add_lit_suite name folder)
  add_test(NAME ${name} COMMAND ${LIT_PROGRAM} --succinct --verbose
    --no-progress-bar --param build=${PROJECT_BINARY_DIR}
    --param llvm_tools=${LLVM_TOOLS_BINARY_DIR} ${ARGN} ${folder})
endfunction()

add_lit_suite(lit ${CMAKE_CURRENT_SOURCE_DIR} --show-unsupported)
add_lit_suite(gpu ${CMAKE_CURRENT_SOURCE_DIR}/gpu)

# A folder with a CMakeLists.txt registers further tests of its own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
