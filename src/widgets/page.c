#include "widgets/page.h"

#include "model/lesson.h"
#include "model/subject.h"
#include "plot/figure-form.h"
#include "widgets/excerpt.h"
#include "widgets/form-view.h"
#include "widgets/glider.h"
#include "widgets/probe-bar.h"
#include "widgets/progress-overlay.h"
#include "widgets/report-view.h"
#include "widgets/theme.h"
#include "widgets/zoom-bar.h"

#define SIDEBAR_WIDTH 330
#define WORKING_WIDTH 390
#define WORKING_MARGINS 33 /* As style.css has them. */
#define DIGIT_WIDTH 8      /* What the working grows by for each digit past the usual four. */
#define WIDEST_WORKING 0.6 /* Of the window. */
#define NARROWEST_PLOT 480
#define DESCRIPTION_CHARS 24
#define NO_STEP G_MAXUINT
#define PROBE_ZOOM 0.8 /* Of the presented figure's. */

enum
{
  PROP_SHOW_WORKING = 1,
  PROP_PRESENTING,
  PROP_SHOW_CONTROLS,
  PROP_SHOW_PANELS,
  PROP_SHOW_PROBE,
  PROP_EDIT_FIGURE,
  N_PROPS,
};

struct _BsPage
{
  GtkBox parent_instance;

  BsDocument *document;
  gboolean flags[N_PROPS], stale;
  guint step; /* The id of the lesson's step that was shown last. */
  BsGlider glider;
  guint figure_idle;
  BsClassColours colours;
  BsProgressOverlay busy;

  GtkWidget *sidebar, *description, *working_pane, *zoom_bar;
  GtkOverlay *overlay;
  GtkBox *middle, *form, *panels_form, *view_form, *digits_form;
  BsPlotView *plot;
  BsProbeBar *probe_bar;
  BsReportView *working;
};

G_DEFINE_FINAL_TYPE (BsPage, bs_page, GTK_TYPE_BOX)

/* The document's notes are the first of the warnings, which end the working. Together they get one excerpt. */
static void
shorten_notes (BsReport *working, const BsSolution *solution)
{
  guint n_notes = solution->problem->notes ? g_strv_length (solution->problem->notes) : 0;
  guint first = working->blocks->len - solution->warnings->len, n_kept = 0;

  for (glong room = BS_MAX_TEXT_SHOWN; n_kept < n_notes && room >= 0; n_kept++)
    {
      BsBlock *block = &g_array_index (working->blocks, BsBlock, first + n_kept);
      g_autofree char *text = bs_excerpt (block->text, room);

      block->text = g_string_chunk_insert (working->strings, text);
      room -= MAX (g_utf8_strlen (text, -1), 1);
    }
  g_array_remove_range (working->blocks, first + n_kept, n_notes - n_kept);
}

/* The choice of digits, the view's last control, is repeated here, where an answer is checked. */
static void
show_working (BsPage *self, const BsScene *scene, const BsStyle *style)
{
  g_autoptr (BsForm) form = bs_form_new_for_view (scene);
  BsReport *working = bs_report_new_working (scene);

  g_ptr_array_remove_range (form->controls, 0, form->controls->len - 1);
  bs_form_view_show (self->digits_form, self->document, form);
  shorten_notes (working, scene->solution);
  bs_report_view_set_figure (self->working, scene->solution->problem->figure);
  bs_report_view_show (self->working, working, BS_REPORT_ALL, style);
}

/* Large enough for the back of a room: the plot is laid out as if the screen were about this small. */
static double
presenting_zoom (BsPage *self)
{
  return fmax (round (10
                      * fmin (gtk_widget_get_width (GTK_WIDGET (self)) / 900.0,
                              gtk_widget_get_height (GTK_WIDGET (self)) / 540.0))
                   / 10,
               1.2);
}

/* Whether a part that presenting hides until it is asked for is shown. */
static gboolean
shows (BsPage *self, guint property)
{
  return !self->flags[PROP_PRESENTING] || self->flags[property];
}

static gboolean
shows_panels_pane (BsPage *self)
{
  return self->flags[PROP_PRESENTING] && self->flags[PROP_SHOW_PANELS];
}

