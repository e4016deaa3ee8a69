// Linked into builds with AddressSanitizer. If the OpenGL driver were unloaded, what its globals
// point to would look leaked.

extern "C" int dlclose(void* /*library*/) {
  return 0;
}
