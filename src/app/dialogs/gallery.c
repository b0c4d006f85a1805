#include "app/dialogs/gallery.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/render.h"
#include "io/examples.h"
#include "model/lesson.h"
#include "widgets/theme.h"

#define THUMBNAIL_WIDTH 280
#define THUMBNAIL_HEIGHT 130
#define LESSONS BS_N_KINDS /* The group after those of the kinds. */

typedef struct
{
  const char *name;
  BsProblem *problem;
  BsView view;
  GtkPicture *picture;
} Card;

#define BS_TYPE_GALLERY (bs_gallery_get_type ())
G_DECLARE_FINAL_TYPE (BsGallery, bs_gallery, BS, GALLERY, AdwWindow)

struct _BsGallery
{
  AdwWindow parent_instance;

  Card *cards;
  guint n_cards, n_drawn;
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

  bs_picture_show_png (self->cards[self->n_drawn++].picture, png);
  draw_next (self);
}

/* One at a time and from the top, so the window is there at once and fills in where the user is looking. */
static void
draw_next (BsGallery *self)
{
  if (self->n_drawn == self->n_cards)
    return;

  const Card *card = &self->cards[self->n_drawn];
  BsStyle style = bs_theme_get_style ();
  BsExport export = { BS_FORMAT_PNG,
                      THUMBNAIL_WIDTH,
                      THUMBNAIL_HEIGHT,
                      gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                      { .theme = style.theme, .high_contrast = style.high_contrast, .thumbnail = TRUE } };
  BsView view = card->view;
  /* A lesson's first step is its barest. */
  g_autoptr (BsProblem) problem = bs_lesson_turn (card->problem, &view, bs_lesson_count (card->problem) / 2);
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
card_new (Card *card)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkWidget *child = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, NULL);
  const char *title = card->problem->title, *description = card->problem->description;

  /* In an overlay the picture has no say in the size, so nothing moves when it arrives. */
  GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "width-request", THUMBNAIL_WIDTH, "height-request",
                                   THUMBNAIL_HEIGHT, NULL);
  card->picture = g_object_new (GTK_TYPE_PICTURE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (frame), GTK_WIDGET (card->picture));
  gtk_box_append (box, frame);
  gtk_box_append (box, label_new (title, "heading"));
  gtk_box_append (box, label_new (description, "note"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (child), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  g_object_set_data (G_OBJECT (child), "example", (gpointer) card->name);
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
  BsGallery *self = BS_GALLERY (object);

  bs_job_cancel (&self->drawing);
  for (guint i = 0; i < self->n_cards; i++)
    bs_problem_unref (self->cards[i].problem);
  g_free (self->cards);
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
  self->n_cards = g_strv_length ((GStrv) bs_example_names);
  self->cards = g_new0 (Card, self->n_cards);
  for (guint i = 0; i < self->n_cards; i++)
    {
      Card *card = &self->cards[i];

      card->name = bs_example_names[i];
      card->problem = bs_example_load (card->name, &card->view, NULL);

      guint kind = card->problem->steps ? LESSONS : card->problem->kind->id;
      if (!groups[kind])
        groups[kind] = add_group (self, kind);
      gtk_flow_box_append (groups[kind], card_new (card));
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
