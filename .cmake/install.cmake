# cmake --install, the CMake package, and the .deb.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/blindfold)
set_target_properties(blindfold_autodiff_double blindfold_nn_double PROPERTIES EXCLUDE_FROM_ALL OFF)
install(TARGETS blindfold_autodiff blindfold_nn blindfold_autodiff_double blindfold_nn_double
        EXPORT blindfold)
if(TARGET blindfold_fairness)
  set(libraries stats game paper_fairness tutorial_privacy fairness privacy)
  list(TRANSFORM libraries PREPEND blindfold_)
  set_target_properties(${libraries} PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(TARGETS ${libraries} EXPORT blindfold)
  install(DIRECTORY experiments/methods experiments/beyond DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/blindfold
          FILES_MATCHING PATTERN "*.hpp" REGEX "/(images|inpainting|text_audit|text_detector)$" EXCLUDE)
endif()
install(EXPORT blindfold NAMESPACE blindfold:: FILE blindfoldTargets.cmake DESTINATION ${package_folder})
install(DIRECTORY autodiff nn DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/blindfold
        FILES_MATCHING PATTERN "*.hpp" PATTERN tuned EXCLUDE)
install(FILES autodiff/tuned/allocator.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/blindfold/autodiff/tuned)
write_basic_package_version_file(blindfoldConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES .cmake/blindfoldConfig.cmake .cmake/openblas.cmake
        ${PROJECT_BINARY_DIR}/blindfoldConfigVersion.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

if(BLINDFOLD_PROGRAMS)
  get_property(programs GLOBAL PROPERTY blindfold_programs)
  install(TARGETS ${programs})
  install(PROGRAMS experiments/support/io/download.sh TYPE BIN RENAME blindfold-data)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Blindfold authors")
set(CPACK_PACKAGE_DESCRIPTION "Programs for fair representations, image anonymization and PATE,
with the small libraries that they are built on.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no linker can see: the downloader's tools, the font, and what the headers include.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "curl, unzip, ca-certificates, fonts-dejavu-core, libxtensor-dev, libopenblas-dev, liblapacke-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS dataset-fashion-mnist)
include(CPack)
