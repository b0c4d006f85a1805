#include "app/dialogs/gallery.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/render.h"
#include "io/examples.h"
#include "model/lesson.h"
#include "widgets/theme.h"

#define THUMBNAIL_WIDTH 280
#define THUMBNAIL_HEIGHT 130
#define LESSONS BS_N_KINDS /* The group after those of the kinds. */

#define BS_TYPE_GALLERY (bs_gallery_get_type ())
G_DECLARE_FINAL_TYPE (BsGallery, bs_gallery, BS, GALLERY, AdwWindow)

struct _BsGallery
{
  AdwWindow parent_instance;

  GSList *blank; /* The pictures that have yet to be drawn, in order. Each is named after its example. */
  BsJob *drawing;
  BsExampleFunc chosen;

  GtkBox *groups;
};

G_DEFINE_FINAL_TYPE (BsGallery, bs_gallery, ADW_TYPE_WINDOW)

static void draw_next (BsGallery *self);

static void
on_drawn (GtkWidget *owner, const BsRender *render, GBytes *png, const GError *error)
{
  BsGallery *self = BS_GALLERY (owner);

  bs_picture_show_png (self->blank->data, png);
  self->blank = g_slist_delete_link (self->blank, self->blank);
  draw_next (self);
}

/* One at a time and from the top, so the window is there at once and fills in where the user is looking. */
static void
draw_next (BsGallery *self)
{
  if (!self->blank)
    return;

  BsStyle style = bs_theme_get_style ();
  BsExport export = { BS_FORMAT_PNG,
                      THUMBNAIL_WIDTH,
                      THUMBNAIL_HEIGHT,
                      gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                      { .theme = style.theme, .high_contrast = style.high_contrast, .thumbnail = TRUE } };
  BsView view;
  g_autoptr (BsProblem) example = bs_example_load (gtk_widget_get_name (self->blank->data), &view, NULL);
  /* A lesson's first step is its barest. */
  g_autoptr (BsProblem) problem = bs_lesson_turn (example, &view, bs_lesson_count (example) / 2);
  bs_render_start (&(BsRender){ problem, { .view = view }, export }, self, &self->drawing, on_drawn);
}

static void
on_activated (BsGallery *self, GtkFlowBoxChild *child)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  BsExampleFunc chosen = self->chosen;
  const char *name = g_object_get_data (G_OBJECT (child), "example");

  gtk_window_destroy (GTK_WINDOW (self));
  chosen (parent, name);
}

static GtkWidget *
label_new (const char *text, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                       "max-width-chars", 1, "css-classes", (const char *[]){ style, NULL }, NULL);
}

static GtkWidget *
card_new (BsGallery *self, const char *name, const BsProblem *example)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkWidget *child = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, NULL);
  const char *title = example->title, *description = example->description;

  /* In an overlay the picture has no say in the size, so nothing moves when it arrives. */
  GtkWidget *frame =
      g_object_new (GTK_TYPE_OVERLAY, "width-request", THUMBNAIL_WIDTH, "height-request", THUMBNAIL_HEIGHT, NULL);
  GtkWidget *picture =
      g_object_new (GTK_TYPE_PICTURE, "name", name, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (frame), picture);
  self->blank = g_slist_append (self->blank, picture);
  gtk_box_append (box, frame);
  gtk_box_append (box, label_new (title, "heading"));
  gtk_box_append (box, label_new (description, "note"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (child), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  g_object_set_data (G_OBJECT (child), "example", (gpointer) name);
  return child;
}

static GtkFlowBox *
add_group (BsGallery *self, guint kind)
{
  static const char *const headings[] = {
    [BS_KIND_DECISION] = N_ ("Decide Between Classes"),
    [BS_KIND_ESTIMATION] = N_ ("Estimate a Parameter"),
    [BS_KIND_REGRESSION] = N_ ("Fit a Curve"),
    [LESSONS] = N_ ("Lessons"),
  };
  GtkWidget *group = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                                   "column-spacing", 12, "row-spacing", 12, "max-children-per-line", 5, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (group), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (headings[kind]), -1);
  g_signal_connect_swapped (group, "child-activated", G_CALLBACK (on_activated), self);
  gtk_box_append (self->groups, label_new (_ (headings[kind]), "title-3"));
  gtk_box_append (self->groups, group);
  return GTK_FLOW_BOX (group);
}

static void
bs_gallery_finalize (GObject *object)
{
  bs_job_cancel (&BS_GALLERY (object)->drawing);
  g_slist_free (BS_GALLERY (object)->blank);
  G_OBJECT_CLASS (bs_gallery_parent_class)->finalize (object);
}

static void
bs_gallery_class_init (BsGalleryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_gallery_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/gallery.ui");
  gtk_widget_class_bind_template_child (widget_class, BsGallery, groups);
}

static void
bs_gallery_init (BsGallery *self)
{
  GtkFlowBox *groups[LESSONS + 1] = { NULL };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const char *const *name = bs_example_names; *name; name++)
    {
      BsView view;
      g_autoptr (BsProblem) example = bs_example_load (*name, &view, NULL);
      guint kind = example->steps ? LESSONS : example->kind->id;

      if (!groups[kind])
        groups[kind] = add_group (self, kind);
      gtk_flow_box_append (groups[kind], card_new (self, *name, example));
    }
}

void
bs_gallery_show (GtkWindow *parent, BsExampleFunc chosen)
{
  BsGallery *self = g_object_new (BS_TYPE_GALLERY, NULL);

  self->chosen = chosen;
  bs_dialog_present (self, parent, 1000, 760);
  draw_next (self);
}
