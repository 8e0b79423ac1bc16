# Install rules, the CMake and pkg-config packages, and CPack. Not included by a subproject.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(ANIMC_RUNTIME_DIR "${CMAKE_INSTALL_DATADIR}/animc/runtime")
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/animc")

install(TARGETS animc animc_runtime)
install(DIRECTORY runtime/ DESTINATION "${ANIMC_RUNTIME_DIR}" FILES_MATCHING PATTERN "*.[ch]")
install(FILES docs/animc.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN "*.1" EXCLUDE)

configure_package_config_file(cmake/animcConfig.cmake.in package/animcConfig.cmake
    INSTALL_DESTINATION "${package_folder}"
    PATH_VARS ANIMC_RUNTIME_DIR CMAKE_INSTALL_BINDIR)
# The package holds the runtime as sources, so it suits a target of any pointer size.
write_basic_package_version_file(package/animcConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES
    cmake/AnimcAssets.cmake
    "${PROJECT_BINARY_DIR}/package/animcConfig.cmake"
    "${PROJECT_BINARY_DIR}/package/animcConfigVersion.cmake"
    DESTINATION "${package_folder}")

# Paths relative to the .pc file let the installed tree move.
file(RELATIVE_PATH ANIMC_PC_BINDIR "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_BINDIR}")
file(RELATIVE_PATH ANIMC_PC_LIBDIR "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH ANIMC_PC_RUNTIME_DIR "${CMAKE_INSTALL_PREFIX}"
    "${CMAKE_INSTALL_FULL_DATADIR}/animc/runtime")
file(RELATIVE_PATH ANIMC_PC_TO_PREFIX "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
    "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" ANIMC_PC_TO_PREFIX "${ANIMC_PC_TO_PREFIX}")
configure_file(cmake/animc.pc.in package/animc.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/animc.pc"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(CPACK_PACKAGE_CONTACT "The animc maintainers")
set(CPACK_PACKAGE_VENDOR "animc")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiler from animation descriptions to C")
set(CPACK_PACKAGE_DESCRIPTION
    "animc turns motion graphs, animation selectors, event scripts, bone keys and
models into freestanding C that parses and allocates nothing at run time.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/" "__pycache__")
set(CPACK_GENERATOR TGZ)
find_program(ANIMC_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(ANIMC_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.21), graphviz, libmicrohttpd12")
include(CPack)
