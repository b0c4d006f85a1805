#include "io/document-json.h"

#include "io/codec.h"
#include "io/retouch-json.h"
#include "io/view-json.h"
#include "model/lesson.h"
#include "model/subject.h"
#include "model/view.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const BsCodec *const codecs[BS_N_KINDS] = {
  [BS_KIND_DECISION] = &bs_codec_decision,
  [BS_KIND_ESTIMATION] = &bs_codec_estimation,
  [BS_KIND_REGRESSION] = &bs_codec_regression,
};

/* The text after any byte-order mark, and where its first character that is no space lies. */
static const char *
find_text (GBytes *bytes, gsize *size, gsize *first)
{
  const char *text = g_bytes_get_data (bytes, size);

  if (*size >= 3 && memcmp (text, BYTE_ORDER_MARK, 3) == 0)
    {
      text += 3;
      *size -= 3;
    }
  for (*first = 0; *first < *size && g_ascii_isspace (text[*first]);)
    (*first)++;
  return text;
}

gboolean
bs_is_document (const char *name, GBytes *bytes)
{
  gsize size, first;
  const char *text = find_text (bytes, &size, &first), *ending = strrchr (name, '.');

  return (ending && g_ascii_strcasecmp (ending, ".bayes") == 0) || (first < size && text[first] == '{');
}

char *
bs_node_name (BsNode self, GError **error)
{
  const char *text = bs_node_string (self, error);
  char *name = text ? bs_name_new (text, error) : NULL;

  if (text && !name)
    bs_node_blame (self, error);
  return name;
}

static json_t *
parse (GBytes *bytes, GError **error)
{
  gsize size, first;
  const char *text = find_text (bytes, &size, &first);

  if (first == size)
    {
      bs_fail (error, _ ("the file is empty"));
      return NULL;
    }
  return bs_json_parse (text, size, error);
}

static gboolean
read_format (BsNode root, GError **error)
{
  BsNode format = bs_node_key (root, "format");
  guint version;

  if (!bs_node_object (root, NULL, error) || !bs_node_whole (format, 1, G_MAXINT, &version, error))
    return FALSE;
  return version <= BS_DOCUMENT_FORMAT
         || bs_node_fail (format, error,
                          _ ("format %u is newer than this Bayescope can read; update Bayescope to open it"), version);
}

static const BsKind *
read_kind (BsNode root, GError **error)
{
  const char *keys[BS_N_KINDS + 1] = { NULL };
  guint id;

  for (guint i = 0; i < BS_N_KINDS; i++)
    keys[i] = bs_kinds[i]->key;
  return bs_node_choice (bs_node_key (root, "kind"), keys, &id, error) ? bs_kinds[id] : NULL;
}

static gboolean
read_text (BsNode node, char **text, GError **error)
{
  const char *found = node.json ? bs_node_string (node, error) : "";

  *text = found && *found ? g_strdup (found) : NULL;
  return found != NULL;
}

/* The kind's own keys and the view, from an object that may have the `other` keys too. */
static BsProblem *
read_substance (const BsKind *kind, BsNode node, const char *const *other, BsView *view, GError **error)
{
  g_autoptr (BsProblem) problem = bs_problem_new (kind);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_addv (builder, (const char **) other);
  g_strv_builder_add (builder, "view");
  g_strv_builder_addv (builder, (const char **) codecs[kind->id]->keys);

  g_auto (GStrv) keys = g_strv_builder_end (builder);
  if (!bs_node_object (node, (const char *const *) keys, error) || !codecs[kind->id]->read (problem, node, error)
      || !bs_view_read (view, problem, bs_node_key (node, "view"), error))
    return NULL;
  return g_steal_pointer (&problem);
}

