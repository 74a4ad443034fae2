cuda_tidy_library(cudaTidyPipeline
  LINK cudaTidyChecks cudaTidyDiagram cudaTidyParse cudaTidyProject LLVMObject)
# The cache tells one build of the tool from another by this note.
target_link_options(cudaTidyPipeline INTERFACE -Wl,--build-id=sha1)
