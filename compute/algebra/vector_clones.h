#pragma once

// Builds a function for wide vectors too. The version is chosen when the program starts.
#ifdef __x86_64__
#define BASINS_VECTOR_CLONES [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define BASINS_VECTOR_CLONES
#endif
