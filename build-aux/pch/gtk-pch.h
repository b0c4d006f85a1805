/* Precompiled with -Db_pch=true, for the folders that use GTK. */
#include <adwaita.h>
