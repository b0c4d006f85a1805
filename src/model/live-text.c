#include "model/live-text.h"

/* What model/numbers.h writes, or the dots of a number still to come, unless it is in a word or is a script. */
#define NUMBER "(?<![\\p{Latin}\\p{Greek}\\d_^.])(?<![_^]\\{)(?:(?:−|>(?=99))?\\d+(?:[.,]\\d+)*(?:e-?\\d+)?%?|−?∞|…)"

static GRegex *
number_or_sign (void)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new (NUMBER "|#", 0, 0, NULL));
  return regex;
}

/* The last comes first. */
static GPtrArray *
list_numbers (const char *text)
{
  GPtrArray *numbers = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (number_or_sign (), text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *found = g_match_info_fetch (match, 0);

      if (*found != '#')
        g_ptr_array_insert (numbers, 0, g_steal_pointer (&found));
    }
  return numbers;
}

gboolean
bs_text_has_numbers (const char *text)
{
  g_autoptr (GPtrArray) numbers = list_numbers (text);

  return numbers->len > 0;
}

typedef struct
{
  GPtrArray *numbers;
  guint next; /* Numbers that look alike are taken in their order. */
} Binding;

static gboolean
bind_number (const GMatchInfo *match, GString *pattern, gpointer data)
{
  Binding *self = data;
  g_autofree char *found = g_match_info_fetch (match, 0);
  guint n = self->numbers->len;

  for (guint tried = 0; tried < n; tried++)
    {
      guint index = n - 1 - (self->next + tried) % n;

      if (g_str_equal (self->numbers->pdata[index], found))
        {
          g_string_append_printf (pattern, "#%u", index + 1);
          self->next += tried + 1;
          return FALSE;
        }
    }
  g_string_append (pattern, *found == '#' ? "##" : found);
  return FALSE;
}

char *
bs_live_text_bind (const char *typed, const char *own)
{
  g_autoptr (GPtrArray) numbers = list_numbers (own);

  return g_regex_replace_eval (number_or_sign (), typed, -1, 0, 0, bind_number, &(Binding){ numbers }, NULL);
}

char *
bs_live_text_fill (const char *pattern, const char *own)
{
  g_autoptr (GPtrArray) numbers = list_numbers (own);
  GString *text = g_string_new (NULL);

  for (const char *at = pattern; *at;)
    if (at[0] == '#' && g_ascii_isdigit (at[1]))
      {
        guint64 index = g_ascii_strtoull (at + 1, (char **) &at, 10) - 1;

        g_string_append (text, index < numbers->len ? numbers->pdata[index] : "–");
      }
    else
      {
        g_string_append_c (text, *at);
        at += at[0] == '#' && at[1] == '#' ? 2 : 1;
      }
  return g_string_free (text, FALSE);
}
