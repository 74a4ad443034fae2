cuda_tidy_library(cudaTidyPipeline LINK cudaTidyChecks 
  $<TARGET_NAME_IF_EXISTS:cudaTidyParse>)
