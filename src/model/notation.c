#include "model/notation.h"

#include "model/names.h"
#include "model/symbols.h"

#define MAX_DEPTH 20
#define SCRIPT_SCALE 0.72
#define LEAST_SCALE 0.5
#define SUPERSCRIPT_RISE 0.38
#define SUBSCRIPT_DROP 0.2
#define ASTERISK_RISE 0.1 /* A text font's asterisk is raised already. */
#define THIN_SPACE 0x2009
#define HAIR_SPACE 0x200a
#define WORD_JOINER 0x2060
#define PRIME 0x2032
#define MINUS 0x2212
#define SQUARE_ROOT 0x221a
#define DIVIDES 0x2223 /* \mid, which few fonts have. */
#define RELATIONS "=<>≤≥≠≈∼≃≡∝∈∉⊂≪≫→←⇒↔∣⊥"
#define OPERATORS "+−±∓×·÷∪∩"

typedef enum
{
  FACE_MATH, /* Italic letters, but for Greek capitals. */
  FACE_UPRIGHT,
  FACE_TEXT, /* Spaces and hyphens stay. */
  FACE_SCRIPT,
  FACE_DOUBLE,
} Face;

typedef struct
{
  Face face;
  gboolean bold;
  double scale, rise;
  guint depth;
} Setting;

typedef struct
{
  BsNotation *out;
  const char *at, *end;
  gunichar last;     /* 0 at the start. */
  gboolean operates; /* The last thing was a function or a sum, which a space parts from what it takes. */
  gunichar accent;   /* For the next character. */
  GError **error;
} Reader;

static gboolean read_atom (Reader *self, Setting setting);

static gboolean
is_among (gunichar c, const char *set)
{
  return c && g_utf8_strchr (set, -1, c);
}

static void
append_run (Reader *self, BsNotationRun run, gunichar c)
{
  run.start = self->out->text->len;
  run.end = g_string_append_unichar (self->out->text, c)->len;
  g_array_append_val (self->out->runs, run);
}

static void
put (Reader *self, Setting setting, gunichar c)
{
  GUnicodeScript script = g_unichar_get_script (c);
  gboolean italic =
      setting.face == FACE_MATH
      && (script == G_UNICODE_SCRIPT_LATIN || (script == G_UNICODE_SCRIPT_GREEK && !g_unichar_isupper (c)));

  if (setting.face == FACE_SCRIPT || setting.face == FACE_DOUBLE)
    c = bs_symbol_fancy (c, setting.face == FACE_SCRIPT);
  append_run (self, (BsNotationRun){ 0, 0, italic, setting.bold, setting.scale, setting.rise }, c);
  self->last = c;
  if (!self->accent)
    return;
  append_run (self, (BsNotationRun){ .scale = 1 }, WORD_JOINER);
  append_run (self, (BsNotationRun){ .scale = setting.scale, .rise = setting.rise, .accent = TRUE }, self->accent);
  append_run (self, (BsNotationRun){ .scale = 1 }, WORD_JOINER);
  self->accent = 0;
}

/* Outside scripts, a relation has space around it, and so has an operator that follows an operand. */
static void
put_spaced (Reader *self, Setting setting, gunichar c)
{
  gboolean after_operand = self->last && !g_unichar_isspace (self->last) && !is_among (self->last, "([{⟨,;|");
  gboolean roomy = setting.scale == 1 && setting.face != FACE_TEXT;
  gboolean infix = roomy && after_operand && (is_among (c, RELATIONS) || is_among (c, OPERATORS));
  gboolean bar = roomy && c == '|';
  gboolean lists = roomy && is_among (c, ",;") && !(g_unichar_isdigit (self->last) && g_ascii_isdigit (*self->at));

  if (infix || bar)
    put (self, setting, bar ? HAIR_SPACE : ' ');
  self->operates = is_among (c, "∑∏∫");
  put (self, setting, c == DIVIDES ? '|' : c);
  if ((infix || lists || bar) && self->at < self->end)
    put (self, setting, bar ? HAIR_SPACE : ' ');
}

static void
skip_spaces (Reader *self, Setting setting)
{
  while (setting.face != FACE_TEXT && self->at < self->end && *self->at == ' ')
    self->at++;
}

static gboolean
next_is (const Reader *self, const char *set)
{
  return self->at < self->end && strchr (set, *self->at);
}

