/* What the application remembers between runs. It is a key file, so it needs no installed schema. */
#pragma once

#include <gio/gio.h>

/* The user's state folder for Bayescope, or a file in it. */
char *bs_state_path (const char *name);

/* The file is small, and is read at each use, so that several instances agree. What is missing, or lies outside `low`
 * to `high`, reads as `usual`. */
double bs_settings_get (const char *key, double usual, double low, double high);
/* Takes keys and doubles in turn, and then NULL. */
void bs_settings_set (const char *key, ...) G_GNUC_NULL_TERMINATED;

/* URIs, the latest first. */
GStrv bs_settings_get_recent (void);
/* Puts the file first, or takes it off the list. A NULL file empties the list. */
void bs_settings_set_recent (GFile *file, gboolean listed);
