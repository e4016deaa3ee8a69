# In the order of the data flow: a folder includes only folders above it.
basins_library(base PkgConfig::flint Threads::Threads basins_assets)
basins_library(formula basins_base TBB::tbb)
basins_library(scene basins_formula)
basins_library(colour basins_scene)
basins_library(plan basins_colour)
basins_library(backend basins_plan)
basins_library(cuda basins_backend CUDA::cudart_static)
basins_library(device basins_cuda)