static gboolean
read_pins (BsProblem *problem, BsNode node, GError **error)
{
  BsRetouch *figure = problem->figure;
  gsize n = 0;

  if (node.json && !bs_node_array (node, 0, BS_MAX_PINS, &n, error))
    return FALSE;
  for (guint i = 0; i < n; i++)
    {
      BsNode item = bs_node_item (node, i);
      BsView view;
      g_autoptr (BsProblem) pinned = read_substance (problem->kind, item, BS_KEYS ("name"), &view, error);

      if (!pinned || !(figure->pin_names[i] = bs_node_name (bs_node_key (item, "name"), error)))
        return FALSE;
      figure->pins[figure->n_pins++] = bs_pin_new (pinned, &view, NULL);
    }
  return TRUE;
}

/* A whole document or one step, which differ in their `keys`. */
static BsProblem *
read_problem (BsNode root, const char *const *keys, BsView *view, GError **error)
{
  BsNode figure = bs_node_key (root, "figure"), notes = bs_node_key (root, "notes");
  const BsKind *kind = read_kind (root, error);
  g_autoptr (BsProblem) problem = kind ? read_substance (kind, root, keys, view, error) : NULL;

  if (!problem || !read_text (bs_node_key (root, "title"), &problem->title, error)
      || !read_text (bs_node_key (root, "description"), &problem->description, error)
      || (notes.json && !bs_node_strings (notes, G_MAXINT, &problem->notes, error))
      || !bs_retouch_read (problem->figure, figure, error) || !read_pins (problem, bs_node_key (figure, "pins"), error))
    return NULL;
  return g_steal_pointer (&problem);
}

static gboolean
read_step (GArray *steps, BsNode node, GError **error)
{
  BsNode caption = bs_node_key (node, "caption");
  BsView view;
  g_autoptr (BsProblem) problem =
      read_problem (node, BS_KEYS ("kind", "caption", "description", "notes", "figure"), &view, error);

  if (!problem || !read_text (caption, &problem->caption, error))
    return FALSE;
  if (problem->caption && !bs_caption_check (problem->caption, error))
    return bs_node_blame (caption, error);
  bs_steps_insert (steps, steps->len, problem, &view);
  return TRUE;
}

static BsProblem *
read_lesson (BsNode root, BsView *view, GError **error)
{
  BsNode list = bs_node_key (root, "steps");
  g_autoptr (GArray) steps = bs_steps_new ();
  g_autofree char *title = NULL;
  gsize n;

  if (!bs_node_object (root, BS_KEYS ("format", "title", "steps"), error)
      || !read_text (bs_node_key (root, "title"), &title, error) || !bs_node_array (list, 1, BS_MAX_STEPS, &n, error))
    return NULL;
  for (guint i = 0; i < n; i++)
    {
      BsNode item = bs_node_item (list, i);

      if (!bs_node_object (item, NULL, error))
        return NULL;
      if (!read_step (steps, (BsNode){ item.json }, error))
        {
          g_prefix_error (error, _ ("step %u: "), i + 1);
          return NULL;
        }
    }
  return bs_steps_show (steps, 0, title, view);
}

BsProblem *
bs_document_read (GBytes *bytes, const char *name, BsView *view, GError **error)
{
  g_autoptr (json_t) json = parse (bytes, error);
  BsNode root = { json };
  BsProblem *problem = NULL;

  if (json && read_format (root, error))
    problem =
        json_object_get (json, "steps")
            ? read_lesson (root, view, error)
            : read_problem (root, BS_KEYS ("format", "kind", "title", "description", "notes", "figure"), view, error);
  if (!problem)
    g_prefix_error (error, "%s: ", name);
  return problem;
}

static gboolean
write_substance (const BsProblem *problem, const BsView *view, BsSaveFlags flags, json_t *object, GError **error)
{
  if (!codecs[problem->kind->id]->write (problem, !(flags & BS_SAVE_NO_ROWS), object, error))
    return FALSE;
  json_object_set_new (object, "view", bs_view_write (view, problem->kind));
  return TRUE;
}

