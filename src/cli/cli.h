/* The subcommands. They need no display and no bus. */
#pragma once

#include "model/problem.h"

typedef struct
{
  const char *name;
  const char *summary; /* Marked for translation. */
  const char *example;
  /* Gets a context that knows the summary and the example, and the arguments from the command's name on. */
  gboolean (*run) (GOptionContext *context, GStrv *arguments, GError **error);
} BsCommand;

extern const BsCommand bs_command_solve, bs_command_export, bs_command_save, bs_command_classify, bs_command_examples;

/* Whether the arguments are none, files or an example. */
gboolean bs_cli_wants_window (char **argv);
/* Otherwise this runs the subcommand, or --help or --version, and returns the exit status. */
int bs_cli_run (char **argv);

/* Writes text to standard output, and notices when that fails. */
gboolean bs_cli_print (const char *text, GError **error);
/* The message, and then the options that could mend it. */
char *bs_cli_describe (const GError *error);
/* One line on standard error, after the program's name. What it quotes of users' files cannot command the terminal. */
void bs_cli_tell (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Makes bad usage of the error that was just set, and returns FALSE. */
gboolean bs_cli_blame_usage (GError **error);
/* Finds an option's text among `keys`, which end in NULL. */
gboolean bs_cli_parse_key (const char *option, const char *text, const char *const *keys, guint *index, GError **error);