/* Where both would squeeze the plot, the working takes the place of the controls. */
static void
show_panes (BsPage *self, double zoom)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  gboolean working = self->flags[PROP_SHOW_WORKING] && !self->flags[PROP_PRESENTING];
  int digits = bs_document_get_view (self->document)->digits;
  int pane = (int) ((WORKING_WIDTH + DIGIT_WIDTH * MAX (digits - 4, 0)) * zoom);
  gboolean crowded = working && width > 0 && width < pane + (SIDEBAR_WIDTH + NARROWEST_PLOT) * zoom;

  pane = width > 0 ? MIN (pane, (int) (WIDEST_WORKING * width)) : pane;
  bs_report_view_set_column (self->working, pane - WORKING_MARGINS);

  /* Leaving a field applies what was typed in it. */
  if (crowded && gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->sidebar)
    gtk_widget_grab_focus (GTK_WIDGET (self->plot));
  gtk_widget_set_size_request (self->sidebar, (int) (SIDEBAR_WIDTH * zoom), -1);
  gtk_widget_set_size_request (self->working_pane, pane, -1);
  gtk_widget_set_visible (self->sidebar, (shows (self, PROP_SHOW_CONTROLS) && !crowded) || shows_panels_pane (self));
  gtk_widget_set_visible (GTK_WIDGET (self->form), shows (self, PROP_SHOW_CONTROLS));
  gtk_widget_set_visible (GTK_WIDGET (self->view_form), shows_panels_pane (self));
  gtk_widget_set_visible (GTK_WIDGET (self->probe_bar), shows (self, PROP_SHOW_PROBE));
  gtk_widget_set_visible (self->working_pane, working);
  bs_widget_set_style (self->overlay, "presented", self->flags[PROP_PRESENTING]);
}

static void
show_panels (BsPage *self)
{
  BsScene scene = bs_document_get_scene (self->document);
  g_autoptr (BsForm) form = bs_form_new_for_view (&scene);

  /* The layers are under Edit Figure, which a presentation does not have. */
  if (self->flags[PROP_PRESENTING])
    bs_figure_form_add_layers (form, scene.solution->problem->figure, bs_plot_view_get_canvas (self->plot));
  else if (!self->flags[PROP_EDIT_FIGURE])
    {
      bs_form_card (form, "figure", 0, NULL, BS_INK);
      bs_form_action (form, "win.edit-figure", _ ("Edit Figure"));
    }
  bs_form_view_show (shows_panels_pane (self) ? self->view_form : self->panels_form, self->document, form);
}

static gboolean
shows_panels (BsPage *self)
{
  return shows_panels_pane (self) || (self->panels_form && gtk_widget_get_mapped (GTK_WIDGET (self->panels_form)));
}

static gboolean
edits_figure (BsPage *self)
{
  return self->flags[PROP_EDIT_FIGURE] && !self->flags[PROP_PRESENTING];
}

/* These list what the plot has drawn, so they wait until the frame is over. */
static void
show_figure_forms (gpointer data)
{
  BsPage *self = data;
  const BsProblem *problem = bs_document_get_problem (self->document);
  g_autoptr (BsForm) form =
      edits_figure (self) ? bs_figure_form_new (problem, bs_plot_view_get_canvas (self->plot)) : NULL;

  self->figure_idle = 0;
  if (form)
    bs_form_view_show (self->form, self->document, form);
  if (shows_panels (self))
    show_panels (self);
}

static void
show_sidebar (BsPage *self, const BsScene *scene)
{
  const BsProblem *problem = scene->solution->problem;
  g_autoptr (BsForm) form = shows (self, PROP_SHOW_CONTROLS) && !edits_figure (self) ? bs_form_new (scene) : NULL;
  g_autofree char *excerpt = bs_excerpt (problem->description ? problem->description : "", BS_MAX_TEXT_SHOWN);

  if (form)
    bs_form_view_show (self->form, self->document, form);
  /* The sidebar must not change its layout under a drag. */
  if (bs_document_get_drag (self->document))
    return;

  g_autofree char *story =
      g_strdup_printf (bs_problem_outgrew_story (problem) ? _ ("Before your changes: %s") : "%s", excerpt);
  gtk_label_set_text (GTK_LABEL (self->description), story);
  gtk_widget_set_visible (self->description,
                          problem->description && !self->flags[PROP_PRESENTING] && !edits_figure (self));
  if (!self->figure_idle && (edits_figure (self) || shows_panels (self)))
    self->figure_idle = g_idle_add_once (show_figure_forms, self);
}

