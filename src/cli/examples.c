#include "io/examples.h"

#include "cli/cli.h"

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;
  if ((*arguments)[1])
    return bs_usage_fail (error, _ ("“examples” takes no arguments"));
  for (const char *const *name = bs_example_names; *name; name++)
    {
      BsView view;
      g_autoptr (BsProblem) problem = bs_example_load (*name, &view, error);

      if (!problem)
        return FALSE;
      g_string_append_printf (list, "%-22s %s\n", *name, problem->title);
    }
  return bs_cli_print (list->str, error);
}

const BsCommand bs_command_examples = { "examples", N_ ("List the bundled examples"), "bayescope examples", run };
