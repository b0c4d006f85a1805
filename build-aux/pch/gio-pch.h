/* Precompiled with -Db_pch=true, as the checks do: reading it takes much of the time of a build. */
#include <gio/gio.h>
