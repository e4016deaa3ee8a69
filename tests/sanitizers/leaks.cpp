// Linked into builds with AddressSanitizer, so that it does not blame us for the system's
// libraries.

/// If the OpenGL driver were unloaded, what its globals point to would look leaked.
extern "C" int dlclose(void* /*library*/) {
  return 0;
}

/// Mesa's EGL leaves one Wayland proxy behind.
// NOLINTNEXTLINE(*-reserved-identifier, *-identifier-naming): LeakSanitizer calls it by this name.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libwayland-client.so";
}