/* Each step of a lesson starts with axes of its own, and says whether it is presented with the probe. */
static void
follow_step (BsPage *self)
{
  const BsProblem *problem = bs_document_get_problem (self->document);

  if (self->step == bs_lesson_step_id (problem))
    return;
  self->step = bs_lesson_step_id (problem);
  bs_plot_view_forget_ranges (self->plot);
  g_object_set (self, "show-probe", bs_lesson_shows_probe (problem, bs_document_get_view (self->document)), NULL);
}

static void queue_refresh (BsPage *self);

static void
present (BsPage *self, BsStyle style)
{
  gboolean was_gliding = self->glider.glide != NULL;
  g_autoptr (BsDocument) shown = bs_glider_advance (&self->glider, self->document, GTK_WIDGET (self));
  BsScene scene = bs_document_get_scene (shown);

  if (was_gliding)
    bs_plot_view_forget_ranges (self->plot);
  if (self->glider.glide)
    queue_refresh (self);
  gtk_widget_set_can_target (GTK_WIDGET (self->plot), !self->glider.glide);
  style.zoom = presenting_zoom (self);
  style.with_probe = self->flags[PROP_SHOW_PROBE];
  bs_plot_view_show (self->plot, shown, &style);
  style.zoom *= PROBE_ZOOM;
  if (style.with_probe)
    bs_probe_bar_show (self->probe_bar, &scene, &style, gtk_widget_get_width (GTK_WIDGET (self->plot)));
}

static void
refresh (BsPage *self)
{
  if (!self->stale)
    return;

  BsStyle style = bs_theme_get_style ();
  follow_step (self);
  show_panes (self, style.zoom);
  self->stale = FALSE;

  BsScene scene = bs_document_get_scene (self->document);
  bs_class_colours_show (&self->colours, GTK_WIDGET (self), scene.solution->problem->figure->colours, &style);
  if (self->flags[PROP_PRESENTING])
    present (self, style);
  else
    {
      bs_glider_clear (&self->glider);
      gtk_widget_set_can_target (GTK_WIDGET (self->plot), TRUE);
      bs_plot_view_show (self->plot, self->document, &style);
      bs_probe_bar_show (self->probe_bar, &scene, &style, gtk_widget_get_width (GTK_WIDGET (self->plot)));
    }
  show_sidebar (self, &scene);
  if (gtk_widget_get_visible (self->working_pane))
    show_working (self, &scene, &style);
  bs_progress_overlay_watch (&self->busy);
}

static void
queue_refresh (BsPage *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

  self->stale = TRUE;
  if (clock)
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
}

/* A wide plot's first size changes nothing, and so costs no second frame at start-up. */
static void
on_plot_resized (BsPage *self, int width)
{
  if (self->flags[PROP_PRESENTING] || self->flags[PROP_SHOW_WORKING] || bs_probe_bar_is_tight (self->probe_bar, width))
    queue_refresh (self);
}

static gboolean
focus_first (GtkWidget *widget)
{
  gboolean found = gtk_widget_get_focusable (widget) && gtk_widget_grab_focus (widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = focus_first (child);
  return found;
}

GtkWidget *
bs_page_new_panels_popover (BsPage *self)
{
  GtkWidget *form = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", 300,
                                  "css-classes", (const char *[]){ "form", NULL }, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", form, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "propagate-natural-height", TRUE, NULL);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL);

  g_set_weak_pointer (&self->panels_form, GTK_BOX (form));
  g_signal_connect_object (form, "map", G_CALLBACK (show_panels), self, G_CONNECT_SWAPPED);
  /* GTK goes by the controls' places, which new ones do not have yet. */
  g_signal_connect_object (popover, "show", G_CALLBACK (focus_first), form, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return popover;
}

BsPlotView *
bs_page_get_plot (BsPage *self)
{
  return self->plot;
}

/* After the frame's input and animations, and before its layout, so that a change is whole in the frame that follows.
 */
static void
bs_page_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (bs_page_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "update", G_CALLBACK (refresh), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  if (BS_PAGE (widget)->stale)
    queue_refresh (BS_PAGE (widget));
}

static void
bs_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, BS_PAGE (object)->flags[id]);
}

