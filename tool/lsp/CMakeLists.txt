find_package(Threads REQUIRED)
cuda_tidy_library(cudaTidyLsp
  LINK cudaTidyPipeline cudaTidyReport LLVMSupportLSP Threads::Threads)
