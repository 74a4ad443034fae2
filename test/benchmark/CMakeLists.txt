add_executable(cuda-tidy-probe Probe.cpp)
target_link_libraries(cuda-tidy-probe PRIVATE cudaTidyPipeline)