static gboolean
write_figure (const BsRetouch *figure, BsSaveFlags flags, json_t *root, GError **error)
{
  g_autoptr (json_t) object = bs_retouch_write (figure), pins = json_array ();

  for (guint i = 0; i < figure->n_pins; i++)
    {
      json_t *pin = json_pack ("{ss}", "name", figure->pin_names[i]);

      json_array_append_new (pins, pin);
      if (!write_substance (figure->pins[i]->problem, &figure->pins[i]->view, flags, pin, error))
        return FALSE;
    }
  if (figure->n_pins)
    json_object_set (object, "pins", pins);
  if (json_object_size (object))
    json_object_set (root, "figure", object);
  return TRUE;
}

static gboolean
write_problem (const BsProblem *problem, const BsView *view, BsSaveFlags flags, json_t *object, GError **error)
{
  if (problem->description && !bs_problem_outgrew_story (problem))
    json_object_set_new (object, "description", json_string (problem->description));
  if (problem->notes)
    json_object_set_new (object, "notes", bs_json_strings (problem->notes, g_strv_length (problem->notes)));
  return write_substance (problem, view, flags, object, error) && write_figure (problem->figure, flags, object, error);
}

static gboolean
write_steps (const GArray *steps, BsSaveFlags flags, json_t *root, GError **error)
{
  json_t *list = json_array ();

  json_object_set_new (root, "steps", list);
  for (guint i = 0; i < steps->len; i++)
    {
      const BsStep *step = &g_array_index (steps, BsStep, i);
      json_t *object = json_pack ("{ss* ss}", "caption", step->problem->caption, "kind", step->problem->kind->key);

      json_array_append_new (list, object);
      if (!write_problem (step->problem, &step->view, flags, object, error))
        {
          g_prefix_error (error, _ ("step %u: "), i + 1);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
bs_document_save (const BsProblem *problem, const BsView *view, BsSaveFlags flags, const char *path, GError **error)
{
  g_autoptr (GArray) steps = problem->steps ? bs_lesson_list (problem, view) : NULL;
  g_autoptr (json_t) root = json_pack ("{si ss* ss*}", "format", BS_DOCUMENT_FORMAT, "kind",
                                       steps ? NULL : problem->kind->key, "title", problem->title);

  if (!(steps ? write_steps (steps, flags, root, error) : write_problem (problem, view, flags, root, error)))
    return FALSE;

  g_auto (BsOutput) output = bs_output_open (path, (flags & BS_SAVE_SECRET) != 0);
  bs_json_write (root, &output);
  if (output.size >= BS_MAX_FILE_SIZE)
    return bs_fail (error, _ ("with its rows the document would be past the limit of 1 GiB; save the model only"));
  return bs_output_finish (&output, NULL, error);
}

/* A lone dollar sign cannot be taken for mathematics, and would be found in every formula. */
static void
collect_verbatim (json_t *json, GStrvBuilder *texts)
{
  const char *text = json_string_value (json);

  if (text && strchr (text, '$') && text[1])
    g_strv_builder_add (texts, text);
  for (gsize i = 0; i < json_array_size (json); i++)
    collect_verbatim (json_array_get (json, i), texts);
  for (void *at = json_object_iter (json); at; at = json_object_iter_next (json, at))
    collect_verbatim (json_object_iter_value (at), texts);
}

void
bs_problem_keep_verbatim (BsProblem *problem, const BsView *view)
{
  g_autoptr (json_t) object = json_object ();
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  write_problem (problem, view, 0, object, NULL);
  collect_verbatim (object, texts);
  problem->figure->verbatim = g_strv_builder_end (texts);
}

GBytes *
bs_results_write (const BsSolution *solution, const double *points, guint n_points)
{
  const BsKind *kind = solution->problem->kind;
  g_autoptr (json_t) root = json_pack ("{ss}", "kind", kind->key);
  json_t *at = json_array ();

  codecs[kind->id]->results (solution, root);
  for (gsize i = 0; i < n_points; i++)
    json_array_append_new (at, codecs[kind->id]->at (solution, points + i * BS_MAX_FEATURES));

  json_object_set_new (root, "at", at);
  json_object_set_new (root, "warnings",
                       bs_json_strings ((char **) solution->warnings->pdata, solution->warnings->len));
  return bs_json_dump (root);
}
