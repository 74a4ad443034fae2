cuda_tidy_library(cudaTidyHtml LINK cudaTidyReport)

# The page's modules become one inline module, which needs no imports. They
# share a scope there, and main.js runs last.
file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
file(GLOB styles CONFIGURE_DEPENDS page/*.css)
list(FILTER scripts EXCLUDE REGEX "/main\\.js$")
list(APPEND scripts ${CMAKE_CURRENT_SOURCE_DIR}/page/main.js)
set_property(DIRECTORY APPEND PROPERTY
  CMAKE_CONFIGURE_DEPENDS ${scripts} ${styles})
foreach(kind scripts styles)
  set(joined "")
  foreach(part IN LISTS ${kind})
    file(READ ${part} text)
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  file(CONFIGURE OUTPUT ${kind}.inc CONTENT "R\"page(@joined@)page\"" @ONLY)
endforeach()
target_include_directories(cudaTidyHtml PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE Html.cpp PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)