static void
bs_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GtkWidget *panels = GTK_WIDGET (BS_PAGE (object)->panels_form);

  if (id == PROP_EDIT_FIGURE && panels)
    gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (panels)));
  BS_PAGE (object)->flags[id] = g_value_get_boolean (value);
  if (id == PROP_PRESENTING)
    BS_PAGE (object)->step = NO_STEP;
  queue_refresh (BS_PAGE (object));
}

static void
bs_page_dispose (GObject *object)
{
  BsPage *self = BS_PAGE (object);

  g_clear_handle_id (&self->busy.timer, g_source_remove);
  g_clear_handle_id (&self->figure_idle, g_source_remove);
  bs_class_colours_clear (&self->colours);
  g_clear_weak_pointer (&self->panels_form);
  bs_glider_clear (&self->glider);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (bs_page_parent_class)->dispose (object);
}

static void
bs_page_class_init (BsPageClass *klass)
{
  static const char *const names[N_PROPS] = {
    [PROP_SHOW_WORKING] = "show-working", [PROP_PRESENTING] = "presenting", [PROP_SHOW_CONTROLS] = "show-controls",
    [PROP_SHOW_PANELS] = "show-panels",   [PROP_SHOW_PROBE] = "show-probe", [PROP_EDIT_FIGURE] = "edit-figure",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = bs_page_dispose;
  object_class->get_property = bs_page_get_property;
  object_class->set_property = bs_page_set_property;
  widget_class->realize = bs_page_realize;
  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property (
        object_class, id,
        g_param_spec_boolean (names[id], NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  g_type_ensure (BS_TYPE_PLOT_VIEW);
  g_type_ensure (BS_TYPE_REPORT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/page.ui");
  gtk_widget_class_bind_template_child (widget_class, BsPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, BsPage, description);
  gtk_widget_class_bind_template_child (widget_class, BsPage, form);
  gtk_widget_class_bind_template_child (widget_class, BsPage, view_form);
  gtk_widget_class_bind_template_child (widget_class, BsPage, plot);
  gtk_widget_class_bind_template_child (widget_class, BsPage, zoom_bar);
  gtk_widget_class_bind_template_child_full (widget_class, "progress", FALSE, G_STRUCT_OFFSET (BsPage, busy.bar));
  gtk_widget_class_bind_template_child_full (widget_class, "stop", FALSE, G_STRUCT_OFFSET (BsPage, busy.stop_button));
  gtk_widget_class_bind_template_child (widget_class, BsPage, middle);
  gtk_widget_class_bind_template_child (widget_class, BsPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, BsPage, working_pane);
  gtk_widget_class_bind_template_child (widget_class, BsPage, working);
  gtk_widget_class_bind_template_child (widget_class, BsPage, digits_form);
}

static void
bs_page_init (BsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  bs_zoom_bar_attach (self->zoom_bar);
  bs_plot_view_share_actions (self->plot, GTK_WIDGET (self));
  /* GTK measures a label at its least width, and a long word takes seconds to break into single letters. */
  g_object_set (self->description, "width-chars", DESCRIPTION_CHARS, "max-width-chars", DESCRIPTION_CHARS, NULL);

  g_signal_connect_swapped (self->plot, "resize", G_CALLBACK (on_plot_resized), self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-xft-dpi", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
bs_page_new (BsDocument *document)
{
  BsPage *self = g_object_new (BS_TYPE_PAGE, NULL);

  self->document = g_object_ref (document);
  self->busy.document = document;
  self->probe_bar = bs_probe_bar_new (document);
  gtk_box_append (self->middle, GTK_WIDGET (self->probe_bar));
  g_signal_connect_object (document, "changed", G_CALLBACK (queue_refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "failed", G_CALLBACK (bs_widget_notify), self, G_CONNECT_SWAPPED);
  self->step = NO_STEP;
  self->stale = TRUE;
  refresh (self);
  return GTK_WIDGET (self);
}
