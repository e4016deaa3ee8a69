# At installation: copies the libraries that the program takes from its conda environment, with their
# licences, and makes the program find them relative to itself.

cmake_policy(VERSION 3.28)
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
find_program(patchelf patchelf HINTS "${environment}/bin" REQUIRED)

# These are loaded by name at run time: by us, by NVRTC, and by the SDL that Dear ImGui is linked with.
file(GLOB loaded "${environment}/lib/libnvrtc.so.13" "${environment}/lib/libnvrtc-builtins.so.13.?"
  "${environment}/lib/libSDL3.so.0")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" LIBRARIES ${loaded}
  DIRECTORIES "${environment}/lib" RESOLVED_DEPENDENCIES_VAR linked
  CONFLICTING_DEPENDENCIES_PREFIX ambiguous
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")

set(names ${ambiguous_FILENAMES})
foreach(path IN LISTS linked loaded)
  cmake_path(GET path FILENAME name)
  list(APPEND names ${name})
endforeach()
list(REMOVE_DUPLICATES names)

foreach(name IN LISTS names)
  # The system's own X11 and OpenGL know its keyboards and drivers. Ours serve where it has none.
  set(folder lib/basins)
  if(name MATCHES "^lib(GL|X|xcb)")
    set(folder lib/basins/spare)
  endif()
  file(REAL_PATH "${environment}/lib/${name}" file)
  file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${folder}" RENAME ${name})
  # NVIDIA's licence allows copies only as they are.
  if(NOT name MATCHES nvrtc)
    execute_process(COMMAND "${strip}" --strip-debug "${root}/${folder}/${name}")
  endif()
endforeach()

cmake_path(SET libraries NORMALIZE "/prefix/lib/basins")
cmake_path(RELATIVE_PATH libraries BASE_DIRECTORY "/prefix/${bin_dir}")
set(search_path "$ORIGIN/${libraries}:/usr/lib/x86_64-linux-gnu:/usr/lib64:/usr/lib")
execute_process(COMMAND "${patchelf}" --force-rpath --set-rpath
  "${search_path}:$ORIGIN/${libraries}/spare" "${root}/${bin_dir}/basins" COMMAND_ERROR_IS_FATAL ANY)

# The licences of the packages that own those libraries, and of what is compiled into the program.
set(also "cli11|cuda-cudart-static_linux-64|font-ttf-dejavu|freetype|nlohmann_json|tomlplusplus")
list(JOIN names "|" any_library)
string(REPLACE "+" "\\+" any_library "${any_library}")
set(licences "${CMAKE_INSTALL_PREFIX}/${doc_dir}/licences")
set(list "")
file(GLOB records "${environment}/conda-meta/*.json")
foreach(record IN LISTS records)
  file(READ "${record}" json)
  if(json MATCHES "\"lib/(${any_library})\"" OR record MATCHES "/(${also})-[0-9][^/]*$")
    foreach(key name version license extracted_package_dir)
      string(JSON ${key} GET "${json}" ${key})
    endforeach()
    string(APPEND list "${name} ${version}: ${license}\n")
    file(GLOB texts "${extracted_package_dir}/info/licenses/*"
      "${extracted_package_dir}/share/licenses/*")
    if(texts)
      file(INSTALL ${texts} DESTINATION "${licences}/${name}" MESSAGE_NEVER)
    endif()
  endif()
endforeach()
file(WRITE "${staging}/packages.txt" "${list}")
file(INSTALL "${staging}/packages.txt" DESTINATION "${licences}")
