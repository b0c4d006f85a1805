#include "model/names.h"

#define MAX_NAME_LENGTH 500

#define CONTROL_PICTURES 0x2400
#define REPLACEMENT_CHARACTER 0xfffd
/* Pango takes a paragraph's direction from its first letter, even an isolated one, so a left-to-right mark leads. */
#define BEGIN_ISOLATE "\xe2\x80\x8e\xe2\x81\xa8"
#define END_ISOLATE "\xe2\x81\xa9"

char *
bs_name_new (const char *text, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (text));

  if (!*name)
    bs_fail (error, _ ("a name cannot be empty"));
  else if (g_utf8_strlen (name, -1) > MAX_NAME_LENGTH)
    bs_fail (error, _ ("a name can have at most %d characters"), MAX_NAME_LENGTH);
  else
    return g_steal_pointer (&name);
  return NULL;
}

gboolean
bs_names_set (char **names, guint n, guint index, const char *text, GError **error)
{
  g_autofree char *name = bs_name_new (text, error);

  if (!name)
    return FALSE;
  for (guint k = 0; k < n; k++)
    if (k != index && g_str_equal (names[k], name))
      return bs_fail (error, _ ("the name “%s” is already taken"), name);
  g_free (names[index]);
  names[index] = g_steal_pointer (&name);
  return TRUE;
}

char *
bs_default_feature_name (guint index, guint n_features)
{
  return n_features == 1 ? g_strdup ("x") : g_strdup_printf ("x%u", index + 1);
}

static gboolean
breaks_line (gunichar c)
{
  return (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* The embeddings, overrides and isolates of Unicode's bidirectional algorithm. */
static gboolean
sets_direction (gunichar c)
{
  return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/* The blocks that Unicode keeps for scripts such as Hebrew and Arabic, and the right-to-left mark. */
static gboolean
is_right_to_left (gunichar c)
{
  return (c >= 0x590 && c <= 0x8ff) || c == 0x200f || (c >= 0xfb1d && c <= 0xfdff) || (c >= 0xfe70 && c <= 0xfefe)
         || (c >= 0x10800 && c <= 0x10fff) || (c >= 0x1e800 && c <= 0x1efff);
}

static gboolean
is_command (gunichar c)
{
  return g_unichar_iscntrl (c) || breaks_line (c) || sets_direction (c);
}

static gboolean
holds (const char *text, gboolean (*test) (gunichar c))
{
  for (; *text; text = g_utf8_next_char (text))
    if (test (g_utf8_get_char (text)))
      return TRUE;
  return FALSE;
}

char *
bs_text_flatten (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *flat = g_string_new (NULL);

  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (breaks_line (c))
        g_string_append (flat, flat->len && flat->str[flat->len - 1] != ' ' ? " " : "");
      else if (g_unichar_iscntrl (c))
        g_string_append_unichar (flat, c < ' ' ? CONTROL_PICTURES + c : REPLACEMENT_CHARACTER);
      else if (!sets_direction (c))
        g_string_append_unichar (flat, c);
    }
  return g_string_free (flat, FALSE);
}

const char *
bs_name_shown (const char *name)
{
  gboolean isolate = holds (name, is_right_to_left);

  if (!isolate && !holds (name, is_command))
    return name;

  g_autofree char *flat = bs_text_flatten (name);
  g_autofree char *isolated = g_strconcat (BEGIN_ISOLATE, flat, END_ISOLATE, NULL);
  return g_intern_string (isolate ? isolated : flat);
}
