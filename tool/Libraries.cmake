# Each folder with C++ in it is one static library, made of all its sources.

# Debian's Clang archives ask for the shared libLLVM. Pointing them at the LLVM
# archives instead gives a program that needs no LLVM to run and starts faster.
llvm_map_components_to_libnames(llvm_archives support option targetparser
  frontendopenmp frontendhlsl frontenddriver windowsdriver profiledata)
foreach(target IN LISTS CLANG_EXPORTED_TARGETS)
  if(NOT TARGET ${target})
    continue()
  endif()
  get_target_property(needs ${target} INTERFACE_LINK_LIBRARIES)
  if("LLVM" IN_LIST needs)
    list(REMOVE_ITEM needs LLVM)
    set_target_properties(${target} PROPERTIES
      INTERFACE_LINK_LIBRARIES "${needs};${llvm_archives}")
  endif()
endforeach()

# cuda_tidy_library(NAME [USES_AST] [LINK library...])
#
# Only a library that says USES_AST may include Clang's AST, Sema or Frontend
# headers. The rest then compile quickly and are tested without a parser.
function(cuda_tidy_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "USES_AST" "" "LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY CUDA_TIDY_LIBRARIES ${name})
  target_include_directories(${name} PUBLIC
    ${PROJECT_SOURCE_DIR}/tool ${PROJECT_SOURCE_DIR})
  target_include_directories(${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${name} PUBLIC ${arg_LINK} LLVMSupport)
  if(NOT arg_USES_AST)
    target_include_directories(${name} BEFORE PRIVATE ${ast_fence})
  endif()
endfunction()

# Every AST header leads to one of these, so shadowing them fences off all.
set(ast_fence ${PROJECT_BINARY_DIR}/ast-fence)
foreach(header AST/DeclBase.h AST/TypeBase.h Frontend/CompilerInstance.h)
  file(CONFIGURE OUTPUT ${ast_fence}/clang/${header} CONTENT
    "#error \"only tool/frontend and tool/plugin may use Clang's AST\"\n")
endforeach()
