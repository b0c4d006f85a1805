#include "app/dialogs/import/advice.h"

/* A message names an option either in brackets or in a last sentence that gives the remedy. What stands in quotation
 * marks is the user's text, and is passed over. */
#define MENTION                                                                                                        \
  "“[^”]*”(*SKIP)(*FAIL)"                                                                                        \
  "|(?| ?\\(--([a-z]+)[^)]*\\)|(?<=\\. )(?:(?!\\. )[^“”])*?(?<!\\()--(encoding|decimal|header|only)[^“”]*$)"

static const char *
find_remedy (const char *option)
{
  if (g_str_equal (option, "encoding"))
    return _ ("Which encoding was the file saved in?");
  if (g_str_equal (option, "decimal"))
    return _ ("Which mark does the table use for decimals?");
  if (g_str_equal (option, "header"))
    return _ ("Does the first row name the columns?");
  return _ ("Choose another class column, or only some of its classes.");
}

static gboolean
reword (const GMatchInfo *match, GString *text, gpointer options)
{
  g_autofree char *mention = g_match_info_fetch (match, 0);
  g_autofree char *option = g_match_info_fetch (match, 1);

  g_strv_builder_add (options, option);
  if (!g_str_has_prefix (g_strchug (mention), "(--"))
    g_string_append (text, find_remedy (option));
  return FALSE;
}

void
bs_advice_init (BsAdvice *self, const char *message)
{
  g_autoptr (GRegex) mention = g_regex_new (MENTION, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();

  self->text = g_regex_replace_eval (mention, valid, -1, 0, G_REGEX_MATCH_DEFAULT, reword, options, NULL);
  self->options = g_strv_builder_end (options);
}

void
bs_advice_clear (BsAdvice *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->options, g_strfreev);
}
