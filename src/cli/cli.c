#include "cli/cli.h"

#include "io/file.h"
#include "model/names.h"

static const BsCommand *const commands[] = {
  &bs_command_solve, &bs_command_export, &bs_command_save, &bs_command_classify, &bs_command_examples,
};

gboolean
bs_cli_print (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return bs_file_write ("-", bytes, NULL, error);
}

void
bs_cli_tell (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments), *flat = bs_text_flatten (text);
  va_end (arguments);
  g_printerr ("bayescope: %s\n", flat);
}

char *
bs_cli_describe (const GError *error)
{
  GString *text = g_string_new (error->message);

  for (const BsRemedy *remedy = bs_error_get_remedies (error); remedy->option; remedy++)
    g_string_append_printf (text, " (--%s%s%s)", remedy->option, remedy->values ? " " : "",
                            remedy->values ? remedy->values : "");
  return g_string_free (text, FALSE);
}

gboolean
bs_cli_blame_usage (GError **error)
{
  (*error)->code = BS_ERROR_USAGE;
  return FALSE;
}

gboolean
bs_cli_parse_key (const char *option, const char *text, const char *const *keys, guint *index, GError **error)
{
  for (*index = 0; keys[*index]; (*index)++)
    if (g_str_equal (keys[*index], text))
      return TRUE;

  g_autofree char *known = g_strjoinv (", ", (char **) keys);
  return bs_usage_fail (error, _ ("%1$s takes one of %2$s"), option, known);
}

static gboolean
print_help (GError **error)
{
  g_autoptr (GString) help = g_string_new (_ ("Bayescope makes Bayesian decisions visible and exact."));

  g_string_append_printf (
      help, "\n\n%s\n  bayescope\n  bayescope fish.bayes catch.csv\n  bayescope --example sea-bass-salmon\n",
      _ ("Open windows, with documents, tables or an example"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (help, "\n%s\n  %s\n", _ (commands[i]->summary), commands[i]->example);
  g_string_append_printf (help, "\n%s\n", _ ("“bayescope COMMAND --help” lists a command's options."));
  return bs_cli_print (help->str, error);
}

static gboolean
run_command (const BsCommand *command, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (command == &bs_command_examples ? NULL : "SOURCE");
  g_autofree char *name = g_strconcat ("bayescope ", command->name, NULL);
  g_autofree char *example = g_strdup_printf ("%s\n  %s", _ ("Example:"), command->example);
  g_auto (GStrv) arguments = g_strdupv (argv);

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_set_description (context, example);
  return command->run (context, &arguments, error);
}

static int
finish (gboolean succeeded, GError *error, const char *command)
{
  if (succeeded)
    return EXIT_SUCCESS;

  gboolean usage = error->domain == G_OPTION_ERROR || g_error_matches (error, BS_ERROR, BS_ERROR_USAGE);
  g_autofree char *message = bs_cli_describe (error);
  bs_cli_tell ("%s", message);
  if (usage)
    g_printerr (_ ("Try “bayescope %s%s--help”.\n"), command, *command ? " " : "");
  return usage ? 2 : EXIT_FAILURE;
}

static const BsCommand *
find_command (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i]->name))
      return commands[i];
  return NULL;
}

gboolean
bs_cli_wants_window (char **argv)
{
  const char *first = argv[0] && argv[1] ? argv[1] : "";

  if (find_command (first) || g_str_equal (first, "help"))
    return FALSE;
  if (*first == '-' && first[1])
    return g_str_has_prefix (first, "--gapplication") || g_str_equal (first, "--")
           || g_str_has_prefix (first, "--example=") || (g_str_equal (first, "--example") && argv[2]);
  return !g_ascii_isalpha (*first) || strpbrk (first, "./" G_DIR_SEPARATOR_S)
         || g_file_test (first, G_FILE_TEST_EXISTS);
}

int
bs_cli_run (char **argv)
{
  const char *first = argv[1];
  const BsCommand *command = find_command (first);
  g_autoptr (GError) error = NULL;
  gboolean succeeded;

  if (command)
    succeeded = run_command (command, argv + 1, &error);
  else if (g_str_equal (first, "--help") || g_str_equal (first, "-h") || g_str_equal (first, "help"))
    succeeded = print_help (&error);
  else if (g_str_equal (first, "--version"))
    succeeded = bs_cli_print ("Bayescope " BS_VERSION "\n", &error);
  else if (*first == '-')
    succeeded = bs_usage_fail (&error, _ ("“%s” is not an option here, or lacks its value"), first);
  else
    succeeded = bs_usage_fail (&error, _ ("“%s” is neither a command nor a file"), first);
  return finish (succeeded, error, command ? command->name : "");
}
