cuda_tidy_library(cudaTidyParse USES_AST
  LINK cudaTidyLower cudaTidyText clangFrontend clangDriver)

# The headers in headers/, and those of Clang's that portable code includes,
# become part of the library, which then needs no files beside it.
file(GLOB_RECURSE own RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/headers
  CONFIGURE_DEPENDS headers/*.h)
find_path(CLANG_RESOURCE_HEADERS __stddef_size_t.h REQUIRED NO_DEFAULT_PATH
  PATHS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include)
set(patterns std*.h __std*.h __float*.h float.h inttypes.h iso646.h limits.h
  tgmath.h unwind.h varargs.h)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND patterns arm_acle.h arm_bf16.h arm_fp16.h arm_neon.h
    arm_vector_types.h)
else()
  list(APPEND patterns *?intrin*.h cpuid.h mm_malloc.h mm3dnow.h)
endif()
list(TRANSFORM patterns PREPEND ${CLANG_RESOURCE_HEADERS}/)
file(GLOB clangs RELATIVE ${CLANG_RESOURCE_HEADERS} ${patterns})
list(FILTER clangs EXCLUDE REGEX
  "^(amdgpu|gpu|htm|htmxl|larch|lasx|lsx|nvptx|s390|spirv|vec|vel)intrin")

set(count 0)
macro(embed name path)
  math(EXPR count "${count} + 1")
  file(SIZE ${path} size)
  string(APPEND table "{\"${name}\", {embedded${count}, ${size}}},\n")
  string(APPEND texts "EMBED(embedded${count}, \"${path}\")\n")
  file(MD5 ${path} sum)
  string(MD5 digest "${digest}${name}${sum}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endmacro()
foreach(name IN LISTS own)
  embed(${name} ${CMAKE_CURRENT_SOURCE_DIR}/headers/${name})
endforeach()
# Parts of a toolkit that the built-in headers keep in a larger one.
function(alias header)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/aliases/${header})
  file(CONFIGURE OUTPUT ${path} CONTENT "#include <${header}>\n")
  foreach(name IN LISTS ARGN)
    embed(runtime/${name}.h ${path})
  endforeach()
  return(PROPAGATE count table texts digest)
endfunction()
alias(cuda_runtime.h builtin_types channel_descriptor device_atomic_functions
  device_functions device_launch_parameters device_types driver_functions
  library_types math_functions surface_types texture_types)
alias(cuda_fp8.h cuda_fp4)
alias(vector_types.h vector_functions)
alias(cooperative_groups.h cooperative_groups/reduce cooperative_groups/scan)
embed(fallback/nvtx3/nvToolsExt.h
  ${CMAKE_CURRENT_SOURCE_DIR}/headers/fallback/nvToolsExt.h)
foreach(name IN LISTS clangs)
  embed(clang/include/${name} ${CLANG_RESOURCE_HEADERS}/${name})
endforeach()
file(CONFIGURE OUTPUT Embedded.inc CONTENT "${texts}
constexpr llvm::StringLiteral Digest = \"${digest}\";
constexpr EmbeddedFile Files[] = {\n${table}};\n")
target_include_directories(cudaTidyParse PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
