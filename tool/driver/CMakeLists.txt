cuda_tidy_library(cudaTidyDriver
  LINK cudaTidyHtml cudaTidyLsp cudaTidyPipeline cudaTidyReport)

add_executable(cuda-tidy main/Main.cpp)
target_link_libraries(cuda-tidy PRIVATE cudaTidyDriver)

# The program writes its own man page and completions, for `cmake --install`.
foreach(what man bash zsh fish)
  add_custom_command(TARGET cuda-tidy POST_BUILD BYPRODUCTS generated.${what}
    COMMAND cuda-tidy --generate=${what} > generated.${what})
endforeach()
