// To look up a user, a static glibc would load the system's name service
// modules, which are built for another glibc. Keep it to its built-in one.

#include <nss.h>

[[gnu::constructor]] static void useOnlyBuiltInNameService() {
  __nss_configure_lookup("passwd", "files");
}
