#include "app/dialogs/manual/manual.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/manual/markdown.h"
#include "model/decision/decision.h"

#include <adwaita.h>

#define ROOT "/org/bayescope/Bayescope/manual"
#define FRONT_PAGE ROOT "/README.md"

/* From build-aux/pack-manual. */
void bs_manual_register_resource (void);

#define BS_TYPE_MANUAL (bs_manual_get_type ())
G_DECLARE_FINAL_TYPE (BsManual, bs_manual, BS, MANUAL, AdwWindow)

struct _BsManual
{
  AdwWindow parent_instance;

  GPtrArray *trail; /* The paths of the pages that led here. The last is shown. */
  char *anchor;     /* To scroll to, once the page is laid out. */
  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;
};

G_DEFINE_FINAL_TYPE (BsManual, bs_manual, ADW_TYPE_WINDOW)

static gboolean follow (gpointer data, const char *link);

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* A folder is read as its pages, one after another. NULL if there is neither. */
static char *
read_page (const char *path)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_auto (GStrv) names = g_resources_enumerate_children (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  if (!names)
    return bytes && g_str_has_suffix (path, ".md") ? g_strdup (g_bytes_get_data (bytes, NULL)) : NULL;

  GString *pages = g_string_new (NULL);
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (char **name = names; *name; name++)
    {
      g_autofree char *inner = g_build_path ("/", path, *name, NULL), *text = read_page (inner);

      g_string_append_printf (pages, "%s\n", text ? text : "");
    }
  return g_string_free (pages, FALSE);
}

static char *
current_folder (BsManual *self)
{
  const char *path = self->trail->pdata[self->trail->len - 1];

  return g_str_has_suffix (path, ".md") ? g_path_get_dirname (path) : g_strdup (path);
}

static gboolean
scroll_to_anchor (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  BsManual *self = BS_MANUAL (widget);
  GtkWidget *page = adw_clamp_get_child (self->clamp), *block = gtk_widget_get_first_child (page);
  graphene_rect_t bounds;

  if (gtk_widget_get_height (page) == 0)
    return G_SOURCE_CONTINUE;
  while (block && g_strcmp0 (gtk_widget_get_name (block), self->anchor) != 0)
    block = gtk_widget_get_next_sibling (block);
  if (block && gtk_widget_compute_bounds (block, page, &bounds))
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), bounds.origin.y);
  return G_SOURCE_REMOVE;
}

static void
show_last (BsManual *self)
{
  const char *path = self->trail->pdata[self->trail->len - 1];
  g_autofree char *text = read_page (path), *folder = current_folder (self);
  GtkListBoxRow *row;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->clamp)))
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  adw_clamp_set_child (self->clamp, bs_markdown_new (text, &(BsMarkdownContext){ folder, follow, self }));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "manual.back", self->trail->len > 1);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->contents, i)); i++)
    if (g_str_has_prefix (path, gtk_widget_get_name (GTK_WIDGET (row))))
      gtk_list_box_select_row (self->contents, row);
}

/* `link` is a path among the resources, or one from the current page. Any other is left to GTK, which opens it in the
 * browser if it is a web address. */
static gboolean
follow (gpointer data, const char *link)
{
  BsManual *self = data;
  g_autofree char *folder = current_folder (self), *file = g_strndup (link, strcspn (link, "#"));
  g_autofree char *path =
      *file ? bs_markdown_resolve (file, folder) : g_strdup (self->trail->pdata[self->trail->len - 1]);
  g_autofree char *text = read_page (path);

  if (!text)
    return !g_uri_peek_scheme (link);
  g_free (self->anchor);
  self->anchor = g_strdup (strchr (link, '#'));
  g_ptr_array_add (self->trail, g_steal_pointer (&path));
  show_last (self);
  if (self->anchor)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_anchor, NULL, NULL);
  return TRUE;
}

static void
on_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BsManual *self = BS_MANUAL (widget);

  g_ptr_array_set_size (self->trail, (int) self->trail->len - 1);
  show_last (self);
}

static void
on_row_activated (BsManual *self, GtkWidget *row)
{
  follow (self, gtk_widget_get_name (row));
}

static void
add_row (BsManual *self, const char *title, const char *file)
{
  g_autofree char *path = bs_markdown_resolve (file, ROOT);

  gtk_list_box_append (self->contents,
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "name", path, "child",
                                     g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL), NULL));
}

/* The README's table of pages is the one list of them. */
static void
list_contents (BsManual *self)
{
  g_autofree char *readme = read_page (FRONT_PAGE);
  g_autoptr (GRegex) link = g_regex_new ("\\[([^]]+)\\]\\((docs/[^)#]+)\\)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  add_row (self, "Bayescope", FRONT_PAGE);
  for (g_regex_match (link, strstr (readme, "\n## Manual"), 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = g_match_info_fetch_all (match);

      add_row (self, parts[1], parts[2]);
    }
}

static void
bs_manual_finalize (GObject *object)
{
  g_ptr_array_unref (BS_MANUAL (object)->trail);
  g_free (BS_MANUAL (object)->anchor);
  G_OBJECT_CLASS (bs_manual_parent_class)->finalize (object);
}

static void
bs_manual_class_init (BsManualClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  bs_manual_register_resource ();
  G_OBJECT_CLASS (klass)->finalize = bs_manual_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/manual.ui");
  gtk_widget_class_bind_template_child (widget_class, BsManual, contents);
  gtk_widget_class_bind_template_child (widget_class, BsManual, scroller);
  gtk_widget_class_bind_template_child (widget_class, BsManual, clamp);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_install_action (widget_class, "manual.back", NULL, on_back);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back", NULL);
}

static void
bs_manual_init (BsManual *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->trail = g_ptr_array_new_with_free_func (g_free);
  list_contents (self);
}

static const char *
page_about (const BsProblem *problem)
{
  if (problem->steps)
    return "lessons";
  if (problem->kind->id != BS_KIND_DECISION)
    return problem->kind->key;
  if (bs_decision_count_rows (problem) > 0)
    return "data";
  if (bs_decision (problem)->n_features > 1)
    return "plane";
  return problem->borrowed & BS_BORROWED_STORY ? "start" : "deciding";
}

static BsManual *
find_manual (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (BS_IS_MANUAL (link->data) && gtk_window_get_transient_for (link->data) == parent)
      return link->data;
  return NULL;
}

GtkWindow *
bs_manual_show (GtkWindow *parent, const BsProblem *problem)
{
  BsManual *self = find_manual (parent);

  if (self)
    {
      gtk_window_present (GTK_WINDOW (self));
      return GTK_WINDOW (self);
    }
  self = g_object_new (BS_TYPE_MANUAL, NULL);
  g_ptr_array_add (self->trail, g_strdup_printf (ROOT "/docs/%s.md", page_about (problem)));
  show_last (self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->scroller));
  bs_dialog_present (self, parent, 980, 760);
  /* It is to be read while the problem is worked on. */
  gtk_window_set_modal (GTK_WINDOW (self), FALSE);
  return GTK_WINDOW (self);
}