static gboolean
read_script (Reader *self, Setting setting)
{
  gboolean raised = *self->at++ == '^';
  gboolean asterisk = g_str_has_prefix (self->at, "*") || g_str_has_prefix (self->at, "{*}");

  setting.rise += setting.scale * (!raised ? -SUBSCRIPT_DROP : asterisk ? ASTERISK_RISE : SUPERSCRIPT_RISE);
  if (!raised || !asterisk)
    setting.scale = fmax (setting.scale * SCRIPT_SCALE, LEAST_SCALE);
  return read_atom (self, setting);
}

/* A second script is set over the first. The longer of the two goes last, so that what follows clears both. */
static gboolean
read_scripts (Reader *self, Setting setting)
{
  GArray *runs = self->out->runs;
  guint first = runs->len, length = self->out->text->len;
  const char *starts[2] = { self->at };

  if (!read_script (self, setting))
    return FALSE;
  skip_spaces (self, setting);
  if (!next_is (self, *starts[0] == '^' ? "_" : "^"))
    return TRUE;

  guint n = runs->len - first;
  starts[1] = self->at;
  append_run (self, (BsNotationRun){ .scale = 1, .backs_over = n }, WORD_JOINER);
  if (!read_script (self, setting))
    return FALSE;
  if (runs->len - first - n - 1 >= n || setting.scale < 1)
    return TRUE;

  const char *after = self->at;
  g_array_set_size (runs, first);
  g_string_truncate (self->out->text, length);
  self->at = starts[1];
  read_script (self, setting);
  append_run (self, (BsNotationRun){ .scale = 1, .backs_over = runs->len - first }, WORD_JOINER);
  self->at = starts[0];
  read_script (self, setting);
  self->at = after;
  return TRUE;
}

/* Up to a closing brace, or the end. */
static gboolean
read_list (Reader *self, Setting setting)
{
  for (skip_spaces (self, setting); self->at < self->end && *self->at != '}'; skip_spaces (self, setting))
    {
      gboolean scripts = next_is (self, "_^") && setting.face != FACE_TEXT, operates = self->operates;

      self->operates = FALSE;
      if (operates && !scripts && !next_is (self, "(["))
        put (self, setting, THIN_SPACE);
      if (!(scripts ? read_scripts : read_atom) (self, setting))
        return FALSE;
      self->operates |= scripts && operates;
    }
  return TRUE;
}

/* What needs two lines in print gets brackets here, if it is more than one thing. */
static gboolean
read_bracketed (Reader *self, Setting setting)
{
  skip_spaces (self, setting);

  gboolean compound = next_is (self, "{") && strcspn (self->at, "+- ") < strcspn (self->at, "}");
  if (compound)
    put (self, setting, '(');
  if (!read_atom (self, setting))
    return FALSE;
  if (compound)
    put (self, setting, ')');
  return TRUE;
}

static gboolean
find_face (const char *name, Setting *setting)
{
  static const struct
  {
    const char *name;
    Face face;
    gboolean bold;
  } faces[] = {
    { "mathit", FACE_MATH },           { "mathrm", FACE_UPRIGHT },
    { "operatorname", FACE_UPRIGHT },  { "text", FACE_TEXT },
    { "mathcal", FACE_SCRIPT },        { "mathbb", FACE_DOUBLE },
    { "boldsymbol", FACE_MATH, TRUE }, { "mathbf", FACE_UPRIGHT, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faces); i++)
    if (g_str_equal (name, faces[i].name))
      {
        setting->face = faces[i].face;
        setting->bold |= faces[i].bold;
        return TRUE;
      }
  return FALSE;
}

static void
put_function (Reader *self, Setting setting, const char *name)
{
  setting.face = FACE_UPRIGHT;
  if (g_unichar_isalnum (self->last) || self->last == ')')
    put (self, setting, THIN_SPACE);
  while (*name)
    put (self, setting, *name++);
  self->operates = TRUE;
}

