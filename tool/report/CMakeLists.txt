cuda_tidy_library(cudaTidyReport LINK cudaTidyProject cudaTidyText)

# The pages of docs/checks and the guide become the rows of a table in
# Pages.cpp. Their links would lead nowhere, so each becomes a command or text.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/cuda-*.md)
list(APPEND pages ${CMAKE_CURRENT_SOURCE_DIR}/cuda-nolint.md
  ${PROJECT_SOURCE_DIR}/docs/nested-data.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(rows "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  set(link "\\[([^][]+)\\]")
  string(REGEX REPLACE "${link}\\((\\.\\./)?([a-z-]+)\\.md\\)"
    "`cuda-tidy --explain \\3`" text "${text}")
  string(REGEX REPLACE "${link}\\((#|examples/)[^)]*\\)" "\\1" text "${text}")
  string(APPEND rows "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@rows@" @ONLY)
target_include_directories(cudaTidyReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set_property(SOURCE JsonFormats.cpp PROPERTY
  COMPILE_DEFINITIONS CUDA_TIDY_VERSION="${PROJECT_VERSION}")
