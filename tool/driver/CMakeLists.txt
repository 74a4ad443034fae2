cuda_tidy_library(cudaTidyDriver LINK cudaTidyPipeline cudaTidyReport)

add_executable(cuda-tidy main/Main.cpp)
target_link_libraries(cuda-tidy PRIVATE cudaTidyDriver)
