# At installation: the program writes its own man page, and draws its own icon.

execute_process(COMMAND "${program}" man OUTPUT_FILE "${staging}/basins.1" COMMAND_ERROR_IS_FATAL ANY)
file(INSTALL "${staging}/basins.1" DESTINATION "${CMAKE_INSTALL_PREFIX}/${man_dir}/man1")

foreach(side 48 256)
  execute_process(COMMAND "${program}" render "${icon}" --size ${side}x${side}
    --device cpu -o "${staging}/icon-${side}.png" COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL "${staging}/icon-${side}.png" RENAME basins.png
    DESTINATION "${CMAKE_INSTALL_PREFIX}/${data_dir}/icons/hicolor/${side}x${side}/apps")
endforeach()
