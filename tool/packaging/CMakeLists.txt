# What `cmake --install` installs, and the `packages` target.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS cuda-tidy COMPONENT program)

function(install_generated what name destination)
  install(FILES ${PROJECT_BINARY_DIR}/tool/driver/generated.${what}
    RENAME ${name} DESTINATION ${destination} COMPONENT data)
endfunction()
install_generated(man cuda-tidy.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash cuda-tidy ${data}/bash-completion/completions)
install_generated(zsh _cuda-tidy ${data}/zsh/site-functions)
install_generated(fish cuda-tidy.fish ${data}/fish/vendor_completions.d)

configure_package_config_file(CudaTidyConfig.cmake.in CudaTidyConfig.cmake
  INSTALL_DESTINATION ${data}/cmake/CudaTidy PATH_VARS CMAKE_INSTALL_BINDIR
  NO_CHECK_REQUIRED_COMPONENTS_MACRO NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(CudaTidyConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CudaTidyConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/CudaTidyConfigVersion.cmake
  DESTINATION ${data}/cmake/CudaTidy COMPONENT data)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC COMPONENT data)

# The packaged program is linked statically, so it runs whatever C library the
# system has. LLVM names its dependencies' shared libraries; this program takes
# their archives, and does without the solver that nothing here calls.
add_executable(cuda-tidy-portable EXCLUDE_FROM_ALL
  ../driver/main/Main.cpp StaticLibc.cpp)
target_link_libraries(cuda-tidy-portable PRIVATE cudaTidyDriver)
target_link_options(cuda-tidy-portable PRIVATE -static-pie -s)
set_target_properties(cuda-tidy-portable PROPERTIES PORTABLE TRUE
  OUTPUT_NAME cuda-tidy RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
get_target_property(needs LLVMSupport INTERFACE_LINK_LIBRARIES)
set(portable "$<BOOL:$<TARGET_PROPERTY:PORTABLE>>")
list(TRANSFORM needs REPLACE "^.*z3.*$" "$<$<NOT:${portable}>:\\0>")
list(TRANSFORM needs REPLACE "^ZLIB::.*$" "$<IF:${portable},z,\\0>")
list(TRANSFORM needs REPLACE "^zstd::.*$" "$<IF:${portable},zstd,\\0>")
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${needs}")

set(stage ${CMAKE_CURRENT_BINARY_DIR}/stage)
add_custom_target(packages VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage}
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${stage}
    --component data
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/pack.py ${PROJECT_VERSION}
    $<TARGET_FILE:cuda-tidy-portable> ${stage} ${PROJECT_BINARY_DIR}/packages)
add_dependencies(packages cuda-tidy cuda-tidy-portable)