static gboolean
read_command (Reader *self, Setting setting)
{
  const char *start = self->at;

  while (self->at < self->end && g_ascii_isalpha (*self->at))
    self->at++;
  if (self->at == start && self->at < self->end)
    self->at = g_utf8_next_char (self->at);

  g_autofree char *name = g_strndup (start, self->at - start);
  if (bs_accent_find (name))
    self->accent = bs_accent_find (name);
  if (bs_accent_find (name) || find_face (name, &setting))
    return read_atom (self, setting);
  if (g_str_equal (name, "frac") && !read_bracketed (self, setting))
    return FALSE;
  if (g_str_equal (name, "frac") || g_str_equal (name, "sqrt"))
    {
      put (self, setting, *name == 'f' ? '/' : SQUARE_ROOT);
      return read_bracketed (self, setting);
    }
  if (bs_symbol_find (name))
    put_spaced (self, setting, bs_symbol_find (name));
  else if (bs_symbol_is_function (name))
    put_function (self, setting, name);
  else if (!g_strv_contains ((const char *[]){ "left", "right", "!", NULL }, name))
    return bs_fail (self->error, _ ("“\\%s” is not among the symbols that Bayescope knows"), name);
  return TRUE;
}

/* One character, one command with what it takes, or a group in braces. */
static gboolean
read_atom (Reader *self, Setting setting)
{
  skip_spaces (self, setting);
  if (self->at == self->end || *self->at == '}')
    return bs_fail (self->error, _ ("the mathematics ends too soon"));
  if (++setting.depth > MAX_DEPTH)
    return bs_fail (self->error, _ ("the mathematics is nested too deeply"));

  gunichar c = g_utf8_get_char (self->at);
  self->at = g_utf8_next_char (self->at);
  if (c == '\\')
    return read_command (self, setting);
  if (c == '{')
    return read_list (self, setting) && (self->at++ < self->end || bs_fail (self->error, _ ("a brace has no partner")));
  if (setting.face != FACE_TEXT)
    c = c == '-' ? MINUS : c == '\'' ? PRIME : c == '~' ? ' ' : c;
  put_spaced (self, setting, c);
  return TRUE;
}

/* Leaves `out` as it was if it fails. */
static gboolean
read_mathematics (BsNotation *out, const char *start, const char *end, GError **error)
{
  Reader reader = { out, start, end, .error = error };
  guint length = out->text->len, n_runs = out->runs->len;

  if (read_list (&reader, (Setting){ .scale = 1 })
      && (reader.at == end || bs_fail (error, _ ("a brace has no partner"))))
    {
      /* TeX's italic correction: the last letter leans into the space after it. */
      if (end[1] == ' ' && out->runs->len > n_runs
          && g_array_index (out->runs, BsNotationRun, out->runs->len - 1).italic)
        put (&reader, (Setting){ .scale = 1 }, HAIR_SPACE);
      return TRUE;
    }
  g_string_truncate (out->text, length);
  g_array_set_size (out->runs, n_runs);
  return FALSE;
}

/* A copy of the text in which what is verbatim is blotted out. */
static char *
blot_out (const char *text, char *const *verbatim)
{
  char *copy = g_strdup (text);

  for (; verbatim && *verbatim; verbatim++)
    {
      const char *shown = bs_name_shown (*verbatim);

      for (const char *found = text; *shown && (found = strstr (found, shown)); found++)
        memset (copy + (found - text), '\n', strlen (shown));
    }
  return copy;
}

/* The sign that closes the one at `open`, on the same line, or NULL. */
static const char *
find_closing (const char *open)
{
  const char *at = open + 1;

  if (strchr (" $),:;", *at))
    return NULL;
  while (*at && !strchr ("$\n", *at))
    at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
  return *at == '$' && at[-1] != ' ' && !g_ascii_isdigit (at[1]) ? at : NULL;
}

static BsNotation
read_text (const char *text, char *const *verbatim, GError **error)
{
  BsNotation out = { g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (BsNotationRun)) };
  g_autofree char *signs = blot_out (text, verbatim);

  for (gsize i = 0; text[i]; i++)
    {
      const char *closing = signs[i] == '$' ? find_closing (signs + i) : NULL;

      if (closing && read_mathematics (&out, text + i + 1, text + (closing - signs), error && *error ? NULL : error))
        i = closing - signs;
      else
        g_string_append_c (out.text, text[i += g_str_has_prefix (signs + i, "\\$")]);
    }
  return out;
}

BsNotation
bs_notation_read (const char *text, char *const *verbatim)
{
  return read_text (text, verbatim, NULL);
}

void
bs_notation_clear (BsNotation *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->runs);
}

gboolean
bs_notation_check (const char *text, char *const *verbatim, GError **error)
{
  GError *first = NULL;
  BsNotation notation = read_text (text, verbatim, &first);

  bs_notation_clear (&notation);
  if (first)
    g_propagate_error (error, first);
  return !first;
}
