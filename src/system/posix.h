/* What posix.c needs from linux.c or macos.c. */
#pragma once

#include "system/system.h"

/* The folder of this process's descriptors. */
extern const char bs_system_own_descriptors[];

/* A name for the process whose folder of descriptors this is, or NULL if it is no such folder. */
char *bs_system_find_process (const char *folder);
/* Copies the extended attributes and the access control list. Returns what bs_system_inherit does. */
int bs_system_copy_attributes (int fd, const char *path);
