find_package(glad REQUIRED)

basins_library(. basins_device glad::glad)
